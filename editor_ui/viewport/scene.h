// The Qt 3D entities that draw a view. An update touches only the parts whose inputs have changed.
#pragma once

#include "editor_ui/viewport/placard.h"
#include "editor_ui/viewport/sketch_layer.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

class Scene {
public:
    /// At most `figureBudget` agents are drawn as silhouettes.
    Scene(Qt3DCore::QEntity& root, std::size_t figureBudget);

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
    void updateCrowd(const View& view);
    std::vector<Legend> updateOverlays(const View& view);
    void updateLegends(std::vector<Legend> legends, QSize viewSize, double pixelRatio);

    std::size_t figureBudget_;
    Drawable floor_;
    Drawable structure_;
    Drawable walls_;
    std::vector<Drawable> figures_;
    Drawable shadows_;
    Drawable dots_;
    std::vector<OverlayLayer> overlays_;
    /// The selection and its overlays share one sketch, so that they stack in a fixed order.
    SketchLayer front_;
    Placard legendCard_;

    std::shared_ptr<const World> world_;
    std::shared_ptr<const LitMesh> wallMesh_;
    std::vector<Legend> legends_;
    QSize legendsViewSize_;
};

} // namespace muster::editor
