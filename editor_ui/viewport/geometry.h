// Rays, boxes and vertices, in the single precision that is drawn.
#pragma once

#include "core/math/vec.h"

#include <QColor>
#include <QLineF>
#include <QVector3D>

#include <limits>
#include <optional>
#include <vector>

namespace muster::editor {

inline constexpr QVector3D upward{0, 0, 1};
inline constexpr float farAway = std::numeric_limits<float>::max();
/// Metres under the cut at which a solid is closed off. At the cut itself, rounding would clip holes in its
/// top.
inline constexpr float underCut = 0.01F;

/// Whether a face with that normal is coloured as a floor, and not as a wall.
inline bool facesUp(QVector3D normal) {
    return normal.z() > 0.6F;
}

template <Number Real>
QVector3D toQt(Vec3<Real> v) {
    return {as<float>(v.x), as<float>(v.y), as<float>(v.z)};
}

/// A vector in the ground plane.
template <Number Real>
QVector3D toQt(Vec2<Real> v) {
    return {as<float>(v.x), as<float>(v.y), 0};
}

struct Ray {
    QVector3D origin;
    QVector3D direction; ///< Of length 1.

    QVector3D at(float distance) const { return origin + direction * distance; }

    /// Where the ray meets the level plane at `height`, if it does.
    std::optional<QVector3D> atHeight(float height) const {
        const float rise = height - origin.z();
        return rise * direction.z() > 0 ? std::optional(at(rise / direction.z())) : std::nullopt;
    }
};

/// Empty until a point is added.
struct Extent {
    QVector3D low{farAway, farAway, farAway};
    QVector3D high{-farAway, -farAway, -farAway};

    bool empty() const { return low.x() > high.x(); }
    QVector3D centre() const { return (low + high) / 2; }

    void add(QVector3D point) {
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
};

/// A colour as the graphics card reads it.
struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;
};

inline Rgba toRgba(const QColor& colour) {
    const auto byte = [](int channel) { return static_cast<std::uint8_t>(channel); };
    const QRgb packed = colour.rgba();
    return {byte(qRed(packed)), byte(qGreen(packed)), byte(qBlue(packed)), byte(qAlpha(packed))};
}

/// The pattern that surface.glsl lays over a face of the map.
enum class Surface : std::uint8_t { Plain, Stone, Wood, Earth };

/// On the map, a vertex's alpha holds its `Surface` in two bits, and in the rest the way that planks are laid
/// side by side, in 64 steps of a half turn.
Rgba withSurface(const QColor& colour, Surface surface, QVector3D acrossPlanks = {1, 0, 0});

struct LitVertex {
    QVector3D position;
    QVector3D normal;
    Rgba colour;
};

/// Triangles, counter-clockwise from outside.
struct LitMesh {
    std::vector<LitVertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Adds a flat, convex face.
    void addFace(std::initializer_list<QVector3D> corners, Rgba colour) {
        const QVector3D* corner = corners.begin();
        addFace(corners, colour, QVector3D::normal(corner[0], corner[1], corner[2]));
    }

    void addFace(std::initializer_list<QVector3D> corners, Rgba colour, QVector3D normal) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const QVector3D position : corners) {
            vertices.push_back({position, normal, colour});
        }
        for (std::uint32_t next = first + 2; next < vertices.size(); ++next) {
            indices.insert(indices.end(), {first, next - 1, next});
        }
    }
};

/// The distance to a triangle, if it faces the ray.
std::optional<float> castRay(QVector3D a, QVector3D b, QVector3D c, const Ray& ray);

/// The distance to the nearest triangle that faces the ray, leaving out what is above `cutHeight`.
std::optional<float> castRay(const LitMesh& mesh, const Ray& ray, float cutHeight);

/// From a point to the nearest point of a segment.
double distanceToSegment(Vec2d point, Vec2d from, Vec2d to);
double distanceToSegment(QPointF pixel, const QLineF& segment);

} // namespace muster::editor
