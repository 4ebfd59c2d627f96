// A prism that stands on the baked map, and what it means to each team.
#pragma once

#include "core/scenario/hit_points.h"
#include "core/world/footprint_id.h"
#include "core/world/team_set.h"
#include "core/world/triangle.h"
#include "core/world/wall.h"
#include "core/world/world_data.h"

namespace muster {

struct Footprint {
    /// Metres by which two things may overlap and still count as flush.
    static constexpr Fixed sliver = 0.02;

    FootprintId id = FootprintId::None;
    /// Counter-clockwise.
    std::vector<Vec2x> outline;
    std::vector<Wall> walls;
    Box2x box;
    Fixed bottom;
    Fixed top;

    /// Those who walk through it as if it were not there.
    TeamSet admits;
    /// Those who never break it.
    TeamSet friends;
    /// What routes take it to have. With no health it cannot be broken.
    MilliPoints health = 0;
    MilliPoints armor = 0;

    /// A shape with no height, from corners that run counter-clockwise.
    static Footprint ofOutline(std::vector<Vec2x> outline);
    /// A box about `centre`, whose x axis is the unit vector `facing`.
    static Footprint ofBox(FootprintId id, Vec2x centre, Vec2x facing, Vec2x halfSize, Fixed bottom,
                           Fixed top);
    /// By GateId. They admit nobody, and cannot be broken.
    static std::vector<Footprint> ofGates(const WorldData& world);

    /// Whether a body whose feet are at this height cannot be inside it.
    bool obstructs(Fixed feet, const Body& body) const {
        const Fixed climb = body.stance == Stance::Airborne ? Fixed{} : body.step;
        return feet + climb < top && feet + body.height > bottom && !(body.team && admits.has(*body.team));
    }
    bool canBeBrokenBy(TeamId team) const { return health > 0 && !friends.has(team); }

    bool contains(Vec2x point) const;
    const Wall& nearestWall(Vec2x point) const;
    /// The point itself, if it is inside.
    Vec2x nearestTo(Vec2x point) const {
        return contains(point) ? point : nearestWall(point).closestPoint(point);
    }
    /// Zero inside.
    Fixed distanceTo(Vec2x point) const {
        return contains(point) ? Fixed{} : nearestWall(point).distance(point);
    }
    /// The first hit on its sides, top or underside. A ray that starts inside it has none, so a tower can
    /// shoot.
    std::optional<SceneHit> ray(Vec3x from, Vec3x to) const;

    /// Whether any of the line lies inside it, seen from above.
    bool isEnteredBy(const Wall& line) const;
    /// Whether it shares more than a sliver of ground with the other, whatever their heights.
    bool overlaps(const Footprint& other) const;

    /// Of all that it holds, so equal footprints have equal hashes in any process.
    std::uint64_t hash() const;
};

} // namespace muster
