#include "core/sim/processors.h"

#include "core/agents/crowds.h"
#include "core/agents/storage_order.h"
#include "core/behavior/script.h"
#include "core/ecs/parallel.h"
#include "core/movement/move.h"
#include "core/sim/apply_commands.h"
#include "core/sim/battle_processors.h"
#include "core/sim/effects.h"
#include "core/sim/host_processors.h"
#include "core/sim/link_processors.h"
#include "core/sim/lod_processors.h"
#include "core/sim/refit.h"
#include "core/sim/route_processors.h"
#include "core/sim/spawn_processors.h"
#include "core/sim/subscribers.h"

namespace muster {
namespace {

/// An agent that is driven from outside stands still unless this tick's commands move it.
template <Number Real>
void haltPinned(Run<Real>& run) {
    for (const auto chunk :
         ecs::Query<Motion<Real>, CrowdState<Real>, ecs::All<Pinned>, ecs::None<Structure>>(
             run.state.registry)) {
        for (Motion<Real>& motion : chunk.template get<Motion<Real>>()) {
            motion.velocity = {};
        }
        std::ranges::fill(chunk.template get<CrowdState<Real>>(), CrowdState<Real>{});
    }
}

/// Those that blows have given.
template <Number Real>
void applyNewModifiers(Run<Real>& run) {
    if (!run.newlyModified.empty()) {
        updateModifiers(run);
    }
}

template <Number Real>
void notifyObservers(Run<Real>& run) {
    run.notifyObservers();
}

template <Number Real>
void measureCrowdsIfChanged(Run<Real>& run) {
    if (std::exchange(run.goalsChanged, false)) {
        measureCrowds<Real>(run.state.registry);
    }
}

template <Number Real>
void takeSnapshot(Run<Real>& run) {
    run.snapshot.take(run.state.registry);
}

template <Number Real>
void moveFirst(Run<Real>& run) {
    moveAgents(run.snapshot, 0, run.split, run.moveContext(), run.blocks, run.simd);
}

template <Number Real>
void moveRest(Run<Real>& run) {
    moveAgents(run.snapshot, run.split, run.snapshot.size(), run.moveContext(), run.blocks, run.simd);
}

/// Takes the events that the moves have left on agents, and asks for the changes that follow from them.
template <Number Real>
void finishMoves(const Agent<Real>& first, std::span<const ecs::Entity> entities,
                 std::vector<MoveEvent>& events, ecs::Deferred& deferred) {
    const bool hasWork = !std::exchange(first.chunkRest->eventsCollected, true) || first.launched;
    for (std::size_t row = 0; hasWork && row < entities.size(); ++row) {
        const auto issuer = [&] { return ecs::Issuer{indexOf(first.identity[row].id)}; };
        forEachEvent(std::exchange(first.motion[row].events, 0), [&](MoveEventKind kind) {
            events.push_back({first.identity[row].id, kind});
            if (kind == MoveEventKind::Lost) {
                deferred.destroy(issuer(), entities[row]);
            }
        });
        if (first.launched && first.launched[row].countdown == 0) {
            deferred.remove<Launched<Real>>(issuer(), entities[row]);
        }
    }
    bool atRest = true;
    for (std::size_t row = 0; atRest && row < entities.size(); ++row) {
        atRest = (first + row).settled() && !(first.nav && first.nav[row].route.need != RouteNeed::None);
    }
    first.chunkRest->atRest = atRest;
}

template <Number Real>
void collectEvents(Run<Real>& run) {
    using Movers =
        ecs::Query<Motion<Real>, const GoalState, const ecs::PerChunk<ChunkRest>, ecs::None<Pinned>>;
    std::vector<MoveEvent>& events = run.state.events;
    events.clear();
    std::vector<typename Movers::Chunk> chunks;
    listByPlace(Movers(run.state.registry), chunks);
    std::mutex listing;
    ecs::forEachChunkInParallel(
        chunks, run.deferred,
        [&](const Movers::Chunk& chunk, ecs::Deferred& deferred) {
            if (chunk.template get<ecs::PerChunk<ChunkRest>>().atRest) {
                return;
            }
            std::vector<MoveEvent> found;
            finishMoves(agentOf<Real>(chunk.front()), chunk.entities(), found, deferred);
            if (!found.empty()) {
                const std::scoped_lock lock(listing);
                events.insert(events.end(), found.begin(), found.end());
            }
        },
        [](const Movers::Chunk& chunk) {
            return std::tuple(&chunk.template get<ecs::PerChunk<ChunkRest>>(),
                              chunk.template get<GoalState>().data());
        });
    parallelSort(std::span(events), std::identity());
}

template <Number Real>
void answerEvents(Run<Real>& run) {
    RunState& state = run.state;
    for (const MoveEvent event : state.events) {
        const ecs::Entity entity = state.agents.at(event.agent);
        if (event.kind == MoveEventKind::Returned) {
            state.signals.raise<JustReturned>(entity, run.now() + 1);
        } else if (event.kind == MoveEventKind::Landed) {
            state.signals.raise<JustLanded>(entity, run.now() + 1);
        } else if (event.kind == MoveEventKind::Lost) {
            countDeparture(state.battle, state.registry.view(entity), Departure::Lost);
            run.noteLeaving(entity);
        }
    }
}

template <Number Real>
void deliverSignals(Run<Real>& run) {
    run.state.battle.events.clear();
    run.deliverSignals();
}

template <Number Real>
void endTick(Run<Real>& run) {
    run.deferred.apply(run.state.registry);
    run.notifyObservers();
    measureCrowdsIfChanged(run);
    keepStorageOrder<Real>(run.state.registry, run.now());
    if (run.now() % run.tickRate == 0) {
        // Seconds for which an explanation can still name a note.
        constexpr int notesKept = 60;
        run.state.tags.removeMissing(run.state.agents);
        run.state.notes.forgetBefore(run.now() - notesKept * run.tickRate);
    }
    ++run.state.tick;
}

template <Number Real>
void addStartProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    processors.push_back({.name = "first observers",
                          .phase = TickPhase::Start,
                          .run = notifyObservers<Real>,
                          .reads = {Entities, Bodies},
                          .writes = {Battle, Report},
                          .after = {"first agents"}});
    processors.push_back({.name = "first crowds",
                          .phase = TickPhase::Start,
                          .run = measureCrowdsIfChanged<Real>,
                          .reads = {Entities, Bodies, Report},
                          .writes = {Intents},
                          .after = {"first observers"}});
    processors.push_back(
        {.name = "signals",
         .phase = TickPhase::Prepare,
         .run = deliverSignals<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers, Report},
         .after = {"verify"}});
    processors.push_back({.name = "halt pinned",
                          .phase = TickPhase::Prepare,
                          .run = haltPinned<Real>,
                          .reads = {Entities},
                          .writes = {Bodies},
                          .after = {"signals"}});
    processors.push_back({.name = "fields",
                          .phase = TickPhase::Prepare,
                          .run = applyFieldCommands<Real>,
                          .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints},
                          .after = {"halt pinned"}});
    processors.push_back(
        {.name = "commands",
         .phase = TickPhase::Prepare,
         .run = applyDirectCommands<Real>,
         .writes = {Entities, Bodies, Intents, Routes, Battle, UpdateRates, Footprints, Timers, Report},
         .after = {"place"}});
    processors.push_back({.name = "observers",
                          .phase = TickPhase::Prepare,
                          .run = notifyObservers<Real>,
                          .reads = {Entities, Bodies},
                          .writes = {Battle, Report},
                          .after = {"spawn"}});
}

template <Number Real>
void addMoveProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    processors.push_back({.name = "modifiers",
                          .phase = TickPhase::Prepare,
                          .run = applyNewModifiers<Real>,
                          .writes = {Entities, Bodies, Intents, UpdateRates, Timers},
                          .after = {"think and strike"}});
    processors.push_back({.name = "crowds",
                          .phase = TickPhase::Prepare,
                          .run = measureCrowdsIfChanged<Real>,
                          .reads = {Entities, Bodies},
                          .writes = {Intents},
                          .after = {"links"}});
    processors.push_back({.name = "snapshot",
                          .phase = TickPhase::Prepare,
                          .run = takeSnapshot<Real>,
                          .reads = {Entities, Bodies, Intents, Routes, UpdateRates},
                          .writes = {Snapshot}});
    processors.push_back({.name = "move first",
                          .phase = TickPhase::MoveFirst,
                          .run = moveFirst<Real>,
                          .reads = {Snapshot, Footprints},
                          .writes = {Bodies, Intents, Routes, UpdateRates}});
    processors.push_back({.name = "move rest",
                          .phase = TickPhase::MoveRest,
                          .run = moveRest<Real>,
                          .reads = {Snapshot, Footprints},
                          .writes = {Bodies, Intents, Routes, UpdateRates}});
    processors.push_back({.name = "events",
                          .phase = TickPhase::Merge,
                          .run = collectEvents<Real>,
                          .reads = {Entities, Routes},
                          .writes = {Bodies, Intents, Events, Deferred}});
    processors.push_back({.name = "answer events",
                          .phase = TickPhase::Merge,
                          .run = answerEvents<Real>,
                          .reads = {Entities, Bodies, Events},
                          .writes = {Battle, Timers, Report}});
    processors.push_back({.name = "end",
                          .phase = TickPhase::Merge,
                          .run = endTick<Real>,
                          .writes = {Entities, Bodies, Intents, Battle, Timers, Deferred, Report},
                          .after = {"answer events"}});
}

} // namespace

template <Number Real>
TickSchedule<Real> tickSchedule(ecs::Role role) {
    TickProcessors<Real> processors;
    addStartProcessors(processors);
    addSpawnProcessors(processors);
    addBattleProcessors(processors);
    addLodProcessors(processors);
    addLinkProcessors(processors);
    addRouteProcessors(processors);
    addMoveProcessors(processors);
    addHostProcessors(processors);
    return TickSchedule<Real>(std::move(processors), role);
}

template TickSchedule<float> tickSchedule<float>(ecs::Role);
template TickSchedule<Fixed> tickSchedule<Fixed>(ecs::Role);

} // namespace muster
