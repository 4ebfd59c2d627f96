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
    const auto forecast = [&](Vec2<Real> local, Real pace, bool changesGear) {
        return min(turnAndRun(local, settings.turnRadius) / (speed * pace), longestWait) +
               (changesGear ? gearChange : 0);
    };
    const Real forward = forecast(target, 1, rolling < Real(-0.1));
    const Real reverse = forecast({-target.x, target.y}, settings.reverseSpeed, rolling > Real(0.1));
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
    if (wheels.shuntTime > 0) {
        return {wheels.gear, (wheels.shuntsLeft ? -1 : Real(1)) / radius, Real(0.7)};
    }
    if (wheels.makingRoom) {
        return {command.x < 0 ? Gear::Forward : Gear::Reverse, towardSide(command.y, -1 / radius), Real(0.7)};
    }
    // Off its path it only dodges, which is not worth turning round for.
    const Real distance = onPath ? min(mover.distanceLeft, radius * 20) : radius * Real(2.1);
    Gear gear = command.x < 0 ? Gear::Reverse : Gear::Forward;
    if (onPath) {
        gear = quickerGear(mover, command * (mover.endInSight ? distance : max(distance, radius * 2)), probe);
    }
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

/// It brakes for a bend, to a speed at which the wheels reach full lock before it has run wide.
template <Number Real>
Real speedIntoBend(const Mover<Real>& mover, Real timeStep) {
    const MoveSettings<Real>& settings = *mover.settings;
    const Real locksPerSecond = min(settings.steeringStep / settings.steeringAngle, 1) / timeStep;
    const Real atBend = min(min(settings.turnRadius, 10) * Real(0.2) * locksPerSecond, speedLimit) /
                        max(mover.bendSharpness, Real(0.1));
    const Real room = max(mover.toBend - settings.turnRadius * Real(0.5), 0);
    return hypotenuse(atBend, sqrt(settings.deceleration * 2) * sqrt(room));
}

template <Number Real, typename Probe>
Vec2<Real> driveVehicle(Mover<Real>& mover, const Guidance<Real>& guidance, Real timeStep, Probe& probe) {
    const Vec2<Real> solved = guidance.solved;
    const MoveSettings<Real>& settings = *mover.settings;
    Wheels<Real>& wheels = *mover.wheels;
    const Vec2<Real> heading = mover.pose->heading;
    const Vec2<Real> rolling = seenFrom(heading, mover.velocity);
    const Real commanded = length(solved);

    // One that stands only rolls along with a nudge.
    Real target = dot(solved, heading);
    if (mover.speed > 0) {
        const Vec2<Real> command = commanded > mover.speed * Real(0.2)
                                       ? solved / commanded
                                       : unit(solved + guidance.wanted * Real(0.25));
        const bool onPath = !mover.input && dot(command, mover.direction) > Real(0.3);
        const Manoeuvre<Real> manoeuvre = planManoeuvre(mover, seenFrom(heading, command), onPath, probe);
        // Shuttling to and fro is another way of being stuck.
        wheels.stuckFor += std::exchange(wheels.gear, manoeuvre.gear) == manoeuvre.gear ? 0 : Real(0.2);
        mover.curvature = steerWheels(wheels, manoeuvre.curvature, settings);
        // It slows while the wheels are still turning, or it would run wide.
        const Real aligned =
            max(1 - abs(manoeuvre.curvature - mover.curvature) * settings.turnRadius * Real(0.5), Real(0.2));
        const Real speed = min((wheels.shuntTime > 0 ? mover.speed : commanded) * manoeuvre.pace * aligned,
                               speedIntoBend(mover, timeStep));
        target = wheels.gear == Gear::Forward ? speed : -min(speed, mover.topSpeed * settings.reverseSpeed);
    } else {
        mover.curvature = rolling.x == 0 ? 0 : steerWheels(wheels, Real(0), settings);
    }
    const Vec2<Real> local{approachSpeed(rolling.x, target, settings, timeStep),
                           decayed(rolling.y, settings.grip)};
    return rotated(local, heading);
}

/// Backs off far enough to swing its nose to where it wants to go, or to the right of what is dead ahead. The
/// random length keeps two from doing so in step for ever.
template <Number Real>
void startShunt(const Mover<Real>& mover, Vec2<Real> wanted) {
    Wheels<Real>& wheels = *mover.wheels;
    const MoveSettings<Real>& settings = *mover.settings;
    wheels.gear = wanted.x > Real(-0.5) ? Gear::Reverse : opposite(wheels.gear);
    wheels.shuntsLeft = wanted.y > Real(0.2);
    const Real turn =
        clamp(abs(angleOf(wanted)), 0.5, 1) * mover.identity->random.between(Real(0.6), Real(1.1));
    wheels.shuntTime =
        Real(0.3) + turn * settings.turnRadius / max(mover.topSpeed * settings.reverseSpeed, 0.25);
}

/// It backs off soon when it is stuck at an angle to its way, and only after a while when it may just be
/// queueing.
template <Number Real>
void noticeStuck(const Mover<Real>& mover, Vec2<Real> step, Real timeStep) {
    Wheels<Real>& wheels = *mover.wheels;
    if (mover.crowd->wantedSpeed == 0) {
        wheels.stuckFor = wheels.shuntTime = 0;
        return;
    }
    const Vec2<Real> moved = seenFrom(mover.pose->heading, step);
    const Vec2<Real> wanted = seenFrom(mover.pose->heading, mover.crowd->wantedDirection);
    const bool stuck = abs(moved.x) < max(mover.speed * timeStep * Real(0.1), abs(moved.y));
    const bool askew = wanted.x * signOf<Real>(wheels.gear) < Real(0.9);
    wheels.stuckFor = stuck ? wheels.stuckFor + timeStep : max(wheels.stuckFor - timeStep * Real(0.25), 0);
    wheels.shuntTime = max(wheels.shuntTime - timeStep, 0);
    if (wheels.stuckFor > (askew ? Real(0.7) : 2)) {
        wheels.stuckFor = 0;
        if (std::exchange(wheels.shuntTime, Real{}) == 0) {
            startShunt(mover, wanted);
        }
    }
}

/// The body turns by the distance that it really rolled, and its velocity turns with it.
template <Number Real>
Vec2<Real> turnVehicle(Mover<Real>& mover, Vec2<Real> step, Real timeStep) {
    const Real rolled = dot(step, mover.pose->heading);
    noticeStuck(mover, step, timeStep);
    if (rolled * mover.curvature == 0) {
        return mover.pose->heading;
    }
    const Vec2<Real> turn = directionAt(clamp(rolled * mover.curvature, -1, 1));
    mover.velocity = rotated(mover.velocity, turn);
    return unit(rotated(mover.pose->heading, turn));
}

} // namespace muster
