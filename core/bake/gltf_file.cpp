// The nodes are walked here, since Assimp holds their transforms as floats and knows nothing of visibility.
// Assimp decodes the meshes that they use, with their strips, sparse accessors and Draco compression.
#include "core/bake/gltf_file.h"

#include "core/bake/gltf_buffers.h"
#include "core/bake/gltf_document.h"

#include <assimp/scene.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>

namespace muster {
namespace {

void checkGltfVersion(const GltfJson& document) {
    // The first version keyed its objects by name.
    if (gltfMember(document, "meshes").is_object()) {
        refuseFile("is glTF 1; export it as glTF 2");
    }
}

/// Assimp 5.2 takes packed positions for floats, and draws one of many instances.
void checkGltfExtensions(const GltfJson& document) {
    constexpr std::array<std::array<const char*, 3>, 3> unread{
        {{"extensionsRequired", "EXT_meshopt_compression", "meshopt compression"},
         {"extensionsUsed", "KHR_mesh_quantization", "quantisation"},
         {"extensionsUsed", "EXT_mesh_gpu_instancing", "GPU instancing"}}};
    for (const auto& [list, extension, setting] : unread) {
        for (const GltfJson& name : gltfMember(document, list)) {
            if (name == extension) {
                refuseFile(fmt::format("uses {}, which Muster cannot read; export it without {}", extension,
                                       setting));
            }
        }
    }
}

Affine gltfTransform(const GltfJson& node) {
    if (node.contains("matrix")) {
        const auto m = node["matrix"].get<std::array<double, 16>>();
        return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    const auto [tx, ty, tz] = node.value("translation", std::array<double, 3>{0, 0, 0});
    const Affine turn = Affine::rotation(node.value("rotation", std::array<double, 4>{0, 0, 0, 1}));
    const auto [sx, sy, sz] = node.value("scale", std::array<double, 3>{1, 1, 1});
    return {turn.x * sx, turn.y * sy, turn.z * sz, {tx, ty, tz}};
}

/// By the index of each mesh, where the default scene shows it.
using GltfPlacements = std::map<std::size_t, std::vector<Affine>>;

GltfPlacements visibleMeshes(const GltfJson& document) {
    if (gltfMember(document, "scenes").empty()) {
        refuseFile("has no scene");
    }
    std::vector<std::pair<std::size_t, Affine>> open;
    std::size_t reached = 0;
    const auto reach = [&](const GltfJson& nodes, const Affine& parent) {
        checkNodeCount(reached += nodes.size());
        for (const GltfJson& index : nodes) {
            open.emplace_back(gltfWholeNumber(index), parent);
        }
    };
    reach(gltfMember(document["scenes"].at(gltfWholeNumber(document.value("scene", GltfJson(0)))), "nodes"),
          {});
    GltfPlacements placements;
    while (!open.empty()) {
        const GltfJson& node = document.at("nodes").at(open.back().first);
        const Affine transform = open.back().second * gltfTransform(node);
        open.pop_back();
        if (gltfMember(gltfMember(gltfMember(node, "extensions"), "KHR_node_visibility"), "visible") ==
            false) {
            continue;
        }
        if (node.contains("mesh")) {
            placements[gltfWholeNumber(node["mesh"])].push_back(transform);
        }
        reach(gltfMember(node, "children"), transform);
    }
    return placements;
}

/// Without its material and other attributes, whose faults are no concern of a map's.
GltfJson barePrimitive(const GltfJson& primitive) {
    const auto positionsOf = [](const GltfJson& owner) {
        return GltfJson{{"POSITION", owner.at("attributes").at("POSITION")}};
    };
    GltfJson bare{{"attributes", positionsOf(primitive)}};
    for (const char* key : {"indices", "mode"}) {
        if (primitive.contains(key)) {
            bare[key] = primitive[key];
        }
    }
    constexpr const char* draco = "KHR_draco_mesh_compression";
    if (const GltfJson& packed = gltfMember(gltfMember(primitive, "extensions"), draco); !packed.is_null()) {
        bare["extensions"][draco] = {{"bufferView", packed.at("bufferView")},
                                     {"attributes", positionsOf(packed)}};
    }
    return bare;
}

MeshPart partOf(const aiMesh& mesh) {
    MeshPart part;
    for (const aiVector3D& at : std::span(mesh.mVertices, mesh.HasPositions() ? mesh.mNumVertices : 0)) {
        part.vertices.push_back({at.x, at.y, at.z});
    }
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        part.addFace(std::span(face.mIndices, face.mNumIndices));
    }
    return part;
}

/// A part for each of `primitives`, whose accessors are those of `document`.
std::vector<MeshPart> decodePrimitives(GltfJson document, GltfJson primitives,
                                       const std::filesystem::path& file, std::string_view binaryChunk) {
    document.erase("materials");
    document["scene"] = 0;
    document["scenes"] = GltfJson::parse(R"([{"nodes": [0]}])");
    document["nodes"] = GltfJson::parse(R"([{"mesh": 0}])");
    document["meshes"] = GltfJson::array({GltfJson::object()});
    document["meshes"][0]["primitives"] = std::move(primitives);

    Assimp::Importer importer;
    keepOnlyReadersOf(importer, "gltf");
    auto* files = new AssimpFiles; // The importer deletes it.
    importer.SetIOHandler(files);
    redirectBuffers(document, *files, file, binaryChunk);
    files->add("map.gltf", [&] { return document.dump(); });
    const aiScene* scene = importer.ReadFile("map.gltf", 0);
    files->rethrowFailure();
    if (scene == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.ends_with(std::bad_alloc().what())) {
            throw std::bad_alloc();
        }
        refuseFile(cause.starts_with("No suitable reader") ? "is not glTF 2"
                                                           : fmt::format("is damaged: {}", cause));
    }
    std::vector<MeshPart> parts;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        parts.push_back(partOf(*mesh));
    }
    return parts;
}

MeshScene gltfScene(GltfJson document, const std::filesystem::path& file, std::string_view binaryChunk) {
    struct Use {
        const std::vector<Affine>* transforms;
        bool twoSided;
        std::size_t leastTriangles;
    };
    checkGltfVersion(document);
    checkGltfExtensions(document);
    const GltfPlacements placements = visibleMeshes(document);
    GltfJson primitives = GltfJson::array();
    std::vector<Use> uses;
    std::size_t triangles = 0;
    for (const auto& [mesh, transforms] : placements) {
        for (const GltfJson& primitive : gltfMember(document.at("meshes").at(mesh), "primitives")) {
            const std::size_t stated = std::min(statedTriangles(document, primitive), maxMeshTriangles + 1);
            checkTriangleCount(triangles += stated * transforms.size());
            if (stated > 0) {
                primitives.push_back(barePrimitive(primitive));
                checkPrimitive(document, primitives.back());
                const bool twoSided =
                    primitive.contains("material") &&
                    gltfMember(document.at("materials").at(gltfWholeNumber(primitive["material"])),
                               "doubleSided") == true;
                // Compression may have dropped triangles of no area.
                uses.push_back(
                    {&transforms, twoSided, primitives.back().contains("extensions") ? 0 : stated});
            }
        }
    }
    MeshScene scene;
    if (uses.empty()) {
        return scene;
    }
    std::vector<MeshPart> parts =
        decodePrimitives(std::move(document), std::move(primitives), file, binaryChunk);
    if (parts.size() != uses.size()) {
        refuseFile("is not glTF 2");
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        // Assimp leaves out such a face without a word.
        if (parts[i].triangles.size() < uses[i].leastTriangles) {
            refuseFile("has a face with a vertex that does not exist");
        }
        parts[i].twoSided = uses[i].twoSided;
        const std::size_t part = scene.addPart(std::move(parts[i]));
        for (const Affine& transform : *uses[i].transforms) {
            scene.addInstance(part, transform);
        }
    }
    return scene;
}

} // namespace

MeshScene readGltf(const std::filesystem::path& file, std::string_view bytes) {
    const GltfChunks chunks = gltfChunksOf(bytes);
    try {
        return gltfScene(parseGltfJson(chunks.json), file, chunks.binary);
    } catch (const GltfJson::exception& error) {
        refuseUnsoundGltf(error);
    }
}

} // namespace muster
