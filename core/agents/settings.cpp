#include "core/agents/settings.h"

#include "core/math/random.h"
#include "core/math/trig.h"

namespace muster {
namespace {

/// Seconds over which jam is smoothed, which is an eighth of the way in a tick at 30 Hz. Shorter, a single
/// bump counts as a jam; longer, the rules for jams act late and linger.
constexpr double jamSeconds = 7.0 / 30;

/// Seconds over which the oncoming signal and pressure are smoothed, 0.3 of the way in a tick at 30 Hz.
/// Shorter, they flicker as neighbours come and go; longer, they travel too slowly through a crowd.
constexpr double signalSeconds = 7.0 / 90;

/// Degrees. A turn is held as a unit vector, which cannot tell left from right at 180.
constexpr double largestTurnInATick = 179;

/// Metres a second squared, the bounds of the sideways acceleration that gives a full bank. They keep it a
/// safe divisor, and within Fixed.
constexpr Interval bankingAccelerations{0.5, 1000};

/// The share of the way to its target that a value with this rate goes in one tick. It never overshoots.
double shareOfTick(double perSecond, int tickRate) {
    return perSecond / (perSecond + tickRate);
}

double sineOfDegrees(double degrees) {
    return directionAtDegrees(degrees).y;
}

/// Degrees. These only set the look: a runner leans a little into a turn, and an aircraft a lot.
double defaultBank(MoveModel model) {
    switch (model) {
    case MoveModel::Creature:
        return 6;
    case MoveModel::Vehicle:
        return 0;
    case MoveModel::Aircraft:
        return 35;
    }
    return 0;
}

double slimmestRadiusBeside(const Archetype& archetype, const Scenario& scenario) {
    double radius = archetype.collider.radius;
    for (const Archetype& other : scenario.archetypes) {
        radius = other.moves() && !other.flies() ? min(radius, other.collider.radius) : radius;
    }
    return radius;
}

/// Where the time that backing up loses equals that of an about-turn.
double backUpDistanceOf(const Move& move) {
    // Metres, which even one that backs up at full speed would rather turn for.
    constexpr double furthest = 20;
    const double aboutTurn =
        move.model == MoveModel::Creature ? 180 / move.turnRate * move.speed * move.backSpeed : 0;
    return aboutTurn > 0 ? aboutTurn / max(1 - move.backSpeed, aboutTurn / furthest) : 0;
}

template <Number Real>
SpeedMap<Real> makeSpeedMap(double from, double to, double first, double last) {
    return {as<Real>(from), as<Real>(to), as<Real>(first), as<Real>(last)};
}

template <Number Real>
AvoidanceShape<Real> makeAvoidanceShape(const Archetype& archetype) {
    const Avoidance& avoidance = archetype.avoidance;
    std::int32_t heeded = (1 << avoidanceGroups) - 1;
    for (const int group : avoidance.ignoreGroups) {
        heeded &= ~(1 << group);
    }
    const bool flies = archetype.move.model == MoveModel::Aircraft;
    return {.lengthScale = as<Real>(avoidance.lengthScale),
            .widthScale = as<Real>(avoidance.widthScale),
            .margin = as<Real>(flies ? archetype.aircraft.separation / 2 : 0),
            .groupBit = 1 << avoidance.group,
            .heededGroups = heeded};
}

/// An agent may close the same depth in each tick, so a crush would flow faster with more ticks. The root is
/// what keeps a gate's flow the same.
double softnessShareAt(int tickRate) {
    constexpr double tunedRate = 30;
    return std::sqrt(min(tunedRate / tickRate, 1));
}

template <Number Real>
CrowdSettings<Real> makeCrowdSettings(const Archetype& archetype, int tickRate) {
    const Move& move = archetype.move;
    const Avoidance& avoidance = archetype.avoidance;
    const double timeStep = 1.0 / tickRate;
    // A vehicle cannot sidestep, so it looks as far ahead as it takes to steer round its own width.
    const double swerve = move.model == MoveModel::Vehicle
                              ? 2 * std::sqrt(archetype.vehicle.turnRadius * archetype.collider.radius)
                              : 0;
    // In metres a second. A slower vehicle's horizon would grow without bound.
    constexpr double slowestSwerve = 1;
    const double horizon = max(avoidance.horizon, swerve / max(move.speed, slowestSwerve));
    // Two that meet head on close at twice their speed.
    const double closedWithinHorizon = 2 * move.speed * horizon;
    EnumArray<TrafficRule, Real> ruleStrengths;
    for (const TrafficRule rule : enumValues<TrafficRule>) {
        ruleStrengths[rule] = as<Real>(strengthOf(rule, archetype));
    }
    return {
        .solver = avoidance.solver,
        .neighbors = avoidance.neighbors,
        .range = as<Real>(clamp(closedWithinHorizon, avoidance.range, Avoidance::longestRange)),
        .horizon = as<Real>(horizon),
        .contactHorizon = as<Real>(max(avoidance.contactHorizon, timeStep)),
        .slack = as<Real>(avoidance.slack),
        .forceStrength = as<Real>(avoidance.forceStrength),
        .brakingDistance = as<Real>(brakingDistanceFrom(move.speed, move.deceleration)),
        .ruleStrengths = ruleStrengths,
        .maxDrift = as<Real>(archetype.traffic.maxDrift),
        .iterations = archetype.collision.iterations,
        .stiffness = as<Real>(archetype.collision.stiffness),
        .softness = as<Real>(archetype.collision.softness * softnessShareAt(tickRate)),
        .relief = as<Real>(archetype.pressure.relief),
        .pressureRange = as<Real>(archetype.pressure.range),
    };
}

} // namespace

template <Number Real>
MoveSettings<Real> makeMoveSettings(const Archetype& archetype, const Scenario& scenario) {
    const int tickRate = scenario.sim.tickRate;
    const Move& move = archetype.move;
    const AngleMap& angles = move.angleMap;
    const DistanceMap& distances = move.distanceMap;
    const bool flies = move.model == MoveModel::Aircraft;
    const double turnRadius = flies ? archetype.aircraft.turnRadius : archetype.vehicle.turnRadius;
    const double hardestTurn =
        move.model == MoveModel::Creature ? move.acceleration : move.speed * move.speed / turnRadius;
    return {
        .model = move.model,
        .navigation = archetype.navigation.mode,
        .facing = move.facing,
        .quickestReaction = toTicks(archetype.navigation.reactionTime.low, tickRate),
        .slowestReaction = toTicks(archetype.navigation.reactionTime.high, tickRate),
        .wallPlanes = archetype.avoidance.walls,
        .speed = as<Real>(move.speed),
        .acceleration = as<Real>(move.acceleration),
        .deceleration = as<Real>(move.deceleration),
        .farReturn = as<Real>(archetype.returning.farDistance),
        .slimmestRadius = as<Real>(slimmestRadiusBeside(archetype, scenario)),
        .angleMap = makeSpeedMap<Real>(toRadians(angles.fromAngle), toRadians(angles.toAngle), angles.ahead,
                                       angles.behind),
        .distanceMap = makeSpeedMap<Real>(distances.nearDistance, distances.farDistance, distances.nearFactor,
                                          distances.farFactor),
        .slowImmunity = as<Real>(move.slowImmunity),
        .launchImmunity = as<Real>(move.launchImmunity),
        .airControl = as<Real>(move.airControl),
        .stepHeight = as<Fixed>(move.stepHeight),
        .steepestGrade = as<Fixed>(steepestGrade(move)),
        .turnLimit = as<Real>(directionAtDegrees(min(move.turnRate / tickRate, largestTurnInATick))),
        .backUpDistance = as<Real>(backUpDistanceOf(move)),
        .backSpeed = as<Real>(move.backSpeed),
        .grip = as<Real>(shareOfTick(move.grip, tickRate)),
        .turnRadius = as<Real>(turnRadius),
        .steeringAngle = as<Real>(toRadians(archetype.vehicle.steeringAngle)),
        .steeringStep = as<Real>(toRadians(archetype.vehicle.steeringRate) / tickRate),
        .reverseSpeed = as<Real>(archetype.vehicle.reverseSpeed),
        .climbSpeed = as<Real>(archetype.aircraft.climbSpeed),
        .groundTilt = as<Real>(archetype.tilt.ground.value_or(move.model == MoveModel::Vehicle ? 1 : 0)),
        .lean = as<Real>(sineOfDegrees(archetype.tilt.lean)),
        .bank = as<Real>(sineOfDegrees(archetype.tilt.bank.value_or(defaultBank(move.model)))),
        .bankingAcceleration =
            as<Real>(clamp(hardestTurn, bankingAccelerations.low, bankingAccelerations.high)),
        .tiltShare = as<Real>(shareOfTick(archetype.tilt.rate, tickRate)),
        .shape = makeAvoidanceShape<Real>(archetype),
        .crowd = makeCrowdSettings<Real>(archetype, tickRate),
    };
}

template <Number Real>
Physics<Real> makePhysics(const SimSettings& sim, double lowestGround) {
    return {.timeStep = as<Real>(1.0 / sim.tickRate),
            .tickRate = as<Real>(sim.tickRate),
            .gravity = as<Real>(sim.gravity),
            .killHeight = as<Real>(lowestGround - sim.killDepth),
            .jamShare = as<Real>(shareOfTick(1 / jamSeconds, sim.tickRate)),
            .signalShare = as<Real>(shareOfTick(1 / signalSeconds, sim.tickRate)),
            .idShuffle = static_cast<std::int32_t>(scramble(sim.seed))};
}

double steepestGrade(const Move& move) {
    return gradeAtDegrees(move.maxSlope);
}

Tick toTicks(double seconds, int tickRate) {
    return static_cast<Tick>(std::llround(seconds * tickRate));
}

template MoveSettings<float> makeMoveSettings(const Archetype&, const Scenario&);
template MoveSettings<Fixed> makeMoveSettings(const Archetype&, const Scenario&);
template Physics<float> makePhysics(const SimSettings&, double);
template Physics<Fixed> makePhysics(const SimSettings&, double);

} // namespace muster
