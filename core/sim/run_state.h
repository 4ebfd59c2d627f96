// All that a tick depends on, besides the battle and its commands. A copy is a keyframe.
#pragma once

#include "core/agents/alliances.h"
#include "core/agents/directory.h"
#include "core/agents/spawning.h"
#include "core/behavior/battle_state.h"
#include "core/ecs/part_catalog.h"
#include "core/ecs/signals.h"
#include "core/lod/logic_lod.h"
#include "core/movement/move_event.h"
#include "core/navigation/route.h"

namespace muster {

struct ActiveSlow {
    AgentId agent{};
    Fixed strength;
    Tick endTick = 0;

    static constexpr void describeState(auto& field) {
        field(&ActiveSlow::agent, "agent");
        field(&ActiveSlow::strength, "strength");
        field(&ActiveSlow::endTick, "endTick");
    }
};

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
    RouteStore routes;
    Alliances alliances;
    /// Those that are open to all, and those that are open to one team's friends alone.
    GateSet gates;
    std::map<GateId, TeamId> gatesOpenFor;
    /// It follows from the structures and the gates, so a loaded state has none until a run takes it up.
    std::shared_ptr<const FootprintLayer> footprints;
    /// The last tick's.
    std::vector<MoveEvent> events;

    static constexpr void describeState(auto& field) {
        field(&RunState::tick, "tick");
        // Its fragments describe themselves.
        field(&RunState::registry);
        field(&RunState::agents, "agents");
        field(&RunState::signals, "signals");
        field(&RunState::spawning, "spawning");
        field(&RunState::viewers, "viewers");
        field(&RunState::battle, "battle");
        field(&RunState::slows, "slows");
        field(&RunState::routes, "routes");
        field(&RunState::alliances, "alliances");
        field(&RunState::gates, "gates");
        field(&RunState::gatesOpenFor, "gatesOpenFor");
        field(&RunState::footprints);
        field(&RunState::events, "events");
    }

    /// All but the registry.
    StateView shared() const;
    Hash hash() const;
    std::size_t bytes() const;

    void write(ColumnWriter& writer, const ecs::PartCatalog& catalog) const;
    /// Throws InputError, with no file. What it gives is well formed, but only `checkLoadedState` can tell
    /// whether it is safe to step.
    static RunState read(ColumnReader& reader, const ecs::PartCatalog& catalog);

    std::optional<ecs::Entity> find(AgentId agent) const {
        const ecs::Entity entity = agents.at(agent);
        return registry.contains(entity) ? std::optional(entity) : std::nullopt;
    }
};

} // namespace muster
