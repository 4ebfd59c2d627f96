#include "editor_ui/viewport/model_layer.h"

#include "editor_ui/document/model_store.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace muster::editor {
namespace {

/// The texels of an animation run on from row to row. model.vert counts on this width.
constexpr std::size_t animationWidth = 2'048;

DrawableDef modelDef() {
    using enum Attribute::Type;
    return {.vertexShader = "model.vert",
            .fragmentShader = "model.frag",
            .primitive = DrawableDef::Primitive::IndexedTriangles,
            .perVertex = {{"colour", Colour}, {"uv", Vec3}},
            .perInstance = {{"feet", Vec3},
                            {"forward", Vec3},
                            {"up", Vec3},
                            {"scale", Float},
                            {"frames", Vec3},
                            {"weights", Vec3},
                            {"tintStrength", Float},
                            {"tint", Colour}}};
}

} // namespace

ModelLayer::Slot::Slot(Qt3DCore::QEntity& root)
    : animation(root, Texture::Kind::Table),
      layers(root, Texture::Kind::Layers),
      vertexCount(new Qt3DRender::QParameter("vertexCount", QVariant(0), &root)) {
    while (meshes.size() < BakedModel::meshCount) {
        Qt3DRender::QMaterial& material = meshes.emplace_back(root, modelDef()).material();
        material.addParameter(new Qt3DRender::QParameter("animation", animation.asUniform()));
        material.addParameter(new Qt3DRender::QParameter("layers", layers.asUniform()));
        material.addParameter(vertexCount);
    }
}

void ModelLayer::Slot::load(const std::shared_ptr<const Model>& loaded) {
    model = loaded;
    const BakedModel& baked = *loaded->baked;
    const std::size_t rows = (baked.texels.size() + animationWidth - 1) / animationWidth;
    std::vector<BakedModel::Texel> texels = baked.texels;
    texels.resize(rows * animationWidth);
    animation.fill({static_cast<int>(animationWidth), static_cast<int>(rows)}, texels);
    layers.fill(loaded->layers);
    vertexCount->setValue(static_cast<int>(baked.vertices.size()));
    for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
        meshes[mesh].setVertices(baked.vertices);
        meshes[mesh].setIndices(baked.meshes.at(mesh));
        meshes[mesh].setTwoSided(baked.twoSided);
    }
}

void ModelLayer::show(const Crowd& crowd) {
    for (const auto& drawn : crowd.models) {
        if (std::ranges::none_of(slots_,
                                 [&](const Slot& slot) { return slot.model.lock() == drawn.first; })) {
            const auto unused =
                std::ranges::find_if(slots_, [](const Slot& slot) { return slot.model.expired(); });
            (unused != slots_.end() ? *unused : slots_.emplace_back(*root_)).load(drawn.first);
        }
    }
    const std::vector<Crowd::ModelInstance> none;
    for (Slot& slot : slots_) {
        const auto instances = crowd.models.find(slot.model.lock());
        for (std::size_t mesh = 0; mesh < slot.meshes.size(); ++mesh) {
            slot.meshes[mesh].setInstances(instances != crowd.models.end() ? instances->second.at(mesh)
                                                                           : none);
        }
    }
}

} // namespace muster::editor
