// The fields of an archetype that say what it does of its own accord.
#pragma once

#include "core/scenario/field_types.h"

namespace muster {

struct Perception {
    std::optional<double> radius;
    double fieldOfView = 360;
    bool lineOfSight = true;
    double interval = 0.5;
    bool picksTargets = true;

    bool operator==(const Perception&) const = default;

    static void describe(auto& field) {
        field(&Perception::radius, "radius", Unit::Metres, {0, 2500},
              "How far it sees an enemy. Left out: 10 m, or 2 m more than its attack's range.");
        field(&Perception::fieldOfView, "fieldOfView", Unit::Degrees, {1, 360},
              "The whole angle that it sees. It notices who strikes it from any side.");
        field(&Perception::lineOfSight, "lineOfSight",
              "Whether walls, gates and the ground hide an enemy. They stop its blows either way.");
        field(&Perception::interval, "interval", Unit::Seconds, {0, 60}, "Time between two looks.");
        field(&Perception::picksTargets, "picksTargets",
              "Whether it chooses targets for itself. If not, it fights only those that it is given.");
    }
};

enum class CombatStance : std::uint8_t { Aggressive, Defensive, HoldFire };

constexpr std::string_view enumName(CombatStance stance) {
    switch (stance) {
    case CombatStance::Aggressive:
        return "aggressive";
    case CombatStance::Defensive:
        return "defensive";
    case CombatStance::HoldFire:
        return "holdFire";
    }
    return {};
}

struct Chase {
    double speedMultiplier = 1;
    std::optional<double> acceptanceRadius;
    double spreadOut = 0.5;
    CombatStance stance = CombatStance::Aggressive;

    bool operator==(const Chase&) const = default;

    static void describe(auto& field) {
        field(&Chase::speedMultiplier, "speedMultiplier", Unit::None, {0, 4},
              "Multiplies its speed toward an enemy that it sees.");
        field(&Chase::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0, 2000},
              "Between blows it closes to this gap. Left out, and at most: 0.8 of its attack's range.");
        field(&Chase::spreadOut, "spreadOut", Unit::Metres, {0, 20},
              "An enemy counts as this much further away for each one that is already after it.");
        field(&Chase::stance, "stance",
              "A defensive one goes only a few steps to meet an enemy. One that holds fire fights only by "
              "order.");
    }
};

struct Reinforce {
    double radius = 50;
    double speedMultiplier = 1;
    double acceptanceRadius = 1;

    bool operator==(const Reinforce&) const = default;

    static void describe(auto& field) {
        field(&Reinforce::radius, "radius", Unit::Metres, {0, 500},
              "With no enemy in view, it makes for one this near that has fought lately. 0 is never.");
        field(&Reinforce::speedMultiplier, "speedMultiplier", Unit::None, {0, 4},
              "Multiplies its speed on the way there.");
        field(&Reinforce::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0.05, 100},
              "This near that enemy, it is there.");
    }
};

struct Patrol {
    Interval distance{5, 10};
    double wait = 2;
    double speedMultiplier = 0.5;
    double acceptanceRadius = 0.5;

    bool operator==(const Patrol&) const = default;

    static void describe(auto& field) {
        field(&Patrol::distance, "distance", Unit::Metres, {0, 1000},
              "With no order, it walks to random points this far from its post.");
        field(&Patrol::wait, "wait", Unit::Seconds, {0, 3600}, "How long it stands at each.");
        field(&Patrol::speedMultiplier, "speedMultiplier", Unit::None, {0, 4},
              "Multiplies its speed on any patrol.");
        field(&Patrol::acceptanceRadius, "acceptanceRadius", Unit::Metres, {0.05, 100},
              "This near a point, it is there.");
    }
};

struct Sleep {
    double wakeRadius = 3;
    double after = 10;

    bool operator==(const Sleep&) const = default;

    static void describe(auto& field) {
        field(&Sleep::wakeRadius, "wakeRadius", Unit::Metres, {0, 2500},
              "An enemy this near wakes it. So do a blow and an order.");
        field(&Sleep::after, "after", Unit::Seconds, {0, 3600},
              "It falls asleep again after this long with nothing to do.");
    }
};

struct Appear {
    double duration = 1;

    bool operator==(const Appear&) const = default;

    static void describe(auto& field) {
        field(&Appear::duration, "duration", Unit::Seconds, {0, 600},
              "For this long after it spawns, it neither moves nor fights, but can be hit.");
    }
};

} // namespace muster
