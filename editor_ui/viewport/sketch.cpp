#include "editor_ui/viewport/sketch.h"

#include <numbers>

namespace muster::editor {

void Sketch::line(QVector3D from, QVector3D to, const Pen& pen) {
    strokes_.push_back({from, to, toRgba(pen.colour), pen.width});
}

void Sketch::polyline(std::span<const QVector3D> points, const Pen& pen) {
    for (std::size_t next = 1; next < points.size(); ++next) {
        line(points[next - 1], points[next], pen);
    }
}

void Sketch::outline(std::span<const QVector3D> corners, const Pen& pen) {
    polyline(corners, pen);
    if (corners.size() > 2) {
        line(corners.back(), corners.front(), pen);
    }
}

void Sketch::arrow(QVector3D from, QVector3D to, float headLength, const Pen& pen) {
    const float length = from.distanceToPoint(to);
    if (length < 1e-4F) {
        return;
    }
    const QVector3D back = (from - to) * std::min(headLength / length, 0.5F);
    const QVector3D aside = QVector3D::crossProduct(back, upward) * 0.55F;
    line(from, to, pen);
    line(to, to + back + aside, pen);
    line(to, to + back - aside, pen);
}

void Sketch::ring(QVector3D centre, float radius, const Pen& pen) {
    outline(circleAround(centre, radius), pen);
}

void Sketch::capsule(QVector3D bottom, float radius, float height, const Pen& pen) {
    const QVector3D low = bottom + upward * radius;
    const QVector3D high = bottom + upward * std::max(height - radius, radius);
    ring(low, radius, pen);
    ring(high, radius, pen);
    for (const QVector3D across : {QVector3D(1, 0, 0), QVector3D(0, 1, 0)}) {
        std::vector<QVector3D> profile = circleAround({}, radius);
        for (QVector3D& point : profile) {
            point = (point.y() > 0 ? high : low) + across * point.x() + upward * point.y();
        }
        outline(profile, pen);
    }
}

void Sketch::disc(QVector3D centre, float radius, const QColor& colour) {
    fill(circleAround(centre, radius), colour);
}

void Sketch::fill(std::span<const QVector3D> corners, const QColor& colour) {
    const Rgba packed = toRgba(colour);
    for (std::size_t next = 2; next < corners.size(); ++next) {
        triangles_.insert(triangles_.end(),
                          {{corners[0], packed}, {corners[next - 1], packed}, {corners[next], packed}});
    }
}

std::vector<QVector3D> circleAround(QVector3D centre, float radius) {
    constexpr int sides = 40;
    std::vector<QVector3D> corners;
    corners.reserve(sides);
    for (int side = 0; side < sides; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides;
        corners.push_back(centre + QVector3D(std::cos(angle), std::sin(angle), 0) * radius);
    }
    return corners;
}

} // namespace muster::editor
