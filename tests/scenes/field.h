// The speed scene, for tests and benchmarks alike.
#pragma once

#include "core/scenario/scenario.h"

namespace muster::scenes {

/// Squads of 100 on open ground. Each marches 100 m its own way, and so is always walking into its
/// neighbours.
Scenario field(int agents);

} // namespace muster::scenes
