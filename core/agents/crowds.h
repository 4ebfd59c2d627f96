// Finds the crowds: agents whose goals are too close together for all to stand on theirs.
#pragma once

#include "core/agents/agent.h"

namespace muster {

/// Gives each crowd's agents one goal key, and each the radius that the others would fill. One whose
/// goal moves keeps the key that its behaviour gave it.
template <Number Real>
void measureCrowds(ecs::Registry& registry);

} // namespace muster
