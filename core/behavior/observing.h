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
    /// Of its attack phase, or of appearing or dying.
    Tick ticksLeft = 0;
    Tick ticksInAll = 0;
    AttackPhase phase{};

    float progress() const {
        return static_cast<float>(ticksInAll - ticksLeft) / static_cast<float>(std::max(ticksInAll, 1));
    }
};

struct BattleObserver {
    const Rules& rules;
    const World& world;
    const ecs::Registry& registry;
    const BattleState& state;
    /// The last tick that was computed.
    Tick tick = 0;

    CombatPose combatPoseOf(ArchetypeId archetype, const Brain* brain, const Vitals& vitals) const;
    std::optional<AgentId> targetOf(const Brain& brain, const Maneuver& maneuver) const;
    BehaviorRecord behaviorOf(ecs::Entity entity) const;
    BattleReport results() const;
    /// The last tick's, in id order.
    std::vector<BattleEvent> events() const;
};

// Inline, since a frame asks it of every agent in every tick.
MUSTER_ALWAYS_INLINE inline CombatPose BattleObserver::combatPoseOf(ArchetypeId archetype, const Brain* brain,
                                                                    const Vitals& vitals) const {
    const auto poseWith = [](float health, Tick left, Tick whole, AttackPhase phase = AttackPhase::None) {
        return CombatPose{health, std::min(std::max(left, 0), whole), whole, phase};
    };
    const ArchetypeRules& own = rules.of(archetype);
    if (vitals.health == 0) {
        return poseWith(0, vitals.diedAt + own.dying - tick, own.dying);
    }
    const auto health =
        static_cast<float>(static_cast<double>(vitals.health) / static_cast<double>(own.toughness.maximum));
    if (brain && brain->appearing) {
        return poseWith(health, brain->phaseEnd.nearest() - tick, own.appearing);
    }
    if (!brain || !own.weapon) {
        return {.health = health};
    }
    // By arithmetic, since no CPU can predict the phases of those in a melee.
    const Tick untilNext = brain->nextAttack.nearest() - tick;
    const int cooling = static_cast<int>(brain->phase == AttackPhase::None) & static_cast<int>(untilNext > 0);
    const auto phase = static_cast<AttackPhase>(static_cast<int>(brain->phase) +
                                                cooling * static_cast<int>(AttackPhase::Cooldown));
    const Tick left = cooling * untilNext + (1 - cooling) * (brain->phaseEnd.nearest() - tick);
    return poseWith(health, left, own.weaponIn(brain->weapon).lengthOf(phase).nearest(), phase);
}

} // namespace muster
