// Creatures move in any direction, and turn to face it.
#pragma once

#include "core/movement/models/traction.h"

namespace muster {

/// Friction acts across the way that it is steered, so a deliberate dodge is not taken for a slide.
template <Number Real>
Vec2<Real> frictionAxis(const Mover<Real>& mover, Vec2<Real> solved) {
    const Real speed = length(solved);
    if (speed > Real(0.01)) {
        return solved / speed;
    }
    return mover.speed > 0 ? mover.direction : mover.pose->heading;
}

template <Number Real>
Vec2<Real> driveCreature(const Mover<Real>& mover, Vec2<Real> solved, Real timeStep) {
    const Vec2<Real> across = leftOf(frictionAxis(mover, solved));
    const Vec2<Real> gripped = mover.velocity - across * (dot(mover.velocity, across) * mover.settings->grip);
    return approachVelocity(gripped, solved, *mover.settings, timeStep);
}

template <Number Real>
Vec2<Real> turnCreature(const Mover<Real>& mover) {
    const Vec2<Real> heading = mover.pose->heading;
    if (mover.speed == 0 && mover.focus && mover.focus->facing != Vec2x{}) {
        return turnToward(heading, as<Real>(mover.focus->facing), mover.settings->turnLimit);
    }
    const Real speed = length(mover.velocity);
    // A jostle says nothing of where it is going, so the slower it moves, the more it faces its path.
    const Real shortfall = mover.speed > 0 ? max(mover.topSpeed * Real(0.5) - speed, 0) * 4 : 0;
    Vec2<Real> wanted = mover.direction;
    if (mover.settings->facing == Facing::Movement && shortfall == 0) {
        wanted = speed > mover.topSpeed * Real(0.25) ? mover.velocity / speed : Vec2<Real>{};
    } else if (mover.settings->facing == Facing::Movement) {
        wanted = unit(mover.velocity + mover.direction * shortfall);
    } else if (mover.speed == 0) {
        return heading;
    }
    return wanted == Vec2<Real>{} ? heading : turnToward(heading, wanted, mover.settings->turnLimit);
}

} // namespace muster
