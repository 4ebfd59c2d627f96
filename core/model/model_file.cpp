#include "core/model/model_file.h"

#include "core/bake/assimp_files.h"
#include "core/bake/gltf_document.h"
#include "core/bake/mesh_file.h"
#include "core/base/files.h"
#include "core/model/assimp_scene.h"
#include "core/model/model_limits.h"

#include <assimp/config.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace muster {
namespace {

void checkGltfNodes(const nlohmann::json& nodes) {
    if (nodes.size() > limits::modelNodes) {
        refuseMesh(fmt::format("has more than the limit of {} nodes", limits::modelNodes));
    }
    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        for (const nlohmann::json& child : nodes.at(node).value("children", nlohmann::json::array())) {
            if (!child.is_number_unsigned() || child.get<std::size_t>() >= nodes.size() ||
                std::exchange(parents[child.get<std::size_t>()], node)) {
                refuseMesh("has a node that does not exist, or one with two parents");
            }
        }
    }
    for (std::optional<std::size_t> above : parents) {
        for (std::size_t depth = 0; above; above = parents[*above]) {
            if (++depth > limits::modelDepth) {
                refuseMesh(fmt::format("has nodes deeper than the limit of {}", limits::modelDepth));
            }
        }
    }
}

void checkGltf(std::string_view bytes) {
    try {
        nlohmann::json document = parseGltfJson(gltfChunksOf(bytes).json);
        checkGltfNodes(document["nodes"]);
        for (const nlohmann::json& skin : document["skins"]) {
            // glTF allows that, but Assimp 5.2 follows a null pointer.
            if (!skin.contains("inverseBindMatrices") ||
                !skin.at("inverseBindMatrices").is_number_unsigned()) {
                refuseMesh("has a skin with no inverseBindMatrices; export it again with them");
            }
        }
        double values = 0;
        for (const nlohmann::json& accessor : document["accessors"]) {
            values += std::abs(accessor.value("count", 0.0));
        }
        if (values > limits::modelValues) {
            refuseMesh(
                fmt::format("has more than the limit of {} values in its accessors", limits::modelValues));
        }
    } catch (const nlohmann::json::exception&) {
        refuseMesh("is not sound glTF 2: its nodes or accessors are of the wrong type");
    }
}

/// A model names its textures as they lay on its author's disk, so one beside it will do too.
std::optional<std::filesystem::path> fileNamedIn(const std::filesystem::path& model, std::string name) {
    std::ranges::replace(name, '\\', '/');
    for (const std::string& uri : {name, name.substr(name.rfind('/') + 1)}) {
        std::optional<std::filesystem::path> file = gltfBufferFile(model, nlohmann::json{{"uri", uri}});
        if (std::error_code absent; model.has_parent_path() && file && is_regular_file(*file, absent)) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace

SourceModel readModel(const std::filesystem::path& file) {
    return blamingFile(file, [&] { return parseModel(absolute(file), readFile(file, limits::modelBytes)); });
}

SourceModel parseModel(const std::filesystem::path& file, std::string_view bytes) {
    const std::string extension = extensionOf(file);
    const bool isGltf = extension == ".gltf" || extension == ".glb";
    if (bytes.starts_with("version https://git-lfs")) {
        refuseMesh(R"(is only a Git LFS pointer; fetch the file with "git lfs pull")");
    }
    if (isGltf) {
        checkGltf(bytes);
    }
    // The map's own readers go first, since they say plainly what is wrong, and know the file's units.
    const MeshScene plain = readMesh(file, bytes);
    checkModelTriangles(plain.triangleCount());

    const AssimpFiles::Finder findFile = [&](const std::string& name) -> AssimpFiles::Fetch {
        if (const std::optional<std::filesystem::path> found = fileNamedIn(file, name)) {
            return [path = *found] { return readFile(path, limits::modelBytes); };
        }
        return {};
    };
    Assimp::Importer importer;
    keepOnlyReadersOf(importer, isGltf ? "gltf" : extension.substr(1));
    // Assimp 5.2 applies a kept pivot twice to a node that is animated.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    auto* files = new AssimpFiles(findFile); // The importer deletes it.
    importer.SetIOHandler(files);
    const std::string gltfName = bytes.starts_with("glTF") ? "model.glb" : "model.gltf";
    const std::string name = isGltf ? gltfName : "model" + extension;
    files->add(name, [bytes] { return std::string(bytes); });
    const aiScene* scene = importer.ReadFile(name, 0);
    files->rethrowFailure();
    if (scene == nullptr) {
        refuseMesh(fmt::format("is damaged: {}", importer.GetErrorString()));
    }
    // Later versions of Assimp put an FBX's unit and axes in the root.
    SourceModel model = convertScene(*scene, {isGltf, extension != ".fbx", findFile});
    model.units = plain.units;
    return model;
}

} // namespace muster
