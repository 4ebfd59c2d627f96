// Landing a tick's blows. Every one was aimed before any lands, so one who dies still strikes its last.
#pragma once

#include "core/behavior/battle_context.h"

namespace muster {

/// What a hit does besides damage.
struct HitEffect {
    AgentId victim{};
    AgentId attacker{};
    Vec3x knockback;
    std::optional<Slow> slow;
};

struct HitResults {
    std::vector<HitEffect> effects;
    std::vector<ecs::Entity> wounded;
    /// Some of those.
    std::vector<ecs::Entity> killed;
    /// Some may be listed twice. Those that have fallen have yet to be opened.
    std::vector<GateId> damagedGates;
};

/// The dealer is the charger, or else the one who has braced against it.
struct ChargeCollision {
    BlowKind kind{};
    const AgentView* dealer = nullptr;
    const AgentView* victim = nullptr;
    /// Its base and its factors.
    DamageSteps damage;
    Vec3x knockback{};
};

/// Puts the projectiles among `blows` in flight, and lands all that is due.
HitResults landBlows(const BattleContext& battle, std::span<const Blow> blows,
                     std::span<const ChargeCollision> collisions);

/// Never past the maximum, and not one who has died in this tick. The healer is null for a command.
void heal(const BattleContext& battle, const AgentView& patient, MilliPoints amount, const AgentView* healer);

/// Takes exactly that much from each, whatever its armour. The instigator may be null.
HitResults dealDamage(const BattleContext& battle, std::span<const AgentView* const> victims,
                      MilliPoints damage, const AgentView* instigator);

/// A burst of that weapon that no agent has struck. The teams must be mapped.
HitResults setOffBlast(const BattleContext& battle, const Weapon& weapon, Vec3x centre, const TeamSet& spared,
                       const AgentView* instigator);

} // namespace muster
