// One command of each kind, for tests of what stores or reads commands.
#pragma once

#include "core/timeline/command_log.h"

namespace muster::scenes {

/// Their numbers have no short decimal form. They name eleven agents, a gate, a spawner and a variable.
CommandsByTick everyCommand();

} // namespace muster::scenes
