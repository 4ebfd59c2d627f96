#include "editor_ui/viewport/geometry.h"

#include <algorithm>
#include <numbers>

namespace muster::editor {

Rgba withSurface(const QColor& colour, Surface surface, QVector3D acrossPlanks) {
    constexpr int steps = 64;
    const auto step =
        std::lround(steps * std::atan2(acrossPlanks.y(), acrossPlanks.x()) / std::numbers::pi_v<float>);
    Rgba packed = toRgba(colour);
    packed.alpha = static_cast<std::uint8_t>(4 * ((step + steps) % steps) + static_cast<int>(surface));
    return packed;
}

std::optional<float> castRay(QVector3D a, QVector3D b, QVector3D c, const Ray& ray) {
    // Moller and Trumbore's test, with the division put off until there is a hit.
    const QVector3D toB = b - a;
    const QVector3D toC = c - a;
    const QVector3D across = QVector3D::crossProduct(ray.direction, toC);
    const float area = QVector3D::dotProduct(toB, across);
    const float u = QVector3D::dotProduct(ray.origin - a, across);
    if (area <= 0 || u < 0 || u > area) {
        return std::nullopt;
    }
    const QVector3D along = QVector3D::crossProduct(ray.origin - a, toB);
    const float v = QVector3D::dotProduct(ray.direction, along);
    const float distance = QVector3D::dotProduct(toC, along) / area;
    return v >= 0 && u + v <= area && distance > 0 ? std::optional(distance) : std::nullopt;
}

std::optional<float> castRay(const LitMesh& mesh, const Ray& ray, float cutHeight) {
    std::optional<float> nearest;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t offset) {
            return mesh.vertices[mesh.indices[first + offset]].position;
        };
        if (const std::optional<float> distance = castRay(corner(0), corner(1), corner(2), ray);
            distance && *distance < nearest.value_or(farAway) && ray.at(*distance).z() <= cutHeight) {
            nearest = distance;
        }
    }
    return nearest;
}

double distanceToSegment(Vec2d point, Vec2d from, Vec2d to) {
    const Vec2d leg = to - from;
    const double along = std::clamp(dot(point - from, leg) / max(dot(leg, leg), 1e-12), 0.0, 1.0);
    return length(point - from - leg * along);
}

double distanceToSegment(QPointF pixel, const QLineF& segment) {
    return distanceToSegment(Vec2d{pixel.x(), pixel.y()}, {segment.x1(), segment.y1()},
                             {segment.x2(), segment.y2()});
}

} // namespace muster::editor
