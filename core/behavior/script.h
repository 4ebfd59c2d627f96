// Watching a scenario's triggers: they give its orders, and end its battle.
#pragma once

#include "core/behavior/battlefield.h"

#include <functional>

namespace muster {

/// Whether a spawner has waves still to come for that team or squad.
using ExpectsWaves = std::function<bool(const Losses&)>;

/// Returns the orders that are due this tick, and sets the outcome when a victory condition fires.
std::vector<const Order*> watchTriggers(const Battlefield& field, const ExpectsWaves& expectsWaves);

} // namespace muster
