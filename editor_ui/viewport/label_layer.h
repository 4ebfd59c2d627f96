// Text beside points of the scene. It is one picture, which is painted again only when a label moves or
// changes.
#pragma once

#include "editor_ui/viewport/camera.h"
#include "editor_ui/viewport/hud_image.h"
#include "editor_ui/viewport/sketch.h"

namespace muster::editor {

class LabelLayer {
public:
    explicit LabelLayer(Qt3DCore::QEntity& parent) : picture_(parent) {}

    void show(std::span<const Sketch::Label> labels, const Camera& camera, double pixelRatio);

private:
    struct PlacedLabel {
        QRect area;
        QString text;
        QColor colour;

        bool operator==(const PlacedLabel&) const = default;
    };

    static std::vector<PlacedLabel> place(std::span<const Sketch::Label> labels, const Camera& camera);

    HudImage picture_;
    std::vector<PlacedLabel> shown_;
};

} // namespace muster::editor
