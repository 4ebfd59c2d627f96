// Section 10, Yaw: the movement model. It acts twice: it limits the solver's velocity before section 8
// corrects the step, and it turns the body afterwards, by the step that was really taken. Both times the
// lanes go first, for those on foot, and the functions here take the rest one by one.
#pragma once

#include "core/movement/block.h"
#include "core/movement/models/aircraft.h"
#include "core/movement/models/vehicle.h"

namespace muster {

template <Number Real, typename Probe>
void limitVelocity(Mover<Real>& mover, Block<Real>& block, int lane, Real timeStep, Probe& probe) {
    if (const Locomotion locomotion = block.locomotionOf(lane); locomotion != Locomotion::Feet) {
        const Guidance<Real> guidance{block.wanted[lane], block.solved[lane],
                                      block.found(lane, CrowdFinding::Crowded)};
        Vec2<Real> velocity;
        if (locomotion == Locomotion::Thrown) {
            velocity = coast(mover, timeStep);
        } else if (locomotion == Locomotion::Wheels) {
            velocity = driveVehicle(mover, guidance, timeStep, probe);
        } else {
            velocity = flyAircraft(mover, guidance, timeStep, probe);
        }
        block.newVelocity.set(lane, velocity);
        block.step.set(lane, velocity * timeStep);
    }
    probe.note([&](MoveRecord& record) { record.yaw.velocity = shown(block.newVelocity[lane]); });
}

/// One that is thrown has no grip to turn with.
template <Number Real, typename Probe>
void turnBody(Mover<Real>& mover, Block<Real>& block, int lane, Real timeStep, Probe& probe) {
    probe.note([&](MoveRecord& record) { record.yaw.headingBefore = shown(mover.pose->heading); });
    if (block.locomotionOf(lane) == Locomotion::Wheels) {
        block.heading.set(lane, turnVehicle(mover, block.step[lane], timeStep));
        block.newVelocity.set(lane, mover.velocity);
    } else if (block.locomotionOf(lane) == Locomotion::Hover) {
        block.heading.set(lane, turnAircraft(mover, timeStep));
        block.newVelocity.set(lane, mover.velocity);
    }
    probe.note([&](MoveRecord& record) {
        record.yaw.heading = shown(block.heading[lane]);
        if (mover.wheels) {
            record.yaw.steeringAngle = shown(mover.wheels->steeringAngle);
            record.yaw.gear = mover.wheels->gear;
            record.yaw.makingRoom = mover.wheels->makingRoom || mover.wheels->shuntTime > 0;
        }
    });
}

} // namespace muster
