// Aircraft fly along their body and turn no tighter than their turn radius. They can hover, and slip sideways
// to dodge.
#pragma once

#include "core/movement/block.h"

namespace muster {

/// Chooses each aircraft's curvature, and the velocity that it accelerates toward.
template <Number Real>
void steerAircraft(Block<Real>& block, MoveRecord* record);

/// Turns each aircraft's heading, and its velocity with it.
template <Number Real>
void turnAircraft(Block<Real>& block, Real timeStep);

} // namespace muster
