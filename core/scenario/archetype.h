// A designer's unit type: the settings that its agents share.
#pragma once

#include "core/scenario/appearance.h"
#include "core/scenario/behavior_fields.h"
#include "core/scenario/combat.h"
#include "core/scenario/crowd_fields.h"
#include "core/scenario/lod_fields.h"
#include "core/scenario/move_fields.h"

#include <set>

namespace muster {

struct Collider {
    double radius = 0.4;
    double height = 1.8;
    std::optional<double> mass;

    double kilograms() const {
        constexpr double perMetreOfRadius = 200;
        return mass.value_or(radius * perMetreOfRadius);
    }

    bool operator==(const Collider&) const = default;

    static void describe(auto& field) {
        field(&Collider::radius, "radius", Unit::Metres, {0.05, 10}, "Radius of the upright capsule.");
        field(&Collider::height, "height", Unit::Metres, {0.1, 50}, "Height from the feet to the top.");
        field(&Collider::mass, "mass", Unit::Kilograms, {1, 100'000},
              "The lighter of two yields more. Left out: 200 kg for each metre of radius.");
    }
};

enum class NavigationMode : std::uint8_t { FlowField, AStar, Direct };

constexpr std::string_view enumName(NavigationMode mode) {
    switch (mode) {
    case NavigationMode::FlowField:
        return "flowField";
    case NavigationMode::AStar:
        return "aStar";
    case NavigationMode::Direct:
        return "direct";
    }
    return {};
}

struct Navigation {
    NavigationMode mode = NavigationMode::FlowField;
    Interval reactionTime{0, 0.1};
    double cooldown = 1;
    std::optional<std::string> layer;

    bool operator==(const Navigation&) const = default;

    static void describe(auto& field) {
        field(&Navigation::mode, "mode", "How it finds the way to a goal.");
        field(&Navigation::reactionTime, "reactionTime", Unit::Seconds, {0, 5},
              "It sets off from rest, and takes up a field's new direction, after a random delay in this "
              "range.");
        field(&Navigation::cooldown, "cooldown", Unit::Seconds, {0, 60},
              "The least time between two plans for a goal that keeps moving. Meanwhile the last leg follows "
              "the goal.");
        field(&Navigation::layer, "layer", "One of the map's `layers`. Left out: the map's own area costs.");
    }
};

struct StructureSpec {
    Vec2d size{2, 2};
    bool drawsAttacks = true;

    bool operator==(const StructureSpec&) const = default;

    static void describe(auto& field) {
        field(&StructureSpec::size, "size", Unit::Metres, {0.1, 100},
              "Its footprint: along the way that it faces, and across that.");
        field(&StructureSpec::drawsAttacks, "drawsAttacks",
              "Whether enemies with nothing else to do attack it. If not, only an order or a route through "
              "it makes them.");
    }
};

/// Such as "move.speed".
using FieldPaths = std::set<std::string, std::less<>>;

inline constexpr const char* parentField = "inherits";

struct Archetype {
    /// Its key in the scenario's `archetypes`.
    std::string name;
    /// Its values are already filled in from the parent: see inheritance.h.
    std::optional<ArchetypeId> parent;
    /// Fields that it sets for itself, though for now to the parent's value.
    FieldPaths pinned;
    Lod lod;
    Collider collider;
    Move move;
    Navigation navigation;
    Idle idle;
    Returning returning;
    Avoidance avoidance;
    Traffic traffic;
    Collision collision;
    Pressure pressure;
    Vehicle vehicle;
    Aircraft aircraft;
    Tilt tilt;
    std::optional<Health> health;
    std::optional<Attack> attack;
    Perception perception;
    Chase chase;
    Reinforce reinforce;
    std::optional<Patrol> patrol;
    std::optional<Sleep> sleep;
    std::optional<Appear> appear;
    std::optional<StructureSpec> structure;
    Names tags{};
    std::optional<double> cost = std::nullopt;
    std::optional<Attack> secondAttack = std::nullopt;
    std::optional<Charge> charge = std::nullopt;
    std::optional<Brace> brace = std::nullopt;
    std::optional<Heal> heal = std::nullopt;
    std::optional<Morale> morale = std::nullopt;
    Appearance appearance{};

    /// A structure's is that of the circle round its footprint.
    double radius() const { return structure ? length(structure->size) / 2 : collider.radius; }
    double maxHealth() const { return health.value_or(Health{}).maximum; }
    bool moves() const { return move.enabled && !structure; }
    bool plansRoutes() const { return moves() && (navigation.mode != NavigationMode::Direct || idle.follow); }
    bool flies() const { return move.model == MoveModel::Aircraft && !structure; }

    bool operator==(const Archetype&) const = default;

    static void describe(auto& field) {
        field(&Archetype::parent, parentField, "The archetype that gives it every field that it leaves out.");
        field(&Archetype::collider, "collider", "The body that others and walls keep out of.");
        field(&Archetype::move, "move", "How it moves.");
        field(&Archetype::navigation, "navigation", "How it plans a route.");
        field(&Archetype::idle, "idle", "What it does with no order.");
        field(&Archetype::returning, "return", "How it goes back to the post where it spawned.");
        field(&Archetype::avoidance, "avoidance", "How it steers clear of others and of walls.");
        field(&Archetype::traffic, "traffic", "Its manners in a crowd.");
        field(&Archetype::collision, "collision", "How overlaps are corrected.");
        field(&Archetype::pressure, "pressure", "How it answers being pressed.");
        field(&Archetype::vehicle, "vehicle", "Read when the move model is `vehicle`.");
        field(&Archetype::aircraft, "aircraft", "Read when the move model is `aircraft`.");
        field(&Archetype::lod, "lod", "Its levels of detail.");
        field(&Archetype::tilt, "tilt", "How its body leans.");
        field(&Archetype::health, "health", "What it takes to kill it. Left out: these defaults.");
        field(&Archetype::attack, "attack", "How it strikes. Without one it never fights.");
        field(&Archetype::perception, "perception", "How it finds enemies.");
        field(&Archetype::chase, "chase", "How it goes after an enemy.");
        field(&Archetype::reinforce, "reinforce", "How it joins a fight that it cannot see.");
        field(&Archetype::patrol, "patrol", "Makes it walk about its post.");
        field(&Archetype::sleep, "sleep", "Makes it sleep while it has nothing to do.");
        field(&Archetype::appear, "appear", "Makes it take time to arrive.");
        field(&Archetype::structure, "structure",
              "Makes it a building, which never moves, and is a wall of `collider.height` while it stands.");
        field(&Archetype::tags, "tags", "What it counts as for an attack's `bonus` and a link's `users`.")
            .count(0, limits::tags);
        field(&Archetype::cost, "cost", Unit::None, {0.001, 1e9},
              "What one of it costs. Matchups are played at equal cost.");
        field(&Archetype::secondAttack, "secondAttack",
              "Such as a bowman's sword. Of the two that reach a target, the shorter is used.");
        field(&Archetype::charge, "charge",
              "Makes it ride into enemies, with the force of its mass and speed.");
        field(&Archetype::brace, "brace", "Makes it stop a charge from the front.");
        field(&Archetype::heal, "heal", "Makes it heal wounded friends.");
        field(&Archetype::morale, "morale", "Makes it flee when a fight goes badly, and rally later.");
        field(&Archetype::appearance, "appearance", "How the editor draws it.").cosmetic();
    }
};

} // namespace muster
