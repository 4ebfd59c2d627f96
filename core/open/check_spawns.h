// The checks on agents that need the baked map.
#pragma once

#include "core/scenario/input_error.h"
#include "core/sim/battle.h"

namespace muster {

/// Warns of agents that start off the map or in a wall. The problems name no file.
Problems checkSpawns(const Battle& battle);

} // namespace muster
