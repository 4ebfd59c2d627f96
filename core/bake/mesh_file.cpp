#include "core/bake/mesh_file.h"

#include "core/scenario/spelling.h"

#include <assimp/BaseImporter.h>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <numbers>
#include <span>

namespace muster {
namespace {

[[noreturn]] void refuseMesh(std::string cause) {
    throw InputError({}, "", std::move(cause));
}

/// Assimp would otherwise try its forty other readers on a file that these reject.
void keepOnlyReadersOf(Assimp::Importer& importer, const std::string& extension) {
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        Assimp::BaseImporter* reader = importer.GetImporter(index);
        std::set<std::string> extensions;
        reader->GetExtensionList(extensions);
        if (!extensions.contains(extension) && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) {
            delete reader; // NOLINT(cppcoreguidelines-owning-memory): it is ours once unregistered
        }
    }
}

const aiScene& readScene(Assimp::Importer& importer, const std::filesystem::path& file,
                         std::string_view bytes) {
    const std::string extension = extensionOf(file);
    if (extension != ".obj" && extension != ".gltf" && extension != ".glb" && extension != ".fbx") {
        refuseMesh("a mesh's name must end in .obj, .gltf, .glb or .fbx");
    }
    keepOnlyReadersOf(importer, extension.substr(1));
    if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.remove_prefix(3);
    }
    // A .gltf names the files that hold its vertices, so it is read where it lies.
    const aiScene* scene = extension == ".gltf"
                               ? importer.ReadFile(file.string(), aiProcess_Triangulate)
                               : importer.ReadFileFromMemory(bytes.data(), bytes.size(),
                                                             aiProcess_Triangulate, extension.c_str() + 1);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        refuseMesh(cause.starts_with("No suitable reader")
                       ? fmt::format("is not a whole {} file", extension)
                       : fmt::format("is damaged or cut short: {}", cause));
    }
    return *scene;
}

using Matrix = aiMatrix4x4t<double>;

void addPart(PlacedMesh& mesh, const aiMesh& part, const Matrix& transform, const MeshSource& source) {
    if (mesh.triangles.size() + part.mNumFaces > maxMeshTriangles) {
        refuseMesh(fmt::format("has more than the limit of {} triangles", maxMeshTriangles));
    }
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const aiVector3D& stored : std::span(part.mVertices, part.mNumVertices)) {
        const aiVector3t<double> v = transform * aiVector3t<double>(stored.x, stored.y, stored.z);
        if (!std::isfinite(v.x + v.y + v.z)) {
            refuseMesh("has a vertex that is not a number");
        }
        const Vec3d upright = source.up == UpAxis::Y ? Vec3d{v.x, -v.z, v.y} : Vec3d{v.x, v.y, v.z};
        mesh.vertices.push_back(turned(upright * source.scale, source.rotation) + source.position);
    }
    const bool mirrored = transform.Determinant() < 0;
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        if (face.mNumIndices != 3) {
            continue;
        }
        if (std::ranges::max(std::span(face.mIndices, 3)) >= part.mNumVertices) {
            refuseMesh("has a face with a vertex that does not exist");
        }
        const std::array corners{first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                 first + face.mIndices[mirrored ? 1 : 2]};
        if (length(areaNormal(mesh.vertices[corners[0]], mesh.vertices[corners[1]],
                              mesh.vertices[corners[2]])) > 1e-12) {
            mesh.triangles.push_back(corners);
        }
    }
}

bool isTwoSided(const aiScene& scene, const aiMesh& part) {
    int twoSided = 0;
    if (part.mMaterialIndex < scene.mNumMaterials) {
        scene.mMaterials[part.mMaterialIndex]->Get(AI_MATKEY_TWOSIDED, twoSided);
    }
    return twoSided != 0;
}

/// A two-sided material hides a part that is inside out, so its author never mends it. One too thin to be a
/// room is turned over. Any other may be meant to be seen from within, and gets both sides.
void mendTwoSided(PlacedMesh& mesh, std::size_t firstTriangle, double scale) {
    const auto part = std::span(mesh.triangles).subspan(firstTriangle);
    const auto along = [](Vec3d a, Vec3d b) { return dot(a.xy(), b.xy()) + a.z * b.z; };
    double area = 0;
    Vec3d facing;
    double moment = 0;
    Vec3d middle;
    for (const auto& [a, b, c] : part) {
        const Vec3d normal = areaNormal(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
        area += length(normal);
        facing += normal;
        moment += along(normal, mesh.vertices[a]);
        middle += mesh.vertices[a] * (1.0 / static_cast<double>(part.size()));
    }
    if (part.empty() || facing.z > 0.01 * area) {
        return;
    }
    // Three times the volume over the area: the radius of the ball that fits in, and negative if inside out.
    const double girth = (moment - along(facing, middle)) / area / scale;
    if (girth > -0.001 && facing.z > -0.9 * area) {
        return;
    }
    constexpr double narrowestRoom = 1.2;
    const bool solid = length(facing) < 0.01 * area && -girth < narrowestRoom;
    const std::vector before(part.begin(), part.end());
    for (auto& corners : part) {
        std::swap(corners[1], corners[2]);
    }
    if (!solid) {
        mesh.triangles.insert(mesh.triangles.end(), before.begin(), before.end());
    }
}

} // namespace

std::string extensionOf(const std::filesystem::path& file) {
    return folded(file.extension().string());
}

Vec3d turned(Vec3d point, double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    const Vec2d x{std::cos(radians), std::sin(radians)};
    return withHeight(x * point.x + leftOf(x) * point.y, point.z);
}

PlacedMesh importMesh(const MeshSource& source, std::string_view bytes) {
    Assimp::Importer importer;
    const aiScene& scene = readScene(importer, source.file.path, bytes);
    PlacedMesh mesh;
    std::vector<std::pair<const aiNode*, Matrix>> nodes{{scene.mRootNode, Matrix()}};
    while (!nodes.empty()) {
        const aiNode* node = nodes.back().first;
        const Matrix transform = nodes.back().second * static_cast<Matrix>(node->mTransformation);
        nodes.pop_back();
        for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) {
            if (part < scene.mNumMeshes) {
                const std::size_t first = mesh.triangles.size();
                addPart(mesh, *scene.mMeshes[part], transform, source);
                if (isTwoSided(scene, *scene.mMeshes[part])) {
                    mendTwoSided(mesh, first, source.scale);
                }
            }
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            nodes.emplace_back(child, transform);
        }
    }
    if (mesh.triangles.empty()) {
        refuseMesh("has no triangles");
    }
    return mesh;
}

} // namespace muster
