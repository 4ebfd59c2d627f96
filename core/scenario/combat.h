// The fields of an archetype that say what it can take and what it deals.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/field_types.h"

namespace muster {

struct Health {
    double maximum = 100;
    double armor = 0;
    double dyingTime = 0.5;
    double cover = 0;

    bool operator==(const Health&) const = default;

    static void describe(auto& field) {
        field(&Health::maximum, "maximum", Unit::HitPoints, {0.001, 1e9}, "Health at spawn.");
        field(&Health::armor, "armor", Unit::HitPoints, {0, 1e9},
              "Comes off each blow, but a tenth of a blow always gets through.");
        field(&Health::dyingTime, "dyingTime", Unit::Seconds, {0, 60},
              "How long its body is in the way after its death.");
        field(
            &Health::cover, "cover", Unit::None, {0, 1},
            "The share of a shot's damage that it is spared while something solid, such as a parapet, hides "
            "its lower half from the shooter.");
    }
};

struct ProjectileSpec {
    double speed = 30;
    double spread = 0;
    bool homing = false;

    bool operator==(const ProjectileSpec&) const = default;

    static void describe(auto& field) {
        field(&ProjectileSpec::speed, "speed", Unit::MetresPerSecond, {1, 2000},
              "Gives its time of flight, and so the height of its arc.");
        field(&ProjectileSpec::spread, "spread", Unit::Degrees, {0, 45},
              "It lands up to this angle away from where it was aimed.");
        field(&ProjectileSpec::homing, "homing", "Whether it lands on its target, wherever that has gone.");
    }
};

struct Blast {
    double radius = 2;
    double falloff = 0.5;
    bool friendlyFire = false;

    bool operator==(const Blast&) const = default;

    static void describe(auto& field) {
        field(&Blast::radius, "radius", Unit::Metres, {0.1, 100},
              "It hits every body this near the impact that nothing solid shields.");
        field(&Blast::falloff, "falloff", Unit::None, {0, 1},
              "The share of damage and knockback that is lost at the edge.");
        field(&Blast::friendlyFire, "friendlyFire", "Whether it hits the attacker's own team too.");
    }
};

struct Knockback {
    double speed = 4;
    double lift = 2;

    bool operator==(const Knockback&) const = default;

    static void describe(auto& field) {
        field(&Knockback::speed, "speed", Unit::MetresPerSecond, {0, 100}, "Away from the blow.");
        field(&Knockback::lift, "lift", Unit::MetresPerSecond, {0, 100}, "Upward.");
    }
};

struct Slow {
    double strength = 0.5;
    double duration = 2;

    bool operator==(const Slow&) const = default;

    static void describe(auto& field) {
        field(&Slow::strength, "strength", Unit::None, {0, 1}, "The share of speed that it takes.");
        field(&Slow::duration, "duration", Unit::Seconds, {0, 600}, "How long it lasts.");
    }
};

struct Attack {
    /// Seconds, which is a tick at the highest rate. Without it, a cooldown of 0 would strike without end.
    static constexpr double shortestCooldown = 1.0 / 120;
    /// The most that `heightBonus` adds, as a share of the range.
    static constexpr double largestHeightGain = 0.5;

    double damage = 10;
    double range = 2;
    double cooldown = 1;
    double windUp = 0.2;
    double swing = 0.4;
    double hitTime = 0.35;
    double accuracy = 1;
    double aimTolerance = 1;
    double failedAimCooldown = 0.5;
    std::optional<ProjectileSpec> projectile = std::nullopt;
    std::optional<Blast> area = std::nullopt;
    std::optional<Knockback> knockback = std::nullopt;
    std::optional<Slow> slow = std::nullopt;
    double minimumRange = 0;
    double heightBonus = 0;
    Factors bonus{};
    double flankBonus = 1;
    double rearBonus = 1;

    bool operator==(const Attack&) const = default;

    static void describe(auto& field) {
        field(&Attack::damage, "damage", Unit::HitPoints, {0, 1e9}, "Health that one blow takes.");
        field(&Attack::range, "range", Unit::Metres, {0, 2000},
              "How far a blow reaches, surface to surface.");
        field(&Attack::minimumRange, "minimumRange", Unit::Metres, {0, 2000},
              "It cannot be used on one who is nearer than this.");
        field(&Attack::heightBonus, "heightBonus", Unit::None, {0, 10},
              "Metres of range that a shot gains for each metre above its target, up to half as much again.");
        field(&Attack::bonus, "bonus", Unit::None, {0, 100},
              "Multiplies the damage to those with a tag, before armour, such as `{\"cavalry\": 3}`.")
            .count(0, limits::tags);
        field(&Attack::flankBonus, "flankBonus", Unit::None, {0, 100},
              "Multiplies the damage of a blow from more than 60° off its victim's heading.");
        field(&Attack::rearBonus, "rearBonus", Unit::None, {0, 100},
              "Takes the place of a lesser `flankBonus` for a blow from more than 135° off.");
        field(&Attack::cooldown, "cooldown", Unit::Seconds, {0, 3600},
              "Time between blows, at least 1/120 s. The wind-up and the swing shrink to fit in it.");
        field(&Attack::windUp, "windUp", Unit::Seconds, {0, 60}, "How long it aims before the swing.");
        field(&Attack::swing, "swing", Unit::Seconds, {0, 60}, "How long the swing or the shot takes.");
        field(&Attack::hitTime, "hitTime", Unit::None, {0, 1},
              "The share of the swing at which the blow lands or the projectile leaves.");
        field(&Attack::accuracy, "accuracy", Unit::None, {0, 1}, "The chance that its aim holds.");
        field(&Attack::aimTolerance, "aimTolerance", Unit::Metres, {0, 100},
              "Its aim fails if the target ends the wind-up this far beyond its range.");
        field(&Attack::failedAimCooldown, "failedAimCooldown", Unit::Seconds, {0, 3600},
              "How long it stands after a failed aim.");
        field(&Attack::projectile, "projectile", "Makes the blow a shot, which takes time and can miss.");
        field(&Attack::area, "area", "Makes the blow hit all that are near where it lands.");
        field(&Attack::knockback, "knockback", "Launches whoever is hit, less `move.launchImmunity`.");
        field(&Attack::slow, "slow", "Slows whoever is hit, less `move.slowImmunity`.");
    }
};

struct Charge {
    double minimumSpeed = 4;
    double damage = 50;

    bool operator==(const Charge&) const = default;

    static void describe(auto& field) {
        field(&Charge::minimumSpeed, "minimumSpeed", Unit::MetresPerSecond, {1, 100},
              "It rides down the enemies in its way until they have slowed it to this.");
        field(&Charge::damage, "damage", Unit::HitPoints, {0, 1e6},
              "For each 1,000 kg m/s of momentum that a collision hands over.");
    }
};

struct Brace {
    double arc = 120;
    double damage = 15;

    bool operator==(const Brace&) const = default;

    static void describe(auto& field) {
        field(&Brace::arc, "arc", Unit::Degrees, {0, 360},
              "A charge from within this angle ahead stops dead, and does it no harm.");
        field(&Brace::damage, "damage", Unit::HitPoints, {0, 1e6},
              "What the charger takes, for each 1,000 kg m/s of its own momentum.");
    }
};

struct Heal {
    double amount = 10;
    double range = 3;
    double cooldown = 1;
    double searchRadius = 15;

    bool operator==(const Heal&) const = default;

    static void describe(auto& field) {
        field(&Heal::amount, "amount", Unit::HitPoints, {0, 1e9}, "Health that one treatment gives back.");
        field(&Heal::range, "range", Unit::Metres, {0.1, 200}, "How far it reaches, surface to surface.");
        field(&Heal::cooldown, "cooldown", Unit::Seconds, {0.01, 3600}, "Time between treatments.");
        field(&Heal::searchRadius, "searchRadius", Unit::Metres, {0, 200},
              "It goes to a wounded friend who is this near, unless its order forbids that.");
    }
};

/// Morale starts at 1, and the agent routs at 0.
struct Morale {
    double radius = 10;
    double wounds = 0.8;
    double deaths = 2;
    double outnumbered = 0.1;
    double recovery = 0.05;
    double rallyAt = 0.8;
    double speedMultiplier = 1.2;

    bool operator==(const Morale&) const = default;

    static void describe(auto& field) {
        field(&Morale::radius, "radius", Unit::Metres, {1, 50}, "The friends and enemies this near count.");
        field(&Morale::wounds, "wounds", Unit::None, {0, 100},
              "The morale that the loss of all its health would cost. It starts with 1, and routs at 0.");
        field(&Morale::deaths, "deaths", Unit::None, {0, 100},
              "The morale that the death of all the friends near it would cost.");
        field(&Morale::outnumbered, "outnumbered", Unit::PerSecond, {0, 100},
              "The morale that it loses while the enemies near are twice as strong as the friends.");
        field(&Morale::recovery, "recovery", Unit::PerSecond, {0, 100},
              "The morale that it regains while no enemy is near.");
        field(&Morale::rallyAt, "rallyAt", Unit::None, {0.01, 1},
              "Having routed, it goes back to its task with this much morale.");
        field(&Morale::speedMultiplier, "speedMultiplier", Unit::None, {0.1, 10},
              "Multiplies its speed while it flees.");
    }
};

} // namespace muster
