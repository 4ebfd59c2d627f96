// Lets every brain decide, and hands its intent to the move.
#pragma once

#include "core/behavior/decision.h"

namespace muster {

/// Thinks for the brains that are due. Runs on the threads of the caller's arena. The results come back in
/// the order of the agents' chunks.
template <Number Real>
DecisionOutput thinkAll(const BattleContext& battle);

} // namespace muster
