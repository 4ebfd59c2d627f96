// The inside of a simulation: what the processors of a tick work on.
#pragma once

#include "core/agents/agent_factory.h"
#include "core/agents/snapshot.h"
#include "core/behavior/battle_context.h"
#include "core/behavior/behaving.h"
#include "core/ecs/deferred.h"
#include "core/ecs/observers.h"
#include "core/ecs/subscribers.h"
#include "core/movement/block_pool.h"
#include "core/movement/move_context.h"
#include "core/navigation/link_queues.h"
#include "core/navigation/map_change.h"
#include "core/sim/command_queues.h"
#include "core/sim/footprints.h"
#include "core/sim/rulebook.h"
#include "core/sim/run_state.h"
#include "core/sim/simulation.h"

namespace muster {

template <Number Real>
struct Run {
    Run(std::shared_ptr<const Battle> source, Simd instructions);

    const std::shared_ptr<const Battle> battle;
    /// The baked map under the state's footprints and links.
    World world;
    const int tickRate;
    const Simd simd;
    const Physics<Real> physics;
    const ecs::Observers<Run> observers;
    const ecs::Subscribers<Run> subscribers;

    /// These follow from the state.
    std::shared_ptr<const Rulebook<Real>> book;
    Navigator navigator;
    std::map<NavSize, NavProfileId> navProfileIds;
    RunState state;

    // These last for one tick.
    CommandQueues commands;
    std::vector<OutdatedFootprint> outdatedFootprints;
    MapChange mapChange;
    bool linksChanged = false;
    LinkQueues linkQueues;
    /// Those who have been given a modifier that their fragment does not show yet.
    std::vector<AgentId> newlyModified;
    /// Those whom a command has refitted or teleported.
    std::vector<ecs::Entity> changedBodies;
    bool goalsChanged = false;
    bool levelsOutdated = false;
    std::vector<AgentId> arrivals;
    std::vector<AgentId> departures;
    HostReport report;
    ecs::Deferred deferred;
    AgentIndex agentIndex;
    Volleys volleys;
    Tracker tracker;
    Snapshot<Real> snapshot;
    BlockPool<Real> blocks;
    /// Sub-tick 1 moves the slots below this.
    SnapshotSlot split = 0;
    SectionTimes* sectionTimes = nullptr;
    const FightProbe* fightProbe = nullptr;

    /// The tuned one.
    const Scenario& scenario() const { return *book->scenario; }
    const Rules& rules() const { return book->rules; }
    const AgentFactory<Real>& factory() const { return book->factory; }
    ArchetypeId variantOf(ArchetypeId archetype, TeamId team) const {
        return state.tuning.variantOf(archetype, team, battle->scenario);
    }

    /// Adds it if there is none yet.
    NavProfileId navProfileFor(ArchetypeId archetype, double scale);
    /// After a change to the rulebook or to the state's list of them.
    void updateNavProfiles();

    /// For a change to the footprints or the links, which routes then take a while to notice.
    void changeWorld(World changed) {
        world = std::move(changed);
        navigator.setWorld(world);
        state.routes.changingUntil = now() + secondsToNoticeChange * tickRate;
    }

    /// Brings what follows from the state into line with one that has been put in its place.
    void adoptState();

    /// Builds or patches the graphs that agents use, and the fields, on all threads.
    void prepareRoutes();

    /// Forgets what the last tick left. The commands must last until sub-tick 0 is over.
    void startTick(std::span<const Command> given);

    /// The tick that is being computed.
    Tick now() const { return state.tick + 1; }
    MoveContext<Real> moveContext() const {
        return {world, navigator, state.routes, physics, book->groundSpeeds, now(), sectionTimes};
    }

    BattleContext battleContext() {
        return {rules(),      world,           navigator,      agentIndex,   volleys,     tracker,
                state.agents, state.alliances, state.registry, state.battle, state.gates, book->groundSpeeds,
                now(),        fightProbe};
    }

    /// Whether a spawner has agents still to come after that tick, for a team or a squad.
    bool expectsWaves(const Losses& party, Tick tick) const;

    /// Its events of this tick still need its tag.
    void noteLeaving(ecs::Entity entity) {
        const ecs::EntityView view = state.registry.view(entity);
        if (const AgentTag tag = view.get<Label>().tag; tag != AgentTag::None) {
            report.tagsOfGone.emplace(view.get<Identity>().id, tag);
        }
    }

    void deliverSignals() { subscribers.deliver(state.signals, state.registry, now(), *this); }
    void notifyObservers() { observers.notify(state.registry, *this); }

    std::optional<BehavingAgent<Real>> agent(AgentId id) {
        const std::optional<ecs::Entity> entity = state.find(id);
        return entity ? std::optional(BehavingAgent<Real>::of(state.registry.view(*entity))) : std::nullopt;
    }
};

} // namespace muster
