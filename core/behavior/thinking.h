// Lets every mind decide, and hands its intent to the move.
#pragma once

#include "core/behavior/thinker.h"

namespace muster {

/// Runs on the threads of the caller's arena. The deeds come back in the order of the agents' chunks.
template <Number Real>
Deeds letAllThink(const Battlefield& field);

} // namespace muster
