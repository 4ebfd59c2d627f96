// Vehicles roll along their body, and turn only by rolling. They pick the gear that is forecast to be
// quicker, and make a three-point turn for a goal inside their turning circle or a way that is blocked.
#pragma once

#include "core/movement/block.h"

namespace muster {

/// Chooses each vehicle's gear, curvature and new velocity.
template <Number Real>
void driveVehicles(Block<Real>& block, Real timeStep, MoveRecord* record);

/// Turns each vehicle by the distance that it really rolled, and its velocity with it.
template <Number Real>
void turnVehicles(Block<Real>& block, Real timeStep);

} // namespace muster
