// Section 4, Speed: the base speed times everything that changes it.
#pragma once

#include "core/math/trig.h"
#include "core/movement/sections/move_state.h"

namespace muster {

template <Number Real>
Real angleFactor(const Mover<Real>& mover) {
    const SpeedMap<Real>& map = mover.settings->angleMap;
    if (mover.settings->model != MoveModel::Creature) {
        return 1;
    }
    if (map.flat()) {
        return map.first;
    }
    return lerp(map.first, map.last,
                map.progress(abs(angleOf(seenFrom(mover.pose->heading, mover.direction)))));
}

/// Quadratic, so that the change sets in gently at the far end.
template <Number Real>
Real distanceFactor(const SpeedMap<Real>& map, Real distance) {
    const Real nearness = map.flat() ? 0 : 1 - map.progress(distance);
    return lerp(map.last, map.first, nearness * nearness);
}

/// Speeds are level, so on a slope they shrink to keep the speed along the ground the same.
template <Number Real>
Real slopeFactor(Vec2<Real> grade, Vec2<Real> direction) {
    const Real rise = dot(grade, direction);
    return rise == 0 ? 1 : 1 / hypotenuse(Real(1), rise);
}

template <Number Real, typename Probe>
void chooseSpeed(Mover<Real>& mover, const Physics<Real>& physics, Probe& probe) {
    const MoveSettings<Real>& settings = *mover.settings;
    const Real intended = mover.hasGoal() ? mover.intent->speedFactor : 1;
    const Real throttle = mover.maneuver ? as<Real>(mover.maneuver->throttle) : 1;
    const Real slow = mover.slowed ? lerp(mover.slowed->factor, 1, settings.slowImmunity) : 1;
    const Real angle = angleFactor(mover);
    const Real distance = mover.hasGoal() ? distanceFactor(settings.distanceMap, mover.distanceLeft) : 1;
    const Real slope =
        slopeFactor(mover.motion->grade, mover.input ? unit(mover.input->pending) : mover.direction);

    const Real paced = min(settings.speed * intended * slow, speedLimit);
    const Real cruise = min(paced * throttle * angle * distance * slope, speedLimit);
    // Pushes are limited by the top speed, so one that stands its ground is not shoved off its target.
    mover.topSpeed = mover.standsGround() ? 0 : max(paced * slope, cruise);

    const Real brakingDistance = cruise * (cruise / (settings.deceleration * 2));
    const bool goes = mover.halt == Halt::None && mover.motion->state != MoveState::Arrived && !waits(mover);
    const bool braking = goes && mover.distanceLeft < brakingDistance;
    if (mover.input) {
        mover.speed = cruise;
    } else if (goes) {
        mover.speed = braking ? cruise * sqrt(mover.distanceLeft / brakingDistance) : cruise;
        if (mover.speed * physics.timeStep > mover.distanceLeft) {
            mover.speed = mover.distanceLeft * physics.tickRate;
        }
    }
    probe.note([&](MoveRecord& record) {
        record.speed = {shown(settings.speed),
                        shown(intended * throttle),
                        shown(slow),
                        shown(angle),
                        shown(distance),
                        shown(slope),
                        shown(brakingDistance),
                        braking,
                        shown(mover.speed)};
    });
}

} // namespace muster
