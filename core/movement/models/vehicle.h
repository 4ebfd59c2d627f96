// Vehicles roll along their body, and turn only by rolling. They pick the gear that is forecast to be
// quicker, and make a three-point turn for a goal inside their turning circle or a way that is blocked.
#pragma once

#include "core/movement/models/traction.h"

namespace muster {

template <Number Real>
Real signOf(Gear gear) {
    return gear == Gear::Forward ? 1 : Real(-1);
}

constexpr Gear opposite(Gear gear) {
    return gear == Gear::Forward ? Gear::Reverse : Gear::Forward;
}

/// The length of the tightest turn toward `local`, and the straight run that follows it.
template <Number Real>
Real turnAndRun(Vec2<Real> local, Real turnRadius) {
    const Real fromCentre = max(distanceFromTurnCentre(local, turnRadius), turnRadius);
    const Real share = turnRadius / fromCentre;
    const Real run = fromCentre * sqrt(1 - share * share);
    const Real bearing = angleOf(Vec2<Real>{turnRadius - abs(local.y), local.x});
    const Real turn = (bearing < 0 ? bearing + pi<Real> * 2 : bearing) - angleOf(Vec2<Real>{turnRadius, run});
    return max(turn, 0) * turnRadius + run;
}

template <Number Real>
struct Manoeuvre {
    Gear gear = Gear::Forward;
    /// Positive turns the wheels to the left.
    Real curvature{};
    /// The share of the commanded speed that suits it.
    Real pace = 1;
};

template <Number Real, typename Probe>
Gear quickerGear(const Mover<Real>& mover, Vec2<Real> target, Probe& probe) {
    // Changing gear costs a stop, which also keeps a close choice from flickering.
    constexpr Real gearChange = 0.5;
    const MoveSettings<Real>& settings = *mover.settings;
    const Real speed = max(mover.topSpeed, 1);
    const Real rolling = dot(mover.velocity, mover.pose->heading);
    const Real forward =
        turnAndRun(target, settings.turnRadius) / speed + (rolling < Real(-0.1) ? gearChange : 0);
    const Real reverse =
        turnAndRun(Vec2<Real>{-target.x, target.y}, settings.turnRadius) / (speed * settings.reverseSpeed) +
        (rolling > Real(0.1) ? gearChange : 0);
    probe.note([&](MoveRecord& record) {
        record.yaw.forwardTime = shown(forward);
        record.yaw.reverseTime = shown(reverse);
    });
    return reverse < forward ? Gear::Reverse : Gear::Forward;
}

/// Whether the route's end lies so far inside the turning circle that no arc reaches it.
template <Number Real>
bool mustMakeRoom(const Mover<Real>& mover) {
    const Real radius = mover.settings->turnRadius;
    if (!mover.endInSight || mover.distanceLeft > radius * 3) {
        return false;
    }
    const Vec2<Real> end = seenFrom(mover.pose->heading, mover.direction) * mover.distanceLeft;
    const Real limit =
        mover.wheels->makingRoom ? radius * Real(1.05) : radius - mover.acceptanceRadius * Real(0.7);
    return distanceFromTurnCentre(end, radius) < limit && abs(end.y) > mover.acceptanceRadius * Real(0.5);
}

/// `command` is the solver's direction, as the vehicle sees it.
template <Number Real, typename Probe>
Manoeuvre<Real> planManoeuvre(const Mover<Real>& mover, Vec2<Real> command, bool onPath, Probe& probe) {
    Wheels<Real>& wheels = *mover.wheels;
    const Real radius = mover.settings->turnRadius;
    wheels.makingRoom = onPath && mustMakeRoom(mover);
    // Rolling away on the opposite lock swings the nearer end round toward the target.
    if (wheels.shuntLeft > 0) {
        return {wheels.gear, towardSide(command.y, -1 / radius), Real(0.7)};
    }
    if (wheels.makingRoom) {
        return {command.x < 0 ? Gear::Forward : Gear::Reverse, towardSide(command.y, -1 / radius), Real(0.7)};
    }
    // Off its path it only dodges, which is not worth turning round for.
    const Real distance = onPath ? min(mover.distanceLeft, radius * 20) : radius * Real(2.1);
    const Gear gear =
        !onPath
            ? (command.x < 0 ? Gear::Reverse : Gear::Forward)
            : quickerGear(mover, command * (mover.endInSight ? distance : max(distance, radius * 2)), probe);
    const Vec2<Real> local{command.x * signOf<Real>(gear), command.y};
    const Real lookAhead = min(distance, max(radius * Real(0.4), length(mover.velocity) * Real(0.35)));
    return {gear, pursuitCurvature(local, lookAhead, radius), max(local.x, Real(0.6))};
}

/// Turns the wheels toward `curvature`, and returns the curvature that they then give.
template <Number Real>
Real steerWheels(Wheels<Real>& wheels, Real curvature, const MoveSettings<Real>& settings) {
    const Vec2<Real> lock = directionAt(settings.steeringAngle);
    const Real wheelbase = settings.turnRadius * (lock.y / lock.x);
    const Real wanted =
        clamp(angleOf(Vec2<Real>{1, curvature * wheelbase}), -settings.steeringAngle, settings.steeringAngle);
    wheels.steeringAngle = approach(wheels.steeringAngle, wanted, settings.steeringStep);
    const Vec2<Real> steered = directionAt(wheels.steeringAngle);
    return steered.y / steered.x / wheelbase;
}

template <Number Real, typename Probe>
Vec2<Real> driveVehicle(Mover<Real>& mover, Vec2<Real> wanted, Vec2<Real> solved, Real timeStep,
                        Probe& probe) {
    const MoveSettings<Real>& settings = *mover.settings;
    Wheels<Real>& wheels = *mover.wheels;
    const Vec2<Real> heading = mover.pose->heading;
    const Vec2<Real> rolling = seenFrom(heading, mover.velocity);
    const Real commanded = length(solved);

    // One that stands only rolls along with a nudge.
    Real target = dot(solved, heading);
    if (mover.speed > 0) {
        const Vec2<Real> command =
            commanded > mover.speed * Real(0.2) ? solved / commanded : unit(solved + wanted * Real(0.25));
        const bool onPath = !mover.input && dot(command, mover.direction) > Real(0.3);
        const Manoeuvre<Real> manoeuvre = planManoeuvre(mover, seenFrom(heading, command), onPath, probe);
        wheels.gear = manoeuvre.gear;
        mover.curvature = steerWheels(wheels, manoeuvre.curvature, settings);
        // It slows while the wheels are still turning, or it would run wide.
        const Real aligned =
            max(1 - abs(manoeuvre.curvature - mover.curvature) * settings.turnRadius * Real(0.5), Real(0.2));
        const Real speed = (wheels.shuntLeft > 0 ? mover.speed : commanded) * manoeuvre.pace * aligned;
        target = wheels.gear == Gear::Forward ? speed : -min(speed, mover.topSpeed * settings.reverseSpeed);
    } else {
        mover.curvature = rolling.x == 0 ? 0 : steerWheels(wheels, Real(0), settings);
    }
    const Vec2<Real> local{approachSpeed(rolling.x, target, settings, timeStep),
                           decayed(rolling.y, settings.grip)};
    return rotated(local, heading);
}

/// Starts backing off when it has been stuck at an angle to its path for a moment.
template <Number Real>
void noticeStuck(const Mover<Real>& mover, Real rolled, Real timeStep) {
    Wheels<Real>& wheels = *mover.wheels;
    const bool askew = abs(cross(mover.pose->heading, mover.crowding->wantedDirection)) > Real(0.3);
    const bool stuck = mover.crowding->wantedSpeed > 0 && abs(rolled) < mover.speed * timeStep * Real(0.08);
    wheels.stuckFor = stuck && (askew || wheels.shuntLeft > 0) ? wheels.stuckFor + timeStep : 0;
    wheels.shuntLeft = mover.speed > 0 ? max(wheels.shuntLeft - timeStep, 0) : 0;
    if (wheels.stuckFor > Real(0.6)) {
        const Real reversing = max(mover.topSpeed * mover.settings->reverseSpeed, 0.25);
        wheels.shuntLeft =
            wheels.shuntLeft > 0 ? 0 : Real(0.3) + mover.settings->turnRadius * Real(0.4) / reversing;
        wheels.gear = opposite(wheels.gear);
        wheels.stuckFor = 0;
    }
}

/// The body turns by the distance that it really rolled, and its velocity turns with it.
template <Number Real>
Vec2<Real> turnVehicle(Mover<Real>& mover, Vec2<Real> step, Real timeStep) {
    const Real rolled = dot(step, mover.pose->heading);
    noticeStuck(mover, rolled, timeStep);
    if (rolled * mover.curvature == 0) {
        return mover.pose->heading;
    }
    const Vec2<Real> turn = directionAt(clamp(rolled * mover.curvature, -1, 1));
    mover.velocity = rotated(mover.velocity, turn);
    return unit(rotated(mover.pose->heading, turn));
}

} // namespace muster
