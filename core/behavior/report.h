// A battle as a viewer sees it, in world coordinates and hit points.
#pragma once

#include "core/base/enums.h"
#include "core/math/ids.h"
#include "core/math/vec.h"
#include "core/world/body.h"
#include "core/world/gate_set.h"

#include <optional>
#include <vector>

namespace muster {

struct Outcome {
    /// Empty for a draw, which is when two teams win in one tick.
    std::optional<TeamId> winner;
    Tick tick = 0;
    /// The place in the scenario's `victory` of the first condition that fired.
    int condition = 0;

    static constexpr void describeState(auto& field) {
        field(&Outcome::winner, "winner");
        field(&Outcome::tick, "tick");
        field(&Outcome::condition, "condition");
    }
};

struct TeamReport {
    TeamId team{};
    std::size_t alive = 0;
    std::size_t dead = 0;
    /// It has lost all that it had, with no wave to come. A team whose last agents were despawned has not.
    bool wipedOut = false;
};

/// What one team's agents of one archetype have done and suffered so far.
struct ArchetypeReport {
    TeamId team{};
    ArchetypeId archetype{};
    /// After armour, and no more than the victims had left.
    double damageDealt = 0;
    double damageTaken = 0;
    std::size_t kills = 0;
    std::size_t deaths = 0;
};

struct ProjectileReport {
    TeamId team{};
    ArchetypeId archetype{};
    Vec3d position;
    Vec3d velocity;
    /// Whether it hurts an area where it lands.
    bool bursts = false;
};

struct GateReport {
    GateId gate{};
    /// The share of its maximum that is left. At 0 it has fallen.
    double health = 1;
    double hitPoints = 0;
    double maximum = 0;
};

enum class BattleEventKind : std::uint8_t {
    Woke,
    /// Set off for a patrol point.
    Patrolled,
    /// Set off after `other`.
    Chased,
    AimFailed,
    /// Its blow fell, or its projectile left.
    Struck,
    /// Lost `amount` hit points to `other`.
    Hit,
    /// Was killed by `other`.
    Died,
    /// Its blow burst over a radius of `amount`.
    Blast,
    /// Its blow took `amount` from a gate.
    HitGate,
    FelledGate,
    /// Gained `amount` hit points, from `other` if that is a healer.
    Healed,
    /// Rode into `other`, with a momentum of `amount` thousand kg m/s.
    Charged,
    Routed,
    Rallied,
};

constexpr std::string_view enumName(BattleEventKind kind) {
    switch (kind) {
    case BattleEventKind::Woke:
        return "woke";
    case BattleEventKind::Patrolled:
        return "patrolled";
    case BattleEventKind::Chased:
        return "chased";
    case BattleEventKind::AimFailed:
        return "aimFailed";
    case BattleEventKind::Struck:
        return "struck";
    case BattleEventKind::Hit:
        return "hit";
    case BattleEventKind::Died:
        return "died";
    case BattleEventKind::Blast:
        return "blast";
    case BattleEventKind::HitGate:
        return "hitGate";
    case BattleEventKind::FelledGate:
        return "felledGate";
    case BattleEventKind::Healed:
        return "healed";
    case BattleEventKind::Charged:
        return "charged";
    case BattleEventKind::Routed:
        return "routed";
    case BattleEventKind::Rallied:
        return "rallied";
    }
    return {};
}

struct BattleEvent {
    AgentId agent{};
    BattleEventKind kind{};
    std::optional<AgentId> other;
    Vec3d position;
    double amount = 0;
    GateId gate = GateId::None;

    static constexpr void describeState(auto& field) {
        field(&BattleEvent::agent, "agent");
        field(&BattleEvent::kind, "kind");
        field(&BattleEvent::other, "other");
        field(&BattleEvent::position, "position");
        field(&BattleEvent::amount, "amount");
        field(&BattleEvent::gate, "gate");
    }
};

struct BattleReport {
    /// Each team that has or has had an agent, or that has a spawner.
    std::vector<TeamReport> teams;
    /// By team, then archetype. Only those that have dealt or taken a blow.
    std::vector<ArchetypeReport> archetypes;
    std::vector<ProjectileReport> projectiles;
    /// Those that have health.
    std::vector<GateReport> gates;
    /// The last tick's, in id order.
    std::vector<BattleEvent> events;
};

} // namespace muster
