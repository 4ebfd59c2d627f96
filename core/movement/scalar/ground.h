// The scalar edge of section 11: gives each step its height, along the ground, falling or hovering.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"

namespace muster {

template <Number Real>
void takeSteps(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record);

} // namespace muster
