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
    std::vector<ecs::Entity> killed;
    /// Some may be listed twice. Those that have fallen have yet to be opened.
    std::vector<GateId> damagedGates;
};

/// Puts the projectiles among `blows` in flight, and lands all that is due.
HitResults landBlows(const BattleContext& battle, std::span<const Blow> blows);

} // namespace muster
