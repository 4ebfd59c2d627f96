// How the velocity of a vehicle, an aircraft or a thrown body answers a command.
#pragma once

#include "core/math/trig.h"
#include "core/movement/mover.h"

namespace muster {

/// What section 7 hands to the movement model.
template <Number Real>
struct Guidance {
    /// The velocity that the traffic rules asked for, and what the solver made of it.
    Vec2<Real> wanted;
    Vec2<Real> solved;
    bool crowded = false;
};

/// `value` less `share` of it, and zero once it is too small to matter.
template <Number Real>
Real decayed(Real value, Real share) {
    return abs(value) < Real(0.005) ? 0 : value - value * share;
}

/// Straight toward `target`, at the acceleration if that is faster and at the deceleration if not.
template <Number Real>
Vec2<Real> approachVelocity(Vec2<Real> velocity, Vec2<Real> target, const MoveSettings<Real>& settings,
                            Real timeStep) {
    const bool faster = dot(target - velocity, (target + velocity) * Real(0.25)) > 0;
    const Real limit = (faster ? settings.acceleration : settings.deceleration) * timeStep;
    const Real needed = length(target - velocity);
    return needed > limit ? velocity + (target - velocity) * (limit / needed) : target;
}

/// The same along one axis.
template <Number Real>
Real approachSpeed(Real speed, Real target, const MoveSettings<Real>& settings, Real timeStep) {
    const bool faster = speed >= 0 ? target > speed : target < speed;
    return approach(speed, target, (faster ? settings.acceleration : settings.deceleration) * timeStep);
}

/// In the air only a player steers, and only up to its top speed. On the ground a launched agent slides to a
/// halt.
template <Number Real>
Vec2<Real> coast(const Mover<Real>& mover, Real timeStep) {
    const MoveSettings<Real>& settings = *mover.settings;
    if (mover.motion->support != Support::Falling) {
        return approachVelocity(mover.velocity, {}, settings, timeStep);
    }
    if (mover.speed == 0) {
        return mover.velocity;
    }
    const Real push = settings.acceleration * timeStep * (mover.speed / mover.topSpeed);
    return limitLength(mover.velocity + mover.direction * push, max(length(mover.velocity), mover.topSpeed));
}

/// A point's distance from the centre of the turning circle on its side. `local` is x ahead and y to the
/// left.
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
    const Real tightest = 1 / turnRadius;
    return local.x < 0 ? towardSide(local.y, tightest)
                       : clamp(local.y * 2 / max(lookAhead, Real(0.05)), -tightest, tightest);
}

} // namespace muster
