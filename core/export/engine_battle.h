// A battle with everything worked out that an engine could not: the map's edge, the walls of a grid, the
// heights of what stands on the ground, and where the first waves stand.
#pragma once

#include "core/sim/battle.h"

namespace muster {

struct EngineBattle {
    explicit EngineBattle(const Battle& battle);

    /// The surface that a point means.
    Vec3d onGround(const Point& point) const;

    /// What no engine's data tables hold.
    std::vector<std::string> omitted() const;

    Scenario scenario;
    /// Its `agents` are those that the spawners make at tick 0.
    Scenario spawned;
    std::shared_ptr<const World> world;
};

} // namespace muster
