// A designer's unit type: the settings that its agents share.
#pragma once

#include "core/scenario/combat.h"
#include "core/scenario/field_types.h"

namespace muster {

struct Collider {
    double radius = 0.4;
    double height = 1.8;

    bool operator==(const Collider&) const = default;

    static void describe(auto& field) {
        field(&Collider::radius, "radius", Unit::Metres, {0.05, 10}, "Radius of the upright capsule.");
        field(&Collider::height, "height", Unit::Metres, {0.1, 50}, "Height from the feet to the top.");
    }
};

enum class MoveModel : std::uint8_t { Creature, Vehicle, Aircraft };

struct Move {
    MoveModel model = MoveModel::Creature;
    double speed = 3;

    bool operator==(const Move&) const = default;

    static void describe(auto& field) {
        field(&Move::model, "model", {"creature", "vehicle", "aircraft"}, "How it turns and speeds up.");
        field(&Move::speed, "speed", Unit::MetresPerSecond, {0, 100}, "Speed on open, level ground.");
    }
};

enum class NavigationMode : std::uint8_t { FlowField, AStar, Direct };

struct Navigation {
    NavigationMode mode = NavigationMode::FlowField;

    bool operator==(const Navigation&) const = default;

    static void describe(auto& field) {
        field(&Navigation::mode, "mode", {"flowField", "aStar", "direct"}, "How it finds the way to a goal.");
    }
};

struct Archetype {
    /// Its key in the scenario's `archetypes`.
    std::string name;
    Collider collider;
    Move move;
    Navigation navigation;
    std::optional<Health> health;
    std::optional<Attack> attack;

    bool operator==(const Archetype&) const = default;

    static void describe(auto& field) {
        field(&Archetype::collider, "collider", "The body that others and walls keep out of.");
        field(&Archetype::move, "move", "How it moves.");
        field(&Archetype::navigation, "navigation", "How it plans a route.");
        field(&Archetype::health, "health", "Kept in the file; this version does not simulate combat.");
        field(&Archetype::attack, "attack", "Kept in the file; this version does not simulate combat.");
    }
};

} // namespace muster
