// Looking at a battle. Nothing here changes it.
#pragma once

#include "core/agents/goal_fragments.h"
#include "core/behavior/agent_record.h"
#include "core/behavior/battle_state.h"
#include "core/behavior/rules.h"
#include "core/ecs/registry.h"
#include "core/platform/compiler.h"

namespace muster {

/// How an agent's attack and health show.
struct CombatPose {
    float health = 1;
    float progress = 0;
    AttackPhase phase{};
};

struct BattleObserver {
    const Rules& rules;
    const World& world;
    const ecs::Registry& registry;
    const BattleState& state;
    /// The last tick that was computed.
    Tick tick = 0;

    CombatPose combatPoseOf(ArchetypeId archetype, const Brain* brain, const Vitals* vitals) const;
    std::optional<AgentId> targetOf(const Brain& brain, const Maneuver& maneuver) const;
    BehaviorRecord behaviorOf(ecs::Entity entity) const;
    BattleReport results() const;
    /// The last tick's, in id order.
    std::vector<BattleEvent> events() const;
};

// Inline, since a frame asks it of every agent in every tick.
MUSTER_ALWAYS_INLINE inline CombatPose BattleObserver::combatPoseOf(ArchetypeId archetype, const Brain* brain,
                                                                    const Vitals* vitals) const {
    const auto progressOf = [](Tick left, Tick whole) {
        return whole > 0 ? saturate(1 - static_cast<float>(left) / static_cast<float>(whole)) : 1;
    };
    const ArchetypeRules& own = rules.of(archetype);
    const MilliPoints maximum = own.toughness.maximum;
    const float health =
        vitals && vitals->health != maximum
            ? static_cast<float>(static_cast<double>(vitals->health) / static_cast<double>(maximum))
            : 1;
    if (vitals && vitals->health == 0) {
        return {health, progressOf(vitals->diedAt + own.dying - tick, own.dying), AttackPhase::None};
    }
    if (brain && brain->appearing) {
        return {health, progressOf(brain->phaseEnd.nearest() - tick, own.appearing), AttackPhase::None};
    }
    if (brain && (brain->phase != AttackPhase::None || tick < brain->nextAttack.nearest())) {
        const bool cooling = brain->phase == AttackPhase::None;
        const AttackPhase phase = cooling ? AttackPhase::Cooldown : brain->phase;
        const Tick left = (cooling ? brain->nextAttack : brain->phaseEnd).nearest() - tick;
        return {health, progressOf(left, own.weaponIn(brain->weapon).lengthOf(phase).nearest()), phase};
    }
    return {health, 0, AttackPhase::None};
}

} // namespace muster
