// Whether an agent has truly got to its goal, or ever can. A move only knows that it has come to rest.
#pragma once

#include "core/movement/move_record.h"
#include "core/sim/run.h"

namespace muster {

/// Neither changes the run. `Simulation` says what they mean.
template <Number Real>
bool cannotReachGoal(Run<Real>& run, AgentId id);
template <Number Real>
bool isAtGoal(Run<Real>& run, AgentId id);

/// The structure or gate between an agent and its goal, if there is one.
template <Number Real>
std::optional<Blocker> findBlocker(Run<Real>& run, ecs::Entity entity);

} // namespace muster
