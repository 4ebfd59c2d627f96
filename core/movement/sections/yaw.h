// Section 10, Yaw: the movement model. It acts twice: it limits the solver's velocity before section 8
// corrects the step, and it turns the body afterwards, by the step that was really taken.
#pragma once

#include "core/movement/models/aircraft.h"
#include "core/movement/models/creature.h"
#include "core/movement/models/vehicle.h"

namespace muster {

template <Number Real, typename Probe>
void limitVelocity(Mover<Real>& mover, const Guidance<Real>& guidance, Real timeStep, Probe& probe) {
    if (mover.thrown()) {
        mover.velocity = coast(mover, timeStep);
    } else if (mover.wheels) {
        mover.velocity = driveVehicle(mover, guidance, timeStep, probe);
    } else if (mover.wings) {
        mover.velocity = flyAircraft(mover, guidance, timeStep, probe);
    } else {
        mover.velocity = driveCreature(mover, guidance.solved, mover.elapsed(timeStep));
    }
    probe.note([&](MoveRecord& record) { record.yaw.velocity = shown(mover.velocity); });
}

/// A mover's velocity becomes that of its corrected step. One that stands is only displaced, or a crowd would
/// never be still; and so is a vehicle, sideways, or it would skate along whatever it leans on.
template <Number Real>
void adoptStep(Mover<Real>& mover, Vec2<Real> step, const Physics<Real>& physics) {
    if ((mover.speed == 0 && !mover.thrown()) || step == mover.velocity * physics.timeStep) {
        return;
    }
    const Vec2<Real> stepped =
        limitLength(step * physics.tickRate, max(length(mover.velocity), mover.topSpeed * Real(1.25)));
    const Vec2<Real> heading = mover.pose->heading;
    const bool rolls = mover.wheels && !mover.thrown();
    mover.velocity = rolls ? mover.velocity + heading * dot(stepped - mover.velocity, heading) : stepped;
}

template <Number Real, typename Probe>
void turnBody(Mover<Real>& mover, Vec2<Real> step, Real timeStep, Probe& probe) {
    Vec2<Real>& heading = mover.pose->heading;
    probe.note([&](MoveRecord& record) { record.yaw.headingBefore = shown(heading); });
    if (mover.thrown()) {
        // It has no grip to turn with.
    } else if (mover.wheels) {
        heading = turnVehicle(mover, step, timeStep);
    } else {
        heading = mover.wings ? turnAircraft(mover, timeStep) : turnCreature(mover);
    }
    probe.note([&](MoveRecord& record) {
        record.yaw.heading = shown(heading);
        if (mover.wheels) {
            record.yaw.steeringAngle = shown(mover.wheels->steeringAngle);
            record.yaw.gear = mover.wheels->gear;
            record.yaw.makingRoom = mover.wheels->makingRoom || mover.wheels->shuntTime > 0;
        }
    });
}

} // namespace muster
