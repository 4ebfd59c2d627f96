// The baked map as a tick reads it. Every query is in integers, relative to the map's centre, const and safe
// from any thread. A World is a handle: copies share one baked map, and each has its own layer of
// footprints, and its own links, over that.
#pragma once

#include "core/world/footprint_layer.h"
#include "core/world/wall_index.h"
#include "core/world/world_data.h"

#include <optional>
#include <span>

namespace muster {

struct MapLink;
class NavMesh;
class SceneQueries;

struct WallContact {
    Vec2x point;    ///< The wall's closest point.
    Vec2x normal;   ///< Unit, toward the body.
    Fixed distance; ///< From the body's centre.
};

/// The nearest distinct wall planes, nearest first.
struct NearbyWalls {
    static constexpr int capacity = 4;

    std::array<WallContact, capacity> walls;
    int count = 0;

    const WallContact* begin() const { return walls.data(); }
    const WallContact* end() const { return walls.data() + count; }
};

struct Ground {
    Vec3x normal{0, 0, 1}; ///< First, so that its x and y are written and read as one word.
    Fixed height;
    Fixed ceiling = skyHeight; ///< The underside of whatever is overhead.
    bool standable = true;     ///< Gentle and roomy enough for the body.
};

/// One cell, for overlays.
struct CellView {
    Vec3x centre;
    Vec2x gradient;
    Fixed slope;
    Fixed clearance; ///< To the nearest wall, up to 4 m; 0 where the body cannot stand.
    AreaId area = AreaId::Plain;
};

/// Metres past the map's edge. A game may drive an agent as far as that.
inline constexpr Fixed farthestOffMap = 3000;

class World {
public:
    /// Its footprints are the gates that start shut, and it has no links.
    explicit World(WorldData data);

    /// The same map under another layer.
    World with(std::shared_ptr<const FootprintLayer> footprints) const;
    const FootprintLayer& footprints() const { return *footprints_; }
    const std::shared_ptr<const FootprintLayer>& sharedFootprints() const { return footprints_; }
    /// The same map and footprints with other links, which are in order of id.
    World withLinks(std::vector<MapLink> links) const;
    std::span<const MapLink> links() const;
    /// Null if there are none.
    const std::shared_ptr<const std::vector<MapLink>>& sharedLinks() const { return links_; }
    /// Every gate, as if shut.
    const FootprintLayer& allGates() const;
    /// Whether it is open or not. It admits nobody, and cannot be broken. A gate with no area has no walls.
    const Footprint& gateShape(GateId gate) const;

    const WorldData& data() const;

    /// Scenario coordinates are origin + local.
    Vec3d origin() const { return data().origin; }
    const Box2x& bounds() const { return data().lattice.bounds(); }
    GateSet initialGates() const;

    /// Far points are clamped to 3 km beyond the bounds, so that the distance between any two fits a
    /// `Fixed`.
    Vec2x toLocal(Vec2d point) const;
    /// The same for a height, which it keeps within `skyHeight`.
    Fixed toLocalHeight(double z) const;

    /// The lowest surface at `xy` that the body can stand on or, given `z`, the one nearest that height.
    /// Failing that any surface there, and failing that `z` or 0. Walls are not looked at.
    Vec3x place(Vec2x xy, std::optional<Fixed> z, const Body& body) const;

    /// `feet` if the body fits there, else the nearest place where it does. None if it fits nowhere.
    std::optional<Vec3x> nearestStandingPlace(Vec3x feet, const Body& body) const;

    /// The walls within `reach` of the body's centre that stand in its way at that height.
    NearbyWalls nearbyWalls(Vec3x feet, const Body& body, Fixed reach) const;

    /// The distance to the nearest of them, up to `reach`. 0 inside a solid and off standable ground.
    Fixed clearance(Vec3x feet, const Body& body, Fixed reach) const;

    /// The part of `step` that the walls allow, sliding along them. A body that overlaps a wall is eased out.
    Vec2x confine(Vec3x feet, Vec2x step, const Body& body) const;

    /// The surface that the body stands on or would fall to. None over a void.
    std::optional<Ground> ground(const Vec3x& feet, const Body& body) const {
        return feet.z + body.step < planeBelow_ ? Ground{} : findGround(feet, body);
    }

    /// On a level map, there is nothing but the plane to stand on below this height.
    Fixed planeBelow() const { return planeBelow_; }

    /// Whether the body can go straight from one place to the other, and end on that storey.
    bool inSight(Vec3x from, Vec3x to, const Body& body) const;

    /// The first hit on the ground, a mesh, an obstacle or a footprint.
    std::optional<SceneHit> ray(Vec3x from, Vec3x to) const;
    /// Whether that would hit nothing, leaving out one footprint. It stops at any hit, which is quicker.
    bool isClear(Vec3x from, Vec3x to, FootprintId ignored = FootprintId::None) const;
    /// True only if that line is clear, and so is any curve above it.
    bool passesOverAll(Vec3x from, Vec3x to) const;

    /// Visits each wall within `reach` of a body's centre that stands in its way, and some that are farther.
    void forWallsAgainst(Vec3x feet, const Body& body, Vec2x centre, Fixed reach, const auto& visit) const {
        const WallIndex& walls = wallIndex(body);
        const bool storeys = walls.tileAt(feet.xy()).storeys;
        walls.forWallsNear(centre, reach, [&](const Wall& wall) {
            if (wall.blocks(feet, body, storeys)) {
                visit(wall);
            }
        });
        footprints_->forEachIn(Box2x{centre, centre}.grown(reach), [&](const SharedFootprint& footprint) {
            if (footprint->obstructs(feet.z, body)) {
                std::ranges::for_each(footprint->walls, visit);
            }
        });
    }

    std::vector<CellView> cellsIn(const Box2x& area, const Body& body) const;

    const Surfaces& surfaces() const;

    /// The baked shapes alone. Set up on first use.
    const SceneQueries& scene() const;
    /// The same, but it works in floats, so a fixed-point run does not use it.
    const NavMesh& navMesh() const;

    /// The walls that the cells make for this body's height, step and slope.
    const WallIndex& wallIndex(const Body& body) const;

private:
    struct Shared;

    std::optional<Ground> findGround(Vec3x feet, const Body& body) const;

    std::shared_ptr<const Shared> shared_;
    std::shared_ptr<const FootprintLayer> footprints_;
    std::shared_ptr<const std::vector<MapLink>> links_;
    Fixed planeBelow_;
    /// No baked shape reaches this high.
    Fixed sceneTop_;
};

} // namespace muster
