// Vehicles roll along their body, and turn only by rolling. They pick the gear that is forecast to be
// quicker, and make a three-point turn for a goal inside their turning circle or a way that is blocked.
#pragma once

#include "core/movement/block.h"

namespace muster {

/// How far a vehicle's nose and tail reach past its radius.
template <Number Real>
Real overhangOf(const Agent<Real>& agent) {
    return agent.collider->radius * max(agent.settings->shape.lengthScale - 1, 0);
}

/// How far ahead a driver aims. Nearer, it weaves; further, it cuts corners.
template <Number Real>
Real lookAheadOf(Real turnRadius, Vec2<Real> velocity) {
    constexpr auto turnRadii = Real(0.4);
    constexpr auto seconds = Real(0.35);
    return max(turnRadius * turnRadii, length(velocity) * seconds);
}

/// Chooses each vehicle's gear, curvature and new velocity.
template <Number Real>
void driveVehicles(Block<Real>& block, Real timeStep, MoveRecord* record);

/// Turns each vehicle by the distance that it really rolled, and its velocity with it.
template <Number Real>
void turnVehicles(Block<Real>& block, Real timeStep);

} // namespace muster
