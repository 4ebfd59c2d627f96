#include "core/world/doorways.h"

#include "core/world/triangle.h"

namespace muster {
namespace {

/// Two walls face each other if their normals have a smaller dot product. Those of a room's corner have 0.
constexpr Fixed opposedNormals = -0.7;
/// Short enough to land between the jambs of a door in a wall of no thickness.
constexpr Fixed shortestStride = 0.2;

/// Between the nearest wall and one that faces it.
Fixed freeWidth(const NearbyWalls& around, Fixed widest) {
    const WallContact& nearest = around.walls.front();
    const auto* opposite = std::ranges::find_if(
        around, [&](const WallContact& wall) { return dot(wall.normal, nearest.normal) < opposedNormals; });
    return opposite == around.end() ? widest : min(nearest.distance + opposite->distance, widest);
}

} // namespace

bool passesDoorway(const World& world, std::span<const Vec3x> points, const Body& body, Fixed widest) {
    Fixed widestSoFar;
    Fixed narrowestGap = widest;
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        const Vec3x way = points[leg] - points[leg - 1];
        const Fixed span = length(way.xy());
        for (Fixed done = 0;;) {
            const Vec3x point = points[leg - 1] + way * Fraction::of(done.raw(), span.raw());
            const NearbyWalls around =
                world.nearbyWalls(world.place(point.xy(), point.z, body), body, widest * 0.5);
            const Fixed width = freeWidth(around, widest);
            if (narrowestGap * 2 < width) {
                return true;
            }
            widestSoFar = max(widestSoFar, width);
            narrowestGap = width * 2 < widestSoFar ? min(narrowestGap, width) : narrowestGap;
            if (done == span) {
                break;
            }
            const Fixed room = around.count > 0 ? around.walls.front().distance : widest * 0.5;
            done = min(done + max(room * 0.5, shortestStride), span);
        }
    }
    return false;
}

} // namespace muster
