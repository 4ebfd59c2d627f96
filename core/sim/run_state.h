// All that a tick depends on, besides the battle and its commands. A copy is a keyframe.
#pragma once

#include "core/agents/alliances.h"
#include "core/agents/directory.h"
#include "core/agents/modifiers.h"
#include "core/agents/nav_profile.h"
#include "core/agents/spawning.h"
#include "core/behavior/battle_state.h"
#include "core/ecs/part_catalog.h"
#include "core/ecs/signals.h"
#include "core/lod/logic_lod.h"
#include "core/movement/move_event.h"
#include "core/navigation/route.h"
#include "core/sim/labels.h"
#include "core/sim/tuning.h"

namespace muster {

struct TimedModifier {
    Modifiers modifiers;
    AgentId agent{};
    /// The first tick without it.
    Tick endTick = 0;

    static constexpr void describeState(auto& field) {
        field(&TimedModifier::modifiers, "modifiers");
        field(&TimedModifier::agent, "agent");
        field(&TimedModifier::endTick, "endTick");
    }
};

/// Who a NavProfileId stands for.
struct NavSize {
    ArchetypeId archetype{};
    /// Its `routingScale`, in eighths.
    std::uint16_t eighths = 0;

    double scale() const { return eighths / routingScaleSteps; }
    auto operator<=>(const NavSize&) const = default;

    static constexpr void describeState(auto& field) {
        field(&NavSize::archetype, "archetype");
        field(&NavSize::eighths, "eighths");
    }
};

/// One direction of a link that has a queue. Both are 0 for never.
struct LinkTurn {
    /// Since this tick there has been room for the front of its queue.
    Tick calledAt = 0;
    /// Since this tick nobody has got on at the other end.
    Tick beganAt = 0;

    static constexpr void describeState(auto& field) {
        field(&LinkTurn::calledAt, "calledAt");
        field(&LinkTurn::beganAt, "beganAt");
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
    std::vector<TimedModifier> modifiers;
    Tuning tuning;
    TagTable tags;
    NoteLog notes;
    /// By NavProfileId, in the order in which they were first needed.
    std::vector<NavSize> navSizes;
    RouteStore routes;
    Alliances alliances;
    /// Those that are open to all, and those that are open to one team's friends alone.
    GateSet gates;
    std::map<GateId, TeamId> gatesOpenFor;
    /// It follows from the structures and the gates, so a loaded state has none until a run takes it up.
    std::shared_ptr<const FootprintLayer> footprints;
    /// In order of id.
    std::vector<MapLink> links;
    std::map<LinkWay, LinkTurn> linkTurns;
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
        field(&RunState::modifiers, "modifiers");
        field(&RunState::tuning, "tuning");
        field(&RunState::tags, "tags");
        field(&RunState::notes, "notes");
        field(&RunState::navSizes, "navSizes");
        field(&RunState::routes, "routes");
        field(&RunState::alliances, "alliances");
        field(&RunState::gates, "gates");
        field(&RunState::gatesOpenFor, "gatesOpenFor");
        field(&RunState::footprints);
        field(&RunState::links, "links");
        field(&RunState::linkTurns, "linkTurns");
        field(&RunState::events, "events");
    }

    /// All but the registry.
    StateView shared() const;
    Hash hash(const ecs::ChunkVisitor& alsoVisit = {}) const;
    std::size_t bytes() const;

    void write(ColumnWriter& writer, const ecs::PartCatalog& catalog) const;
    /// Throws InputError, with no file. What it gives is well formed, but only `checkLoadedState` can tell
    /// whether it is safe to step.
    static RunState read(ColumnReader& reader,
                         const std::function<const ecs::PartCatalog&(const Tuning&)>& catalogFor);

    /// By its id, or by the name of its tag.
    std::optional<ecs::Entity> find(AgentId agent) const {
        const ecs::Entity entity = agents.at(tags.resolve(agent));
        return registry.contains(entity) ? std::optional(entity) : std::nullopt;
    }
};

} // namespace muster
