// Giving an agent its goal.
#pragma once

#include "core/agents/agent.h"

namespace muster {

/// Without a point the agent has no goal, and stands. Call `measureCrowds` before the next move.
template <Number Real>
void setGoal(const Agent<Real>& agent, Behavior behavior, std::optional<Vec3x> point, Tick now);

} // namespace muster
