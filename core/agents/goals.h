// Giving agents their goals, and finding who shares one.
#pragma once

#include "core/agents/agent.h"

namespace muster {

/// Without a point the agent has no goal, and stands. Call `measureCrowds` before the next move.
template <Number Real>
void setGoal(const Agent<Real>& agent, Behavior behavior, std::optional<Vec3x> point, Tick now);

/// Sets every agent's crowd radius from the sizes of the others with its goal.
template <Number Real>
void measureCrowds(ecs::Registry& registry);

} // namespace muster
