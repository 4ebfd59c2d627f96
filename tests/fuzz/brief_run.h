// What a parser accepts must also be safe to bake and to step.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/command_log.h"

namespace muster::fuzz {

/// Asks what a game would ask after a tick.
void lookAt(const Simulation& run);

/// Steps a second or so, unless the battle is so large that its size alone would stall the fuzzer.
void runBriefly(Battle battle, const CommandLog& commands = {});

/// The same after a bake, whose world must load again as a pack's would. The map must be small.
void bakeAndRunBriefly(Scenario scenario);

} // namespace muster::fuzz
