// The Qt 3D entities that draw a view. An update touches only the parts whose inputs have changed.
#pragma once

#include "editor_ui/viewport/crowd_layer.h"
#include "editor_ui/viewport/hud_image.h"
#include "editor_ui/viewport/label_layer.h"

namespace muster::editor {

class Scene {
public:
    /// The budget is for the agents.
    Scene(Qt3DCore::QEntity& root, std::size_t triangleBudget);

    /// The view must have a frame.
    void update(const View& view, double pixelRatio);

    /// Those on show.
    const std::vector<Legend>& legends() const { return legends_; }

private:
    struct OverlayLayer {
        SketchLayer layer;
        /// What it was drawn from. Empty while it is off.
        std::optional<std::shared_ptr<const void>> subject;
        Legend legend;
    };

    void updateMap(const View& view);
    std::vector<Legend> updateOverlays(const View& view, double pixelRatio);
    void updateLegends(std::vector<Legend> legends, QSize viewSize, double pixelRatio);

    Drawable floor_;
    Drawable structure_;
    Drawable walls_;
    CrowdLayer crowd_;
    std::vector<OverlayLayer> overlays_;
    /// The selection and its overlays share one sketch, so that they stack in a fixed order.
    SketchLayer front_;
    LabelLayer labels_;
    HudImage legendCard_;

    std::shared_ptr<const World> world_;
    std::shared_ptr<const LitMesh> wallMesh_;
    std::vector<Legend> legends_;
    QSize legendsViewSize_;
};

} // namespace muster::editor
