// The geometry of a body that turns only by going forward. A `local` point has x ahead and y to the left.
#pragma once

#include "core/math/trig.h"

namespace muster {

/// A point's distance from the centre of the turning circle on its side.
template <Number Real>
Real distanceFromTurnCentre(Vec2<Real> local, Real turnRadius) {
    return hypotenuse(local.x, abs(local.y) - turnRadius);
}

/// `magnitude` with the sign of `side`. Dead ahead or behind counts as left.
template <Number Real>
Real towardSide(Real side, Same<Real> magnitude) {
    return side < 0 ? -magnitude : magnitude;
}

/// The curvature of the arc that ends `lookAhead` away in the unit direction `local`, and the tightest when
/// that is behind.
template <Number Real>
Real pursuitCurvature(Vec2<Real> local, Real lookAhead, Real turnRadius) {
    // Metres. It keeps the division safe at the goal.
    constexpr auto shortestLookAhead = Real(0.05);
    const Real tightest = 1 / turnRadius;
    return local.x < 0 ? towardSide(local.y, tightest)
                       : clamp(local.y * 2 / max(lookAhead, shortestLookAhead), -tightest, tightest);
}

/// The turn, as a unit vector, from going `distance` along an arc. It is at most a radian in a tick.
template <Number Real>
Vec2<Real> turnAlongArc(Real distance, Real curvature) {
    return directionAt(clamp(distance * curvature, -1, 1));
}

} // namespace muster
