// A run passes over a command that it cannot use. A game is told instead, whether the command comes from one
// of its own calls or from a peer's bytes.
#pragma once

#include "core/sim/command.h"

namespace muster {
struct Scenario;
}

namespace muster::api {

/// Throws Refusal. It does not ask whether an agent exists, since that depends on the tick.
void checkCommand(const Command& command, const Scenario& scenario);

} // namespace muster::api
