// Carrying a run on under other archetypes, which is how a fork changes a field in mid-battle.
#pragma once

#include "core/sim/run.h"

namespace muster {

/// Gives `run` the state of `other`, with the shared settings of its own scenario. Returns false, and changes
/// nothing, if the two scenarios do not make the same agents at birth.
template <Number Real>
bool takeOverRun(Run<Real>& run, const Run<Real>& other);

} // namespace muster
