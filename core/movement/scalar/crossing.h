// Crossing a link, which takes the place of an agent's move. It follows the link's course, and nothing pushes
// it off that. Others go round it.
#pragma once

#include "core/agents/snapshot.h"
#include "core/movement/move_context.h"

namespace muster {

/// One tick of it. The agent is on the ground again once it has landed. Like a move, this reads the snapshot
/// and writes only the agent.
template <Number Real>
void crossOn(const Agent<Real>& agent, const Snapshot<Real>& snapshot, const MoveContext<Real>& context);

} // namespace muster
