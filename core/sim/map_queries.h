// What a game or a tool may ask of a run's map. It has a navigator of its own, so asking changes no run, and
// every answer is worked out in integers, so peers agree. Points are relative to the map's centre.
#pragma once

#include "core/agents/alliances.h"
#include "core/navigation/navigator.h"
#include "core/sim/live_archetypes.h"

namespace muster {

/// Who would go.
struct Traveller {
    ArchetypeId archetype{};
    TeamId team{};
    bool breaches = false;
};

struct StructureFit {
    enum class Verdict : std::uint8_t { Fits, OffMap, BadGround, Wall, Footprint };

    Verdict verdict = Verdict::Fits;
    /// What it would overlap.
    FootprintId footprint = FootprintId::None;
};

/// One thread may use it at a time.
class MapQueries {
public:
    MapQueries(LiveArchetypes archetypes, const World& world);

    /// The same map at another tick.
    void setWorld(const World& world) { navigator_.setWorld(world); }
    const LiveArchetypes& archetypes() const { return archetypes_; }
    const World& world() const { return navigator_.world(); }

    /// If it cannot get there, the path's `breach` names what shuts it out.
    PlannedPath path(Traveller who, const Point& from, const Point& to) const;
    bool canReach(Traveller who, const Point& from, const Point& to) const;
    /// Empty off the map, and over a void.
    std::optional<Fixed> groundHeight(const Point& point) const;
    /// Empty if it fits nowhere.
    std::optional<Vec3x> nearestWalkable(Traveller who, const Point& point) const;

    /// The placement's archetype must be a structure. Agents are no bar, since they are put out.
    StructureFit fitOf(const Placement& structure) const;
    /// Whether one who can get there now could not if those were built.
    bool wouldCutOff(std::span<const Placement> structures, const Alliances& alliances, Traveller who,
                     const Point& from, const Point& to) const;

private:
    Placement tuned(Placement placement) const;
    NavAgent agentOf(Traveller who) const {
        return {NavProfileId{indexOf(archetypes_.variantOf(who.archetype, who.team))}, who.team,
                who.breaches};
    }
    Body bodyOf(Traveller who) const;
    Vec3x place(Traveller who, const Point& point) const;
    Vec3x startOf(Traveller who, const Point& point) const;

    LiveArchetypes archetypes_;
    Navigator navigator_;
};

} // namespace muster
