// The fields of an archetype that say how it moves when nobody is in its way.
#pragma once

#include "core/scenario/field_types.h"

namespace muster {

/// No speed passes this, whatever multiplies or launches it, though a shove may add a quarter. Fixed point
/// relies on that.
inline constexpr double speedLimit = 100;

enum class MoveModel : std::uint8_t { Creature, Vehicle, Aircraft };

constexpr std::string_view enumName(MoveModel model) {
    switch (model) {
    case MoveModel::Creature:
        return "creature";
    case MoveModel::Vehicle:
        return "vehicle";
    case MoveModel::Aircraft:
        return "aircraft";
    }
    return {};
}
enum class Facing : std::uint8_t { Movement, Path };

constexpr std::string_view enumName(Facing facing) {
    switch (facing) {
    case Facing::Movement:
        return "movement";
    case Facing::Path:
        return "path";
    }
    return {};
}

struct AngleMap {
    double fromAngle = 0;
    double toAngle = 180;
    double ahead = 1;
    double behind = 1;

    bool operator==(const AngleMap&) const = default;

    static void describe(auto& field) {
        field(&AngleMap::fromAngle, "fromAngle", Unit::Degrees, {0, 180},
              "Up to this angle between facing and path, `ahead` applies.");
        field(&AngleMap::toAngle, "toAngle", Unit::Degrees, {0, 180},
              "From this angle on, `behind` applies.");
        field(&AngleMap::ahead, "ahead", Unit::None, {0, 4}, "Speed multiplier when it faces its path.");
        field(&AngleMap::behind, "behind", Unit::None, {0, 4}, "Speed multiplier when it faces away.");
    }
};

struct DistanceMap {
    double nearDistance = 0;
    double farDistance = 10;
    double nearFactor = 1;
    double farFactor = 1;

    bool operator==(const DistanceMap&) const = default;

    static void describe(auto& field) {
        field(&DistanceMap::nearDistance, "nearDistance", Unit::Metres, {0, 1000},
              "Up to this distance from the goal, `near` applies.");
        field(&DistanceMap::farDistance, "farDistance", Unit::Metres, {0, 1000},
              "From this distance on, `far` applies.");
        field(&DistanceMap::nearFactor, "near", Unit::None, {0, 4}, "Speed multiplier close to the goal.");
        field(&DistanceMap::farFactor, "far", Unit::None, {0, 4}, "Speed multiplier far from the goal.");
    }
};

struct Move {
    MoveModel model = MoveModel::Creature;
    bool enabled = true;
    double speed = 3;
    double acceleration = 20;
    double deceleration = 20;
    double acceptanceRadius = 0.5;
    double stepHeight = 0.5;
    double maxSlope = 45;
    double turnRate = 1000;
    Facing facing = Facing::Movement;
    double backSpeed = 0;
    double grip = 8;
    double airControl = 0.2;
    double slowImmunity = 0;
    double launchImmunity = 0;
    AngleMap angleMap;
    DistanceMap distanceMap;

    bool operator==(const Move&) const = default;

    static void describe(auto& field) {
        field(&Move::model, "model", "How it turns and speeds up.");
        field(&Move::enabled, "enabled", "When off, it never moves and others go round it.");
        field(&Move::speed, "speed", Unit::MetresPerSecond, {0, speedLimit}, "Speed on open, level ground.");
        field(&Move::acceleration, "acceleration", Unit::MetresPerSecondSquared, {0.5, 1000},
              "How quickly it gains speed.");
        field(&Move::deceleration, "deceleration", Unit::MetresPerSecondSquared, {0.5, 1000},
              "How quickly it brakes.");
        field(&Move::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0.05, 100},
              "This near its goal, it has arrived.");
        field(&Move::stepHeight, "stepHeight", Unit::Metres, {0, 5}, "The highest step that it climbs.");
        field(&Move::maxSlope, "maxSlope", Unit::Degrees, {0, 80}, "The steepest slope that it walks.");
        field(&Move::turnRate, "turnRate", Unit::DegreesPerSecond, {1, 3600},
              "How quickly a creature turns. An aircraft turns no faster.");
        field(&Move::facing, "facing",
              "Whether a creature faces, and a vehicle picks its gear by, the way it moves, or its path even "
              "while it dodges.");
        field(&Move::backSpeed, "backSpeed", Unit::None, {0, 1},
              "The share of its speed at which a creature backs up, where that is quicker than turning. 0 is "
              "never.");
        field(&Move::grip, "grip", Unit::PerSecond, {0, 100}, "How quickly a sideways slide dies away.");
        field(&Move::airControl, "airControl", Unit::None, {0, 1},
              "The share of a player's input that acts in the air.");
        field(&Move::slowImmunity, "slowImmunity", Unit::None, {0, 1}, "The share of slows that it ignores.");
        field(&Move::launchImmunity, "launchImmunity", Unit::None, {0, 1},
              "The share of knockback that it ignores.");
        field(&Move::angleMap, "angleMap", "A creature's speed, by how far it faces from its path.");
        field(&Move::distanceMap, "distanceMap", "Speed, by the distance left.");
    }
};

struct Returning {
    double speedMultiplier = 1;
    double acceptanceRadius = 0.5;
    double leash = 50;
    double farDistance = 10;

    bool operator==(const Returning&) const = default;

    static void describe(auto& field) {
        field(&Returning::speedMultiplier, "speedMultiplier", Unit::None, {0, 4},
              "Multiplies its speed on the way back.");
        field(&Returning::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0.05, 100},
              "This near its post, it is back.");
        field(&Returning::leash, "leash", Unit::Metres, {0, 16'000},
              "With no order, it follows an enemy no further than this from its post.");
        field(&Returning::farDistance, "farDistance", Unit::Metres, {0, 16'000},
              "With more than this still to go, it outranks other traffic.");
    }
};

struct Idle {
    std::optional<Point> follow;
    double speedMultiplier = 1;
    double acceptanceRadius = 0.5;

    bool operator==(const Idle&) const = default;

    static void describe(auto& field) {
        field(&Idle::follow, "follow", Unit::Metres, coordinateRange,
              "With no order it follows the flow field to this point. Without one it stands.");
        field(&Idle::speedMultiplier, "speedMultiplier", Unit::None, {0, 4},
              "Multiplies its speed while it follows that field.");
        field(&Idle::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0.05, 100},
              "This near that point, it has arrived.");
    }
};

struct Vehicle {
    double turnRadius = 4;
    double steeringAngle = 35;
    double steeringRate = 180;
    double reverseSpeed = 0.5;

    bool operator==(const Vehicle&) const = default;

    static void describe(auto& field) {
        field(&Vehicle::turnRadius, "turnRadius", Unit::Metres, {0.25, 100}, "Its tightest turn.");
        field(&Vehicle::steeringAngle, "steeringAngle", Unit::Degrees, {5, 80},
              "The wheels' angle in that turn.");
        field(&Vehicle::steeringRate, "steeringRate", Unit::DegreesPerSecond, {5, 3600},
              "How quickly the wheels turn.");
        field(&Vehicle::reverseSpeed, "reverseSpeed", Unit::None, {0.05, 1},
              "Speed in reverse, as a share of its speed.");
    }
};

struct Aircraft {
    double turnRadius = 6;
    Interval hoverHeight{2, 4};
    double climbSpeed = 3;
    double separation = 0.5;

    bool operator==(const Aircraft&) const = default;

    static void describe(auto& field) {
        field(&Aircraft::turnRadius, "turnRadius", Unit::Metres, {0.25, 500}, "Its tightest turn.");
        field(&Aircraft::hoverHeight, "hoverHeight", Unit::Metres, {0, 500},
              "Each agent draws its height above the ground from this range.");
        field(&Aircraft::climbSpeed, "climbSpeed", Unit::MetresPerSecond, {0.1, speedLimit},
              "How quickly it climbs and sinks.");
        field(&Aircraft::separation, "separation", Unit::Metres, {0, 20},
              "The air that it keeps between itself and other aircraft.");
    }
};

struct Tilt {
    std::optional<double> ground;
    double lean = 6;
    std::optional<double> bank;
    double rate = 8;

    bool operator==(const Tilt&) const = default;

    static void describe(auto& field) {
        field(&Tilt::ground, "ground", Unit::None, {0, 1},
              "The share of the ground's slope that it takes on. Left out: 1 for vehicles, else 0.");
        field(&Tilt::lean, "lean", Unit::Degrees, {-45, 45},
              "How far it leans forward at full acceleration, and back when braking.");
        field(&Tilt::bank, "bank", Unit::Degrees, {-60, 60},
              "How far it leans into a hard turn. Left out: 35 for aircraft, 0 for vehicles, else 6.");
        field(&Tilt::rate, "rate", Unit::PerSecond, {0.1, 100}, "How quickly its tilt follows.");
    }
};

} // namespace muster
