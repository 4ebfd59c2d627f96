// The draw calls for archetypes' own models: one for each mesh of each, whatever the number of agents.
#pragma once

#include "editor_ui/viewport/crowd.h"
#include "editor_ui/viewport/drawable.h"
#include "editor_ui/viewport/texture.h"

namespace Qt3DRender {
class QParameter;
} // namespace Qt3DRender

namespace muster::editor {

class ModelLayer {
public:
    explicit ModelLayer(Qt3DCore::QEntity& root) : root_(&root) {}

    void show(const Crowd& crowd);

private:
    /// What one model is drawn with. It is given to another once nothing else holds that model.
    struct Slot {
        explicit Slot(Qt3DCore::QEntity& root);

        void load(const std::shared_ptr<const Model>& loaded);

        std::weak_ptr<const Model> model;
        Texture animation;
        Texture layers;
        Qt3DRender::QParameter* vertexCount;
        std::vector<Drawable> meshes;
    };

    Qt3DCore::QEntity* root_;
    std::vector<Slot> slots_;
};

} // namespace muster::editor
