// An archetype's combat fields. They are read, checked and saved; this version does not simulate them.
#pragma once

#include "core/scenario/field_types.h"

namespace muster {

struct Health {
    double maximum = 100;

    bool operator==(const Health&) const = default;

    static void describe(auto& field) {
        field(&Health::maximum, "maximum", Unit::HitPoints, {0.001, 1e9}, "Health at spawn.");
    }
};

struct Attack {
    double damage = 10;
    double range = 1;
    double cooldown = 1;

    bool operator==(const Attack&) const = default;

    static void describe(auto& field) {
        field(&Attack::damage, "damage", Unit::HitPoints, {0, 1e9}, "Health that one blow takes.");
        field(&Attack::range, "range", Unit::Metres, {0, 2000}, "How far a blow reaches.");
        field(&Attack::cooldown, "cooldown", Unit::Seconds, {0, 3600}, "Time between blows.");
    }
};

} // namespace muster
