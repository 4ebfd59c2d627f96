// An archetype's fields as a tick wants them: in the run's number type, with angles in radians and rates as
// shares of a tick. Agents share them as one fragment.
#pragma once

#include "core/agents/states.h"
#include "core/agents/traffic_rule.h"
#include "core/scenario/scenario.h"

namespace muster {

/// A multiplier that goes from `first` to `last` as its input goes from `from` to `to`.
template <Number Real>
struct SpeedMap {
    Real from{};
    Real to{};
    Real first{};
    Real last{};

    bool operator==(const SpeedMap&) const = default;
};

/// It divides first, since the square of a speed may not fit a Fixed.
template <Number Real>
Real brakingDistanceFrom(Real speed, Real deceleration) {
    return speed * (speed / (deceleration * 2));
}

/// What sections 7 to 9 read.
template <Number Real>
struct CrowdSettings {
    Solver solver{};
    std::int32_t neighbors = 0;
    Real range{};
    Real horizon{};
    Real contactHorizon{};
    Real slack{};
    Real forceStrength{};
    Real brakingDistance{};

    EnumArray<TrafficRule, Real> ruleStrengths;
    Real maxDrift{};

    std::int32_t iterations = 0;
    Real stiffness{};
    Real softness{};
    Real relief{};
    Real pressureRange{};

    bool operator==(const CrowdSettings&) const = default;
};

/// An agent's shape among other agents, and the avoidance groups that it is in and heeds.
template <Number Real>
struct AvoidanceShape {
    /// The radii of its ellipse, in collider radii.
    Real lengthScale{};
    Real widthScale{};
    /// Added to its radius among agents, but not against walls.
    Real margin{};
    std::int32_t groupBit = 0;
    std::int32_t heededGroups = 0;

    bool elliptical() const { return lengthScale != 1 || widthScale != 1; }
    bool operator==(const AvoidanceShape&) const = default;
};

template <Number Real>
struct MoveSettings {
    static constexpr std::string_view ecsName = "moveSettings";

    MoveModel model{};
    NavigationMode navigation{};
    Facing facing{};
    Tick quickestReaction = 0;
    Tick slowestReaction = 0;
    int wallPlanes = 0;

    Real speed{};
    Real acceleration{};
    Real deceleration{};
    Real farReturn{};
    /// The radius of the slimmest archetype that walks.
    Real slimmestRadius{};
    SpeedMap<Real> angleMap;
    SpeedMap<Real> distanceMap;
    Real slowImmunity{};
    Real launchImmunity{};
    Real airControl{};
    Fixed stepHeight;
    Fixed steepestGrade;

    /// The unit vector of the most that it turns in a tick.
    Vec2<Real> turnLimit;
    /// For a creature: a goal that is straight behind it and nearer than this is quicker to back up to. Zero
    /// if it never backs up.
    Real backUpDistance{};
    Real backSpeed{};
    /// The share of a sideways slide that a tick removes.
    Real grip{};
    Real turnRadius{};
    /// Radians: full lock, and the most that the wheels turn in a tick.
    Real steeringAngle{};
    Real steeringStep{};
    /// A share of its top speed.
    Real reverseSpeed{};
    Real climbSpeed{};

    /// The share of the ground's slope that it leans with.
    Real groundTilt{};
    /// The sines of the most that it leans forward and sideways.
    Real lean{};
    Real bank{};
    /// The sideways acceleration at which it banks fully.
    Real bankingAcceleration{};
    /// The share of the way to its wanted tilt that it goes in a tick.
    Real tiltShare{};

    AvoidanceShape<Real> shape;
    CrowdSettings<Real> crowd;

    bool operator==(const MoveSettings&) const = default;
};

/// What is the same for every agent of a run.
template <Number Real>
struct Physics {
    Real timeStep{};
    Real tickRate{};
    Real gravity{};
    Real killHeight{};
    /// The share of the way to its target that a smoothed value goes in a tick. Pressure uses the signal's.
    Real jamShare{};
    Real signalShare{};
    /// From the seed. Ids are compared with these bits flipped, so that no id always has the right of way.
    std::int32_t idShuffle = 0;
};

template <Number Real>
MoveSettings<Real> makeMoveSettings(const Archetype& archetype, const Scenario& scenario);

template <Number Real>
Physics<Real> makePhysics(const SimSettings& sim, double lowestGround);

/// The steepest rise that it walks, for each metre of run.
double steepestGrade(const Move& move);

Tick toTicks(double seconds, int tickRate);

} // namespace muster
