// The draw calls for the agents, and for the marks of their fighting.
#pragma once

#include "editor_ui/viewport/model_layer.h"
#include "editor_ui/viewport/render_levels.h"
#include "editor_ui/viewport/sketch_layer.h"

namespace muster::editor {

class CrowdLayer {
public:
    explicit CrowdLayer(Qt3DCore::QEntity& root);

    /// The view must have a frame.
    void show(const View& view, std::size_t triangleBudget);

private:
    RenderLevelPicker picker_;
    /// By `Shape`.
    std::vector<Drawable> parts_;
    /// By `Figure`, then by mesh.
    std::vector<Drawable> figures_;
    ModelLayer models_;
    Drawable quads_;
    Drawable shadows_;
    SketchLayer marks_;
};

} // namespace muster::editor
