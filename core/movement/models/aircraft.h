// Aircraft fly along their body and turn no tighter than their turn radius. They can hover, and slip sideways
// to dodge.
#pragma once

#include "core/movement/models/traction.h"

namespace muster {

/// Turning toward a goal inside the turning circle would orbit it for ever, so the aircraft flies straight on
/// until the goal has come outside.
template <Number Real>
bool goalInsideTurn(const Mover<Real>& mover) {
    const Real radius = mover.settings->turnRadius;
    if (!mover.endInSight || mover.distanceLeft > radius * 2) {
        return false;
    }
    const Vec2<Real> end = seenFrom(mover.pose->heading, mover.direction) * mover.distanceLeft;
    return distanceFromTurnCentre(end, radius) < radius - mover.acceptanceRadius * Real(0.5);
}

/// Among others at the goal there is no room for another circuit, so it hovers in sideways, slowly.
template <Number Real>
bool taxis(const Mover<Real>& mover, const Guidance<Real>& guidance) {
    const Real approach = mover.settings->turnRadius * 2 + as<Real>(mover.goalState->crowdRadius);
    return guidance.crowded && mover.hasGoal() && mover.distanceLeft < approach;
}

template <Number Real, typename Probe>
Vec2<Real> flyAircraft(Mover<Real>& mover, const Guidance<Real>& guidance, Real timeStep, Probe& probe) {
    const MoveSettings<Real>& settings = *mover.settings;
    const Vec2<Real> heading = mover.pose->heading;
    const Real speed = length(guidance.wanted);
    const bool taxiing = taxis(mover, guidance);
    if (speed > Real(0.01)) {
        const bool makingRoom = !taxiing && goalInsideTurn(mover);
        const Real lookAhead =
            min(mover.input ? settings.turnRadius : mover.distanceLeft, max(speed * Real(0.25), 0.5));
        mover.curvature = makingRoom ? 0
                                     : pursuitCurvature(seenFrom(heading, guidance.wanted / speed), lookAhead,
                                                        settings.turnRadius);
        probe.note([&](MoveRecord& record) { record.yaw.makingRoom = makingRoom; });
    }
    // In flight it takes its wish along its nose, and the solver's dodge as it is.
    const Real taxiSpeed =
        mover.topSpeed * lerp(Real(0.35), 1, saturate(dot(unit(guidance.solved), heading) * 5 - 4));
    const Vec2<Real> target =
        taxiing ? limitLength(guidance.solved, taxiSpeed)
                : limitLength(heading * speed + (guidance.solved - guidance.wanted), mover.topSpeed);
    const Vec2<Real> across = leftOf(heading);
    const Vec2<Real> gripped =
        mover.velocity - across * (dot(mover.velocity - target, across) * settings.grip);
    return approachVelocity(gripped, target, settings, timeStep);
}

/// It turns by the distance that it meant to fly, so that it can still turn away from what blocks it.
template <Number Real>
Vec2<Real> turnAircraft(Mover<Real>& mover, Real timeStep) {
    const Vec2<Real> heading = mover.pose->heading;
    const Real flown =
        max(dot(mover.velocity, heading), mover.speed * mover.crowd->jam * mover.crowd->jam) * timeStep;
    if (flown * mover.curvature == 0) {
        return heading;
    }
    const Vec2<Real> wanted = unit(rotated(heading, directionAt(clamp(flown * mover.curvature, -1, 1))));
    const Vec2<Real> turned = turnToward(heading, wanted, mover.settings->turnLimit);
    mover.velocity = rotated(mover.velocity, seenFrom(heading, turned));
    return turned;
}

} // namespace muster
