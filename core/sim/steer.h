// The intents that a game's own AI gives. They are written as a behaviour's are, so the move treats them
// alike.
#pragma once

#include "core/sim/run.h"

namespace muster {

template <Number Real>
void steerAgents(Run<Real>& run, const SteerCommand& command);

/// `target` may be one that is gone, which ends its fight.
template <Number Real>
void assignTarget(Run<Real>& run, ecs::Entity entity, AgentId target);

} // namespace muster
