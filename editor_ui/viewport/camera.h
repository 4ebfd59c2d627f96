// The viewport's camera: it circles a point in perspective, or looks straight down with north up.
#pragma once

#include "editor_ui/viewport/geometry.h"

#include <QMatrix4x4>
#include <QPointF>
#include <QSizeF>

namespace muster::editor {

/// Pixels are logical ones, counted from the view's top left corner.
class Camera {
public:
    QSizeF viewSize() const { return viewSize_; }
    void setViewSize(QSizeF size) { viewSize_ = size.expandedTo({1, 1}); }

    bool topDown() const { return topDown_; }
    void setTopDown(bool topDown) { topDown_ = topDown; }

    QVector3D target() const { return target_; }
    void moveBy(QVector3D offset) { target_ += offset; }

    /// Turns about the target, as a drag of so many pixels does.
    void orbit(QPointF drag);
    /// Slides level until `grabbed` lies under `pixel`.
    void drag(QVector3D grabbed, QPointF pixel);
    /// Scales the distance by `factor`. `anchor` stays where it is on the screen.
    void zoom(float factor, QVector3D anchor);
    /// Comes as close as it can with all of `extent` in view.
    void frame(const Extent& extent);

    QMatrix4x4 worldToClip() const;
    QVector3D towardViewer() const;
    QVector3D right() const;
    Ray rayThrough(QPointF pixel) const;
    /// Nothing for a point behind the eye.
    std::optional<QPointF> project(QVector3D point) const { return project(point, worldToClip()); }
    /// The same for many points, given `worldToClip` once.
    std::optional<QPointF> project(QVector3D point, const QMatrix4x4& toClip) const;
    /// Divide by a point's clip-space w for its scale on the screen.
    float pixelsPerMetreAtUnitDepth() const;
    float metresPerPixel(QVector3D point) const;

    friend bool operator==(const Camera&, const Camera&) = default;

private:
    QVector3D up() const { return QVector3D::crossProduct(towardViewer(), right()); }
    float aspect() const { return static_cast<float>(viewSize_.width() / viewSize_.height()); }

    QSizeF viewSize_{1, 1};
    QVector3D target_;
    float distance_ = 60;
    float yaw_ = 90;   ///< Degrees; the way it looks.
    float pitch_ = 54; ///< Degrees below the horizon.
    bool topDown_ = false;
};

} // namespace muster::editor
