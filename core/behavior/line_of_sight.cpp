#include "core/behavior/line_of_sight.h"

#include "core/world/footing.h"

namespace muster {
namespace {

struct Ray {
    Vec3x from;
    Vec3x to;
    Fixed run = length(to.xy() - from.xy());

    Vec3x at(Fixed share) const { return from + (to - from) * share; }

    bool isStoppedBy(const Wall& wall, GateSet open) const {
        if (wall.kind == WallKind::Ledge || open.has(wall.gate) || !wall.isCrossedBy(from.xy(), to.xy())) {
            return false;
        }
        const Fixed before = abs(wall.side(from.xy()));
        const Fixed height = at(before / (before + abs(wall.side(to.xy())))).z;
        return height < wall.top && height > min(wall.footFrom, wall.footTo);
    }
};

bool meetsWall(const Footing& footing, const Ray& ray, GateSet open) {
    constexpr Fixed stretch = 6;
    bool met = false;
    for (Fixed done = 0; done < ray.run && !met; done += stretch) {
        const Fixed half = min(stretch, ray.run - done) * 0.5;
        footing.forWallsNear(ray.at((done + half) / ray.run).xy(), half + 0.125,
                             [&](const Wall& wall) { met = met || ray.isStoppedBy(wall, open); });
    }
    return met;
}

/// A sample may lie inside the ground, or on the other side of a thin floor from the sample before it.
bool meetsGround(const Surfaces& surfaces, const Ray& ray) {
    const int steps = (ray.run / surfaces.lattice().cellSize()).floor() + 1;
    Fixed before = ray.from.z;
    bool met = false;
    for (int step = 1; step <= steps && !met; ++step) {
        const Vec3x point = ray.at(Fixed::fromInt(step) / Fixed::fromInt(steps));
        Fixed underside = -skyHeight;
        surfaces.forCells(surfaces.lattice().columnAt(point.xy()), [&](CellId id, const Cell& cell) {
            const Fixed lowest = layerOf(id) == 0 ? point.z : min(before, point.z);
            met = met || (lowest < cell.height && max(before, point.z) > underside);
            underside = cell.ceiling();
        });
        before = point.z;
    }
    return met;
}

} // namespace

bool hasLineOfSight(const World& world, Vec3x from, Vec3x to, const Body& body, GateSet open) {
    const Ray ray{from, to};
    return !meetsWall(world.footing(body), ray, open) &&
           (world.surfaces().isLevel() || !meetsGround(world.surfaces(), ray));
}

} // namespace muster
