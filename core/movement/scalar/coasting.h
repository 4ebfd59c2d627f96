// Coasting: at a low logic level an agent makes a full move only now and then, and keeps its velocity between
// them. It still takes a step in every tick, and it coasts only as far as its last full move found the way
// clear, so it does not tunnel.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"

namespace muster {

/// Says who coasts through this tick in place of a full move. Call it before the snapshot is taken.
template <Number Real>
void chooseCoasters(ecs::Registry& registry, Tick now);

/// Moves those, on the threads of the caller's arena.
template <Number Real>
void coastAgents(ecs::Registry& registry, const MoveContext<Real>& context);

/// Fixes the tick of each agent's next full move, from the step that it is about to take.
template <Number Real>
void planCoasts(const Block<Real>& block, const MoveContext<Real>& context);

/// One tick of coasting. A wall or a ledge that the agent meets calls for a full move in the next.
template <Number Real>
void coastOn(const Agent<Real>& agent, const MoveContext<Real>& context);

} // namespace muster
