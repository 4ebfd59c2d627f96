// The Qt 3D entities that draw a view. An update touches only the parts whose inputs have changed.
#pragma once

#include "editor_ui/viewport/crowd_layer.h"
#include "editor_ui/viewport/hud_image.h"
#include "editor_ui/viewport/label_layer.h"
#include "editor_ui/viewport/map_layer.h"

namespace muster::editor {

class Scene {
public:
    explicit Scene(RenderWindow& window);

    /// The view must have a frame. The budget is for the agents.
    void update(const View& view, double pixelRatio, std::size_t triangleBudget);

    const MapLayer& map() const { return map_; }

    /// Those on show.
    const std::vector<Legend>& legends() const { return legends_; }

private:
    struct OverlayLayer {
        SketchLayer layer;
        /// What it was drawn from. Empty while it is off.
        std::optional<std::shared_ptr<const void>> subject;
        Legend legend;
    };

    std::vector<Legend> updateOverlays(const View& view, double pixelRatio);
    void updateLegends(std::vector<Legend> legends, QSize viewSize, double pixelRatio);

    MapLayer map_;
    CrowdLayer crowd_;
    std::vector<OverlayLayer> overlays_;
    /// The selection and its overlays share one sketch, so that they stack in a fixed order.
    SketchLayer front_;
    LabelLayer labels_;
    HudImage legendCard_;

    std::vector<Legend> legends_;
    QSize legendsViewSize_;
};

} // namespace muster::editor
