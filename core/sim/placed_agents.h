// A run's agents as a scenario would place them.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// Where and what it is, with no goal or squad.
Placement placementAt(const AgentPose& pose);

/// Empty for one that was placed, or is gone.
std::optional<SpawnerId> spawnerOf(const Simulation& simulation, AgentId agent);

} // namespace muster
