// The scalar edge of section 2: asks the navigator where each route leads.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"

namespace muster {

/// For the agents that follow a route and have no reason to halt.
template <Number Real>
void followRoutes(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record);

} // namespace muster
