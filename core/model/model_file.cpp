#include "core/model/model_file.h"

#include "core/bake/assimp_files.h"
#include "core/bake/fbx_records.h"
#include "core/bake/gltf_document.h"
#include "core/bake/mesh_file.h"
#include "core/base/files.h"
#include "core/model/assimp_scene.h"
#include "core/model/fbx_skins.h"
#include "core/model/gltf_model.h"
#include "core/model/model_limits.h"

#include <assimp/config.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace muster {
namespace {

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
    checkNotLfsPointer(file, bytes);
    std::optional<GltfJson> gltf = isGltf(file) ? std::optional(parseGltfModel(bytes)) : std::nullopt;
    // The map's own readers go first, since they say plainly what is wrong, and know the file's units.
    const MeshScene plain = readMesh(file, bytes);
    checkModelTriangles(plain.triangleCount());
    if (extension == ".fbx") {
        checkFbxArrays(bytes, limits::modelArrayBytes);
        checkFbxSkins(bytes);
    }

    const AssimpFiles::Finder findFile = [&](const std::string& name) -> AssimpFiles::Fetch {
        if (const std::optional<std::filesystem::path> found = fileNamedIn(file, name)) {
            return [path = *found] { return readFile(path, limits::modelBytes); };
        }
        return {};
    };
    Assimp::Importer importer;
    keepOnlyReadersOf(importer, isGltf(file) ? "gltf" : extension.substr(1));
    // Assimp 5.2 applies a kept pivot twice to a node that is animated.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    auto* files = new AssimpFiles(findFile); // The importer deletes it.
    importer.SetIOHandler(files);
    const std::string name = gltf ? "model.gltf" : "model" + extension;
    if (gltf) {
        addGltfModel(*files, name, std::move(*gltf), file, gltfChunksOf(bytes).binary);
    } else {
        files->add(name, [bytes] { return std::string(bytes); });
    }
    const aiScene* scene = importer.ReadFile(name, 0);
    files->rethrowFailure();
    if (scene == nullptr) {
        refuseFile(fmt::format("is damaged: {}", importer.GetErrorString()));
    }
    // Later versions of Assimp put an FBX's unit and axes in the root.
    SourceModel model = convertScene(*scene, {isGltf(file), extension != ".fbx", findFile});
    model.units = plain.units;
    return model;
}

} // namespace muster
