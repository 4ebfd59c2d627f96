// Buildings and gates as footprints on the map.
#pragma once

#include "core/agents/alliances.h"
#include "core/scenario/hit_points.h"
#include "core/world/world.h"

namespace muster {

/// On an agent that is a building. Its footprint follows from this, its team and its archetype.
struct Structure {
    static constexpr std::string_view ecsName = "structure";

    /// What routes take its health to be: see `healthForRoutes`.
    MilliPoints routeHealth = 0;
    Vec2x centre;
    Vec2x facing;
    Vec2x halfSize;
    Fixed bottom;
    Fixed top;

    /// It reaches from the lowest ground under its corners to its height above the highest.
    static Structure at(const World& world, const Archetype& archetype, Vec3x feet, Vec2x facing,
                        double scale);

    Footprint footprint(AgentId id, const Archetype& archetype, TeamSet friends) const;

    static constexpr void describeState(auto& field) {
        field(&Structure::routeHealth, "routeHealth");
        field(&Structure::centre, "centre");
        field(&Structure::facing, "facing");
        field(&Structure::halfSize, "halfSize");
        field(&Structure::bottom, "bottom");
        field(&Structure::top, "top");
    }
};

/// Rounded up to a quarter of the maximum, so that most blows change no route.
MilliPoints healthForRoutes(MilliPoints health, MilliPoints maximum);

/// A gate that is shut, to all or to all but the friends of `openFor`.
Footprint gateFootprint(const World& world, const Scenario& scenario, GateId gate, const Alliances& alliances,
                        std::optional<TeamId> openFor, MilliPoints damage);

/// The footprint that an agent would have if it were placed so. Its archetype must be a structure.
Footprint placedFootprint(const World& world, const Scenario& scenario, const Placement& placement,
                          AgentId id, const Alliances& alliances);

/// The baked map under the gates, structures and links that the scenario itself places.
World startingWorld(const World& baked, const Scenario& scenario);

} // namespace muster
