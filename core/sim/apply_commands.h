// What each command does to a run.
#pragma once

#include "core/sim/run.h"

namespace muster {

template <Number Real>
void applyCommands(Run<Real>& run, std::span<const Command> commands);

} // namespace muster
