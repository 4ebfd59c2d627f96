// Whether a unit can get from one place to another and, if not, what stops it.
#pragma once

#include "core/sim/battle.h"
#include "core/world/footprint_layer.h"
#include "core/world/link.h"
#include <functional>

namespace muster {

struct Blockage {
    Vec3d at;
    /// "a gap of 0.9 m, and it is 1.2 m wide"
    std::string cause;
};

struct ProbedRoute {
    /// The planner's route: to the goal, or as near to it as it gets.
    std::vector<Vec3d> points;
    double length = 0;
    /// Empty if it gets there.
    std::optional<Blockage> blockage;
    /// The way that it would take but for the blockage. Empty where no unit could pass.
    std::vector<Vec3d> denied;
    /// For a route that gets there: the structure or gate on the straight line, which it goes round.
    std::optional<Blockage> detour;
};

struct RouteQuestion {
    ArchetypeId archetype{};
    double scale = 1;
    Point from;
    Point to;
    TeamId team{};
    /// The structures and gates that stand. Null for those of tick 0.
    std::shared_ptr<const FootprintLayer> footprints = nullptr;
    /// The links that stand with those footprints. Null for none.
    std::shared_ptr<const std::vector<MapLink>> links = nullptr;
    /// Needed only for structures that the scenario does not place itself.
    std::function<std::optional<ArchetypeId>(AgentId)> archetypeOfAgent = nullptr;
    /// The archetype as a run has changed it. Empty for the scenario's own.
    std::optional<Archetype> tuned = std::nullopt;
};

/// Asks the planner that agents use. If that finds no way, it asks again with one of the unit's limits
/// relaxed at a time, and follows the way that opens to where the real unit is stopped.
ProbedRoute probeRoute(const Battle& battle, const RouteQuestion& question);

} // namespace muster
