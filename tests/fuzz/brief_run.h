// What a parser accepts must also be safe to bake and to step.
#pragma once

#include "core/sim/battle.h"
#include "core/timeline/command_log.h"

namespace muster::fuzz {

/// Steps a second or so, unless the battle is so large that its size alone would stall the fuzzer.
void runBriefly(Battle battle, const CommandLog& commands = {});

/// The same after a bake, whose world must load again as a pack's would. The map must be small.
void bakeAndRunBriefly(Scenario scenario);

} // namespace muster::fuzz
