// Section 10, Yaw: the movement model. It acts twice: it limits the solver's velocity before section 8
// corrects the step, and it turns the body afterwards, by the step that was really taken.
#pragma once

#include "core/movement/models/aircraft.h"
#include "core/movement/models/creature.h"
#include "core/movement/models/vehicle.h"

namespace muster {

/// `wanted` is the velocity that the traffic rules asked for, and `solved` what the solver made of it.
template <Number Real, typename Probe>
void limitVelocity(Mover<Real>& mover, Vec2<Real> wanted, Vec2<Real> solved, Real timeStep, Probe& probe) {
    if (mover.thrown()) {
        mover.velocity = coast(mover, timeStep);
    } else if (mover.wheels) {
        mover.velocity = driveVehicle(mover, wanted, solved, timeStep, probe);
    } else if (mover.wings) {
        mover.velocity = flyAircraft(mover, wanted, solved, timeStep, probe);
    } else {
        mover.velocity = driveCreature(mover, solved, timeStep);
    }
    probe.note([&](MoveRecord& record) { record.yaw.velocity = shown(mover.velocity); });
}

template <Number Real, typename Probe>
void turnBody(Mover<Real>& mover, Vec2<Real> step, Real timeStep, Probe& probe) {
    Vec2<Real>& heading = mover.pose->heading;
    probe.note([&](MoveRecord& record) { record.yaw.headingBefore = shown(heading); });
    if (!mover.thrown()) {
        heading = mover.wheels  ? turnVehicle(mover, step, timeStep)
                  : mover.wings ? turnAircraft(mover, timeStep)
                                : turnCreature(mover);
    }
    probe.note([&](MoveRecord& record) {
        record.yaw.heading = shown(heading);
        if (mover.wheels) {
            record.yaw.steeringAngle = shown(mover.wheels->steeringAngle);
            record.yaw.gear = mover.wheels->gear;
            record.yaw.makingRoom = mover.wheels->makingRoom || mover.wheels->shuntLeft > 0;
        }
    });
}

} // namespace muster
