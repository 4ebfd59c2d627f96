// From a scene to something that runs.
#pragma once

#include "core/sim/simulation.h"

namespace muster::scenes {

/// Bakes the scenario's map.
std::shared_ptr<const Battle> battleOf(Scenario scenario);

/// On one thread unless asked, since suites run side by side.
std::unique_ptr<Simulation> runOf(Scenario scenario, const RunOptions& options = {.threads = 1});

/// Both in id order.
std::vector<AgentPose> posesOf(const Simulation& simulation);
std::vector<Vec2d> positionsIn(const Simulation& simulation);

} // namespace muster::scenes
