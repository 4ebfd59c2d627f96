// The one check of a command, whether it comes from a game's call, a peer's bytes, a file or a recording.
// Whatever reads a command calls it, and a simulation takes only commands that have passed.
#pragma once

#include "core/sim/command.h"

namespace muster {

struct Scenario;

/// Throws InputError, with the field for its place. It does not ask whether an agent exists, since that
/// depends on the tick: a command for one that is gone does nothing.
void checkCommand(const Command& command, const Scenario& scenario);

bool isValidCommand(const Command& command, const Scenario& scenario);

} // namespace muster
