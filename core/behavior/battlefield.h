// What the steps of a battle's tick work on.
#pragma once

#include "core/behavior/battle_state.h"
#include "core/behavior/census.h"
#include "core/behavior/rules.h"

namespace muster {

struct Battlefield {
    const Rules& rules;
    const World& world;
    const Navigator& navigator;
    const Census& census;
    ecs::Registry& registry;
    BattleState& state;
    GateSet& gates;
    /// The tick that is being computed.
    Tick now = 0;

    Body bodyOf(const Sighting& agent) const {
        Body body = rules.of(agent.archetype).body;
        body.radius = agent.radius;
        body.height = agent.height;
        return body;
    }

    /// An agent that has fought draws reinforcements until this tick.
    Tick exposureEnd() const {
        constexpr int seconds = 20;
        return now + seconds * rules.scenario.sim.tickRate;
    }
};

} // namespace muster
