// From a scene to something that runs.
#pragma once

#include "core/sim/battle.h"

namespace muster::scenes {

/// Bakes the scenario's map.
std::shared_ptr<const Battle> battleOf(Scenario scenario);

} // namespace muster::scenes
