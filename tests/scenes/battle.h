// From a scene to something that runs.
#pragma once

#include "core/sim/simulation.h"

namespace muster::scenes {

/// Bakes the scenario's map.
std::shared_ptr<const Battle> battleOf(Scenario scenario);

/// In id order.
std::vector<Vec2d> positionsIn(const Simulation& simulation);

} // namespace muster::scenes
