// A painted picture over the 3D view. Widgets cannot lie over it, since it is a window of its own.
#pragma once

#include "editor_ui/viewport/drawable.h"

#include <QPainter>

#include <functional>

namespace Qt3DRender {
class QParameter;
} // namespace Qt3DRender

namespace muster::editor {

class HudImage {
public:
    explicit HudImage(Qt3DCore::QEntity& parent);

    /// `paint` works in logical pixels from the corner of `area`. An empty area hides the image.
    void show(QRect area, double pixelRatio, const std::function<void(QPainter&)>& paint);

private:
    class Picture;

    Drawable quad_;
    Picture* picture_;
    Qt3DRender::QParameter* area_;
};

} // namespace muster::editor
