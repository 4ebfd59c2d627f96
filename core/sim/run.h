// The inside of a simulation: its state, and what the processors of a tick work on.
#pragma once

#include "core/agents/agent_factory.h"
#include "core/agents/snapshot.h"
#include "core/agents/spawning.h"
#include "core/behavior/battle_context.h"
#include "core/behavior/behaving.h"
#include "core/ecs/deferred.h"
#include "core/ecs/observers.h"
#include "core/ecs/signals.h"
#include "core/lod/logic_lod.h"
#include "core/movement/mover.h"
#include "core/sim/simulation.h"

namespace muster {

struct ActiveSlow {
    AgentId agent{};
    Fixed strength;
    Tick endTick = 0;
};

/// All that a tick depends on, besides the battle and its commands. A copy is a keyframe.
struct RunState {
    Tick tick = 0;
    ecs::Registry registry;
    AgentDirectory agents;
    ecs::Signals signals;
    Spawning spawning;
    Viewers viewers;
    BattleState battle;
    /// By agent, then in the order given.
    std::vector<ActiveSlow> slows;
    std::map<TeamId, PlanningLoad> planning;
    GateSet gates;
    /// The last tick's.
    std::vector<MoveEvent> events;

    Hash hash() const;
    std::size_t bytes() const;

    std::optional<ecs::Entity> find(AgentId agent) const {
        const ecs::Entity entity = agents.at(agent);
        return registry.contains(entity) ? std::optional(entity) : std::nullopt;
    }
};

template <Number Real>
struct Run {
    Run(const Battle& battle, Simd instructions);

    const Scenario& scenario;
    const World& world;
    const int tickRate;
    const Simd simd;
    const Physics<Real> physics;
    const Rules rules;
    const AgentFactory<Real> factory;
    const Navigator navigator;
    const ecs::Observers<Run> observers;

    RunState state;

    // These last for one tick.
    std::span<const Command> commands;
    bool goalsChanged = false;
    bool levelsOutdated = false;
    std::vector<AgentId> arrivals;
    std::vector<AgentId> departures;
    HostReport report;
    ecs::Deferred deferred;
    AgentIndex agentIndex;
    Snapshot<Real> snapshot;
    /// Sub-tick 1 moves the slots below this.
    SnapshotSlot split = 0;
    LapTimes* lapTimes = nullptr;

    /// The tick that is being computed.
    Tick now() const { return state.tick + 1; }
    MoveContext<Real> moveContext() const {
        return {world, navigator, physics, now(), state.gates, lapTimes};
    }

    BattleContext battleContext() {
        return {rules, world, navigator, agentIndex, state.registry, state.battle, state.gates, now()};
    }

    /// Whether a spawner has agents still to come after that tick, for a team or a squad.
    bool expectsWaves(const Losses& party, Tick tick) const;

    void notifyObservers() { observers.notify(state.registry, *this); }

    std::optional<BehavingAgent<Real>> agent(AgentId id) {
        const std::optional<ecs::Entity> entity = state.find(id);
        return entity ? std::optional(BehavingAgent<Real>::of(state.registry.view(*entity))) : std::nullopt;
    }
};

} // namespace muster
