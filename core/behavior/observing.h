// Looking at a battle. Nothing here changes it.
#pragma once

#include "core/behavior/agent_record.h"
#include "core/behavior/battle_state.h"
#include "core/behavior/rules.h"
#include "core/ecs/registry.h"

namespace muster {

/// How an agent's attack and health show.
struct CombatPose {
    AttackPhase phase{};
    float progress = 0;
    float health = 1;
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

} // namespace muster
