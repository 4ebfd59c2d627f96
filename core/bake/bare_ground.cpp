#include "core/bake/bare_ground.h"

namespace muster {
namespace {

/// Empty unless the triangle faces up and the point is over it.
std::optional<double> heightOnFloor(Vec3d a, Vec3d b, Vec3d c, Vec2d point) {
    const double area = cross((b - a).xy(), (c - a).xy());
    const double towardB = cross(point - a.xy(), (c - a).xy());
    const double towardC = cross((b - a).xy(), point - a.xy());
    // Rounding must not let a point slip between two triangles.
    const double slack = area * 1e-6;
    if (area <= 0 || towardB < -slack || towardC < -slack || towardB + towardC > area + slack) {
        return std::nullopt;
    }
    return a.z + ((b.z - a.z) * towardB + (c.z - a.z) * towardC) / area;
}

/// Of the terrain or the plane or, on a map that has neither, of the meshes' lowest floor. Empty over a void.
std::optional<double> bareGroundAt(const BaseMap& baseMap, Vec2d point) {
    const Scenery& scenery = baseMap.scenery;
    const Vec2d local = point - baseMap.origin.xy();
    if (!scenery.terrain.empty()) {
        return scenery.terrain.heightAt(as<float>(local));
    }
    if (scenery.groundPlane) {
        return 0;
    }
    std::optional<double> lowest;
    for (const std::uint32_t triangle :
         baseMap.trianglesByTile[indexOf(baseMap.lattice.tileAt(as<Fixed>(local)))]) {
        const auto corner = [&](std::size_t index) {
            return as<double>(scenery.mesh.vertices[scenery.mesh.triangles[triangle][index]]);
        };
        if (const std::optional<double> height = heightOnFloor(corner(0), corner(1), corner(2), local)) {
            lowest = min(*height, lowest.value_or(*height));
        }
    }
    return lowest;
}

} // namespace

std::optional<Interval> bareGroundUnder(const BaseMap& baseMap, std::span<const Vec2d> points) {
    std::optional<Interval> range;
    for (const Vec2d point : points) {
        if (const std::optional<double> height = bareGroundAt(baseMap, point)) {
            const Interval before = range.value_or(Interval{*height, *height});
            range = Interval{min(before.low, *height), max(before.high, *height)};
        }
    }
    return range;
}

} // namespace muster
