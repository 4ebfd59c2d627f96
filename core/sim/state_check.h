// A save is not trusted. This holds a loaded state to all that a tick takes for granted.
#pragma once

#include "core/sim/battle.h"
#include "core/sim/rulebook.h"
#include "core/sim/run_state.h"

namespace muster {

/// Throws InputError, with no file and with the field for its place. It changes nothing.
template <Number Real>
void checkLoadedState(RunState& state, const Battle& battle, const Rulebook<Real>& book);

} // namespace muster
