// The commands that act on agents and gates at the start of a tick.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// Applies the queue of `CommandStage::Direct`, in the order given.
template <Number Real>
void applyDirectCommands(Run<Real>& run);

} // namespace muster
