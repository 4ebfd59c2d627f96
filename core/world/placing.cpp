// Where a body can stand.
#include "core/platform/compiler.h"
#include "core/world/outline.h"
#include "core/world/wall_index.h"
#include "core/world/world.h"

namespace muster {
namespace {

bool isInSolid(const World& world, Vec3x feet, const Body& body) {
    const Surfaces& surfaces = world.surfaces();
    bool inside =
        std::ranges::any_of(surfaces.solids(surfaces.lattice().tileAt(feet.xy())), [&](const Solid* solid) {
            return obstructs(*solid, feet.z, body) && encloses(solid->outline, feet.xy());
        });
    world.footprints().forEachIn({feet.xy(), feet.xy()}, [&](const SharedFootprint& footprint) {
        inside = inside || (footprint->obstructs(feet.z, body) && footprint->contains(feet.xy()));
    });
    return inside;
}

bool fitsAt(const World& world, Vec3x feet, const Body& body) {
    constexpr Fixed touching = 0.001;
    return world.clearance(feet, body, body.radius) >= body.radius - touching;
}

/// Pushes a body out of the walls that it overlaps, on its own side of them.
std::optional<Vec3x> easedOut(const World& world, Vec3x feet, const Body& body) {
    constexpr int mostPushes = 6;
    for (int pushes = 0; pushes < mostPushes && world.clearance(feet, body, body.radius) > 0; ++pushes) {
        if (fitsAt(world, feet, body)) {
            return feet;
        }
        const WallContact wall = world.nearbyWalls(feet, body, body.radius).walls.front();
        const Vec2x step = world.confine(feet, wall.normal * (body.radius - wall.distance), body);
        feet = world.place(feet.xy() + step, feet.z, body);
    }
    return std::nullopt;
}

/// Out through the nearest face of a solid that the body's centre is in.
std::optional<Vec3x> outOfSolid(const World& world, Vec3x feet, const Body& body) {
    std::optional<Wall> nearest;
    world.forWallsAgainst(feet, body, feet.xy(), WallIndex::indexedReach, [&](const Wall& wall) {
        if (wall.kind == WallKind::Drawn &&
            (!nearest || wall.squaredDistance(feet.xy()) < nearest->squaredDistance(feet.xy()))) {
            nearest = wall;
        }
    });
    if (!nearest) {
        return std::nullopt;
    }
    return easedOut(
        world, world.place(nearest->closestPoint(feet.xy()) + nearest->normal() * body.radius, feet.z, body),
        body);
}

/// Searches square rings of columns outward, until a ring cannot hold anything nearer.
std::optional<Vec3x> nearestFittingCell(const World& world, Vec3x feet, const Body& body) {
    const Surfaces& surfaces = world.surfaces();
    const Lattice& lattice = surfaces.lattice();
    const Column centre = lattice.columnAt(feet.xy());
    std::optional<Vec3x> nearest;
    Fixed least = Fixed::largest();
    const auto tryColumn = [&](Column column) {
        surfaces.forCells(column, [&](CellId id, const Cell&) {
            const Vec3x place = surfaces.centreOf(id);
            // Staying on the storey matters more than staying on the spot.
            const Fixed distance = Fixed::saturated(std::int64_t{length(place.xy() - feet.xy()).raw()} +
                                                    2 * std::int64_t{abs(place.z - feet.z).raw()});
            if (distance < least && fitsAt(world, place, body)) {
                least = distance;
                nearest = place;
            }
        });
    };
    const int rings = std::max(lattice.columns().x, lattice.columns().y);
    for (int ring = 0; ring < rings && lattice.cellSize() * Fixed::fromInt(ring - 1) < least; ++ring) {
        lattice.forRing(centre, ring, tryColumn);
    }
    return nearest;
}

} // namespace

MUSTER_FLATTEN Fixed World::clearance(Vec3x feet, const Body& body, Fixed reach) const {
    const std::optional<Ground> below = ground(feet, body);
    if (!below || !below->standable || !bounds().contains(feet.xy()) || isInSolid(*this, feet, body)) {
        return 0;
    }
    // Back faces count too, since a straightened wall may pass in front of a cell that can be stood on.
    const WallIndex& walls = wallIndex(body);
    Fixed least = reach;
    forWallsAgainst(feet, body, feet.xy(), reach + walls.widestMinDistance(body.radius) - body.radius,
                    [&](const Wall& wall) {
                        const Fixed nearer = walls.minDistance(wall, body.radius) - body.radius;
                        if (wall.squaredDistance(feet.xy()) < wideSquare(least + nearer)) {
                            least = max(wall.distance(feet.xy()) - nearer, 0);
                        }
                    });
    return least;
}

Vec3x World::place(Vec2x xy, std::optional<Fixed> z, const Body& body) const {
    if (surfaces().isLevel()) {
        return withHeight(xy, 0);
    }
    const WalkLimits walkLimits = WalkLimits::of(body);
    Vec3x best = withHeight(xy, z.value_or(Fixed{}));
    std::optional<std::pair<bool, Fixed>> least;
    surfaces().forCells(surfaces().lattice().columnAt(xy), [&](CellId id, const Cell& cell) {
        const Fixed height = surfaces().heightAt(id, bounds().nearestTo(xy));
        // The caller means a surface that is exactly at the given height, even if the body cannot stand on
        // that very cell.
        const bool meant = walkLimits.standsOn(cell) || (z && abs(height - *z) < body.step);
        const std::pair rank{!meant, z ? abs(height - *z) : height};
        if (!least || rank < *least) {
            least = rank;
            best.z = height;
        }
    });
    return best;
}

std::optional<Vec3x> World::nearestStandingPlace(Vec3x feet, const Body& body) const {
    const Vec3x wanted = withHeight(bounds().nearestTo(feet.xy()), feet.z);
    if (const std::optional<Vec3x> eased = easedOut(*this, wanted, body)) {
        return eased;
    }
    if (const std::optional<Vec3x> outside =
            isInSolid(*this, wanted, body) ? outOfSolid(*this, wanted, body) : std::nullopt) {
        return outside;
    }
    const std::optional<Vec3x> cell = nearestFittingCell(*this, wanted, body);
    if (!cell) {
        return std::nullopt;
    }
    // From the cell's centre, slide up to the wall.
    const Vec2x toward =
        limitLength(wanted.xy() - cell->xy(), surfaces().lattice().cellSize() * 2 + body.radius);
    const Vec3x slid = place(cell->xy() + confine(*cell, toward, body), cell->z, body);
    return fitsAt(*this, slid, body) ? slid : *cell;
}

std::vector<CellView> World::cellsIn(const Box2x& area, const Body& body) const {
    std::vector<CellView> views;
    surfaces().lattice().forColumns(area, [&](Column column) {
        surfaces().forCells(column, [&](CellId id, const Cell& cell) {
            const Vec3x centre = surfaces().centreOf(id);
            views.push_back({centre, cell.gradient(), cell.slope(),
                             clearance(centre, body, WallIndex::indexedReach), cell.area});
        });
    });
    return views;
}

} // namespace muster
