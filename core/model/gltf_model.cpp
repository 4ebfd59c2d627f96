#include "core/model/gltf_model.h"

#include "core/bake/gltf_document.h"
#include "core/bake/mesh_scene.h"
#include "core/model/model_limits.h"

#include <fmt/core.h>

namespace muster {
namespace {

void checkGltfNodes(const GltfJson& nodes) {
    if (nodes.size() > limits::modelNodes) {
        refuseFile(fmt::format("has more than the limit of {} nodes", limits::modelNodes));
    }
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const GltfJson& child : nodes.at(node).value("children", GltfJson::array())) {
            if (!child.is_number_unsigned() || child.get<std::size_t>() >= nodes.size() ||
                std::exchange(parents[child.get<std::size_t>()], node)) {
                refuseFile("has a node that does not exist, or one with two parents");
            }
        }
    }
    for (std::optional<std::size_t> above : parents) {
        for (std::size_t depth = 0; above; above = parents[*above]) {
            if (++depth > limits::modelDepth) {
                refuseFile(fmt::format("has nodes deeper than the limit of {}", limits::modelDepth));
            }
        }
    }
}

void checkGltfSizes(const GltfJson& document) {
    double values = 0;
    for (const GltfJson& accessor : gltfMember(document, "accessors")) {
        values += std::abs(accessor.value("count", 0.0));
    }
    if (values > limits::modelValues) {
        refuseFile(fmt::format("has more than the limit of {} values in its accessors", limits::modelValues));
    }
    for (const GltfJson& buffer : gltfMember(document, "buffers")) {
        if (buffer.value("byteLength", 0.0) > limits::modelBytes) {
            refuseFile(fmt::format("has a buffer past the limit of {} MiB", limits::modelBytes >> 20U));
        }
    }
}

GltfJson withOnly(const GltfJson& object, std::initializer_list<const char*> keys) {
    GltfJson kept = GltfJson::object();
    for (const char* key : keys) {
        if (object.contains(key)) {
            kept[key] = object[key];
        }
    }
    return kept;
}

GltfJson readAttributesOf(const GltfJson& owner) {
    GltfJson kept = GltfJson::object();
    for (const auto& [name, accessor] : owner.at("attributes").items()) {
        if (isReadAttribute(name)) {
            kept[name] = accessor;
        }
    }
    const auto setsOf = [&](const std::string& name) {
        return std::pair(kept.contains(name + "_0"), kept.contains(name + "_1"));
    };
    if (setsOf("JOINTS") != setsOf("WEIGHTS") || setsOf("JOINTS") == std::pair(false, true)) {
        refuseFile("is damaged: its vertices' joints and weights do not come in pairs");
    }
    return kept;
}

void trimMeshes(GltfJson& document) {
    constexpr const char* draco = "KHR_draco_mesh_compression";
    for (GltfJson& mesh : document["meshes"]) {
        GltfJson primitives = GltfJson::array();
        for (const GltfJson& primitive : gltfMember(mesh, "primitives")) {
            // Assimp 5.2 crashes on a damaged loop of lines, and miscounts a strip that is too short.
            if (statedTriangles(document, primitive) == 0) {
                continue;
            }
            GltfJson& kept = primitives.emplace_back(withOnly(primitive, {"indices", "mode", "material"}));
            kept["attributes"] = readAttributesOf(primitive);
            if (const GltfJson& packed = gltfMember(gltfMember(primitive, "extensions"), draco);
                !packed.is_null()) {
                kept["extensions"][draco] = {{"bufferView", packed.at("bufferView")},
                                             {"attributes", readAttributesOf(packed)}};
            }
            checkPrimitive(document, kept);
        }
        mesh = {{"primitives", std::move(primitives)}};
    }
}

/// Assimp's bones and channels know a node by its name, which in a glTF need not be its own.
void trimNodes(GltfJson& document) {
    for (std::size_t index = 0; GltfJson & node : document["nodes"]) {
        node = withOnly(node, {"children", "matrix", "translation", "rotation", "scale", "mesh", "skin"});
        node["name"] = fmt::format("node {}", index++);
    }
    for (GltfJson& scene : document["scenes"]) {
        scene = withOnly(scene, {"nodes"});
    }
}

/// A picture's kind is told by its bytes, so the type that it states is not passed on.
void trimImages(GltfJson& document) {
    for (GltfJson& image : document["images"]) {
        image = withOnly(image, {"uri", "bufferView"});
        image["mimeType"] = "image/png";
        const std::string uri = image.value("uri", "");
        if (uri.starts_with("data:")) {
            image["uri"] = withPlainMediaType(uri);
        } else if (uri.starts_with('\x10')) {
            // That is Assimp's mark on a data URI that it has parsed, after which it trusts the next bytes.
            refuseFile("is damaged: an image's name starts with a control character");
        }
    }
}

/// A skin may leave out its matrices if all are the identity, but Assimp 5.2 needs them. Returns the index of
/// their accessor.
std::size_t addIdentityMatrices(GltfJson& document, AssimpFiles& files, std::size_t count) {
    using Matrix = std::array<float, 16>;
    constexpr int floatComponents = 5126;
    const std::string name = "identities.bin";
    const std::size_t bytes = count * sizeof(Matrix);
    files.add(name, [count, bytes] {
        const std::vector<Matrix> matrices(count, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
        return std::string(reinterpret_cast<const char*>(matrices.data()), bytes);
    });
    const auto append = [&](const char* list, GltfJson item) {
        document[list].push_back(std::move(item));
        return document[list].size() - 1;
    };
    const std::size_t buffer = append("buffers", {{"uri", name}, {"byteLength", bytes}});
    const std::size_t view = append("bufferViews", {{"buffer", buffer}, {"byteLength", bytes}});
    return append(
        "accessors",
        {{"bufferView", view}, {"componentType", floatComponents}, {"type", "MAT4"}, {"count", count}});
}

void completeSkins(GltfJson& document, AssimpFiles& files) {
    constexpr const char* matrices = "inverseBindMatrices";
    const std::size_t nodes = document["nodes"].size();
    std::optional<std::size_t> identities;
    for (GltfJson& skin : document["skins"]) {
        skin = withOnly(skin, {"joints", matrices});
        if (!skin.contains(matrices)) {
            identities = identities ? identities : addIdentityMatrices(document, files, nodes);
            skin[matrices] = identities.value();
        }
        const GltfJson& joints = skin.at("joints");
        const auto exists = [&](const GltfJson& joint) {
            return joint.is_number_unsigned() && joint < nodes;
        };
        if (!joints.is_array() || joints.empty() || !std::ranges::all_of(joints, exists) ||
            checkFloatAccessor(document, skin[matrices], "MAT4", matrices) < joints.size()) {
            refuseFile("is damaged: a skin lacks a node or a matrix for one of its joints");
        }
    }
}

/// With a sampler of its own for each channel that moves a node.
GltfJson trimmedAnimation(const GltfJson& document, const GltfJson& animation) {
    GltfJson kept = withOnly(animation, {"name"});
    for (const GltfJson& channel : gltfMember(animation, "channels")) {
        const GltfJson& target = channel.at("target");
        const std::string path = target.value("path", "");
        if (!target.contains("node") || (path != "translation" && path != "rotation" && path != "scale")) {
            continue;
        }
        const GltfJson& sampler = animation.at("samplers").at(gltfWholeNumber(channel.at("sampler")));
        const std::size_t keys =
            checkFloatAccessor(document, sampler.at("input"), "SCALAR", "an animation's times");
        const std::size_t values = checkFloatAccessor(
            document, sampler.at("output"), path == "rotation" ? "VEC4" : "VEC3", "an animation's " + path);
        if (values < keys * (gltfMember(sampler, "interpolation") == "CUBICSPLINE" ? 3 : 1) ||
            !target["node"].is_number_unsigned() || target["node"] >= document.at("nodes").size()) {
            refuseFile("is damaged: an animation lacks a node, or a value for one of its times");
        }
        kept["channels"].push_back(
            {{"sampler", kept["samplers"].size()}, {"target", withOnly(target, {"node", "path"})}});
        kept["samplers"].push_back(withOnly(sampler, {"input", "output", "interpolation"}));
    }
    return kept;
}

} // namespace

GltfJson parseGltfModel(std::string_view bytes) {
    try {
        GltfJson document = parseGltfJson(gltfChunksOf(bytes).json, GltfUse::Model);
        checkGltfNodes(gltfMember(document, "nodes"));
        checkGltfSizes(document);
        return document;
    } catch (const GltfJson::exception& error) {
        refuseUnsoundGltf(error);
    }
}

void addGltfModel(AssimpFiles& files, const std::string& name, GltfJson document,
                  const std::filesystem::path& file, std::string_view binaryChunk) {
    try {
        redirectBuffers(document, files, file, binaryChunk);
        trimMeshes(document);
        trimNodes(document);
        trimImages(document);
        completeSkins(document, files);
        for (GltfJson& animation : document["animations"]) {
            animation = trimmedAnimation(document, animation);
        }
        for (GltfJson& texture : document["textures"]) {
            texture = withOnly(texture, {"source"});
        }
        // Looping over a list that was absent has left a null in its place.
        for (auto member = document.begin(); member != document.end();) {
            member = member->is_null() ? document.erase(member) : std::next(member);
        }
        files.add(name, [text = document.dump()] { return text; });
    } catch (const GltfJson::exception& error) {
        refuseUnsoundGltf(error);
    }
}

} // namespace muster
