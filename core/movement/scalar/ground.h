// The scalar edge of sections 4 and 11: finds the ground under each agent, and gives each step its height,
// along the ground, falling or hovering.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"

namespace muster {

/// The factor by which the ground changes each agent's speed.
template <Number Real>
LaneArray<Real> findGroundSpeeds(const Block<Real>& block, const MoveContext<Real>& context);

/// The name of the ground under the first lane. Empty off the ground, and if no ground changes any speed.
template <Number Real>
std::string groundKindOf(const Block<Real>& block, const MoveContext<Real>& context);

template <Number Real>
void takeSteps(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record);

} // namespace muster
