// The commands that wound and heal. They need the agent index.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// The index is out of date afterwards.
template <Number Real>
void applyStrikeCommands(Run<Real>& run);

} // namespace muster
