// Turns agents that only a run has into placed ones, which a scenario can lose one by one.
#pragma once

#include "core/authoring/draft.h"
#include "core/sim/simulation.h"

namespace muster {

/// Places the agents that spawners made at tick 0, and leaves the spawners their later waves. Every id stays
/// as it was. `start` is a run of the draft's scenario, at tick 0.
void placeFirstWaves(Draft& draft, const Simulation& start);

/// A scenario that begins where `moment` stands: its agents with their goals, its gates, its alliances and
/// its archetypes, but no script. The agents of `followed` are selected, under their new ids.
Draft restage(const Simulation& moment, const ObjectSet& followed);

} // namespace muster
