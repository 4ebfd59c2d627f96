// Lets every mind decide, and hands its intent to the move.
#pragma once

#include "core/behavior/decision.h"

namespace muster {

/// Runs on the threads of the caller's arena. The deeds come back in the order of the agents' chunks.
template <Number Real>
DecisionOutput letAllThink(const BattleContext& field);

} // namespace muster
