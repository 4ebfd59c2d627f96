// Small maps, and shorthand for points on them.
#pragma once

#include "core/bake/bake.h"
#include "core/bake/mesh_file.h"
#include "core/world/world.h"

namespace muster::scenes {

inline Polygon rectangle(double x0, double y0, double x1, double y1) {
    return {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
}

inline Vec2d turnedBy(Vec2d point, double degrees) {
    return turned(withHeight(point, 0), degrees).xy();
}

inline Polygon turnedBy(Polygon polygon, double degrees) {
    for (Vec2d& corner : polygon) {
        corner = turnedBy(corner, degrees);
    }
    return polygon;
}

/// Centred on the origin, so that its local coordinates are the scenario's.
inline MapSpec square(double half, const std::vector<Polygon>& walls = {}) {
    MapSpec map;
    map.bounds = Bounds{{-half, -half}, {half, half}};
    for (const Polygon& wall : walls) {
        map.obstacles.push_back({wall});
    }
    return map;
}

/// A deck 4 m wide and 3 m up, from x = -6 to 6 along y = 0, with a ramp at each end.
inline MapSpec overpass() {
    MapSpec map = square(24);
    map.bridges.push_back({{-6, 0, 3}, {6, 0, 3}});
    map.ramps.push_back({{-14, 0, 0}, {-6, 0, 3}});
    map.ramps.push_back({{14, 0, 0}, {6, 0, 3}});
    return map;
}

/// As if every gate were open.
inline World withoutGates(const World& world) {
    return world.with(std::make_shared<const FootprintLayer>(world.surfaces().lattice()));
}

inline Vec3x at(double x, double y, double z = 0) {
    return as<Fixed>(Vec3d{x, y, z});
}

inline double apart(Vec3x a, Vec3x b) {
    return length(as<double>(a) - as<double>(b));
}

inline bool about(Fixed value, double expected, double tolerance = 0.002) {
    return std::abs(value.toDouble() - expected) <= tolerance;
}

/// The distance from a point to a polygon's outline, worked out without the world's index.
inline double distanceTo(const Polygon& polygon, Vec2d point) {
    double least = 1e9;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2d a = polygon[i];
        const Vec2d edge = polygon[(i + 1) % polygon.size()] - a;
        least = std::min(least, length(point - a - edge * saturate(dot(point - a, edge) / dot(edge, edge))));
    }
    return least;
}

inline bool isInside(const Polygon& polygon, Vec2d point) {
    bool inside = false;
    Vec2d from = polygon.back();
    for (const Vec2d to : polygon) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

} // namespace muster::scenes
