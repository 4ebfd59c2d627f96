// Models: from Assimp's scene to the frames and meshes that are drawn.
#include "core/bake/gltf_document.h"
#include "core/bake/map_files.h"
#include "core/model/baked_model.h"
#include "core/model/model_file.h"
#include "tests/fuzz/target.h"

namespace muster::fuzz {
namespace {

std::vector<std::string> modelSeeds() {
    return {readMapFile(MUSTER_SOURCE_DIR "/resources/scenarios/models/archer.glb"),
            readMapFile(MUSTER_TEST_MODELS "/glTF2/simple_skin/simple_skin.gltf"),
            readMapFile(MUSTER_TEST_MODELS "/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"),
            readMapFile(MUSTER_TEST_MODELS "/FBX/huesitos.fbx")};
}

void bakeModelInput(std::string_view input) {
    const bool isFbx = input.starts_with("Kaydara");
    // A mutant may name any file as its buffer.
    if (!isFbx && !gltfBufferFiles("model.glb", input).empty()) {
        return;
    }
    const BakedModel model = bakeModel(parseModel(isFbx ? "model.fbx" : "model.glb", input), {});
    for (const std::vector<std::uint32_t>& mesh : model.meshes) {
        require(!mesh.empty() && std::ranges::max(mesh) < model.vertices.size(), "a mesh's vertices exist");
    }
    for (const BakedModel::Frames& frames : model.clips.items) {
        require((frames.first + frames.count) * model.vertices.size() <= model.texels.size(),
                "a clip's frames exist");
    }
    for (const BakedModel::Vertex& vertex : model.vertices) {
        require(vertex.layer <= static_cast<float>(model.textures.size()), "a vertex's texture exists");
    }
    for (const BakedModel::Texel& texel : model.texels) {
        require(std::isfinite(length(texel.position) + texel.packedNormal), "every texel is finite");
    }
}

} // namespace

Target modelTarget() {
    return {"model", modelSeeds, bakeModelInput};
}

} // namespace muster::fuzz
