#include "core/sim/lod_processors.h"

#include "core/movement/scalar/coasting.h"

namespace muster {
namespace {

template <Number Real>
LogicContext logicContextOf(const Run<Real>& run, const LogicLod& settings) {
    return {settings,     run.state.viewers, run.world,     run.state.alliances,
            run.tickRate, run.rules(),       run.agentIndex};
}

template <Number Real>
void placeFirstViewers(Run<Real>& run, const LogicLod& settings) {
    for (std::uint8_t id = 0; const Viewer& viewer : settings.viewers) {
        setViewer(run.state.viewers, ViewerId{id++}, viewer, run.world);
    }
    run.levelsOutdated = false;
    if (run.rules().hasFighters) {
        run.agentIndex.template take<Real>(run.state.registry, run.now());
        run.agentIndex.mapTeams(run.state.registry);
    }
    assignLogicLevels<Real>(run.state.registry, logicContextOf(run, settings));
}

/// A camera moves in every tick, so only one that jumps, comes or goes has the levels given out at once.
template <Number Real>
void moveViewers(Run<Real>& run, const LogicLod& /*settings*/) {
    constexpr Fixed jump = 5;
    const Viewers before = run.state.viewers;
    run.commands.viewers.forEach([&](const ViewerCommand& command) {
        setViewer(run.state.viewers, command.id, command.viewer, run.world);
    });
    run.levelsOutdated |=
        !std::ranges::equal(before, run.state.viewers, [&](const PlacedViewer& was, const PlacedViewer& is) {
            return was.id == is.id && length(was.eye - is.eye) < jump;
        });
}

template <Number Real>
void giveOutLevels(Run<Real>& run, const LogicLod& settings) {
    const Tick interval = std::max(toTicks(settings.interval, run.tickRate), 1);
    if (std::exchange(run.levelsOutdated, false) || run.now() % interval == 0) {
        assignLogicLevels<Real>(run.state.registry, logicContextOf(run, settings));
    }
}

template <Number Real>
void takeTurns(Run<Real>& run, const LogicLod& settings) {
    markDue<Real>(run.state.registry, logicContextOf(run, settings), run.now());
}

template <Number Real>
void chooseWhoCoasts(Run<Real>& run, const LogicLod& /*settings*/) {
    chooseCoasters<Real>(run.state.registry, run.now());
}

template <Number Real>
void moveCoasters(Run<Real>& run, const LogicLod& /*settings*/) {
    coastAgents(run.state.registry, run.moveContext());
}

} // namespace

template <Number Real>
void addLodProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    const auto ifOn = [](void (*work)(Run<Real>&, const LogicLod&)) {
        return [work](Run<Real>& run) {
            if (run.scenario().logicLod) {
                work(run, *run.scenario().logicLod);
            }
        };
    };
    processors.push_back({.name = "first viewers",
                          .phase = TickPhase::Start,
                          .run = ifOn(placeFirstViewers<Real>),
                          .reads = {Entities, Bodies, Intents, Battle, Footprints},
                          .writes = {UpdateRates, AgentIndex}});
    processors.push_back({.name = "viewers",
                          .phase = TickPhase::Prepare,
                          .run = ifOn(moveViewers<Real>),
                          .writes = {UpdateRates},
                          .after = {"orders"}});
    processors.push_back({.name = "levels",
                          .phase = TickPhase::Prepare,
                          .run = ifOn(giveOutLevels<Real>),
                          .reads = {Entities, Bodies, Intents, Footprints, AgentIndex},
                          .writes = {UpdateRates},
                          .after = {"viewers"}});
    processors.push_back({.name = "turns",
                          .phase = TickPhase::Prepare,
                          .run = ifOn(takeTurns<Real>),
                          .reads = {Entities, Bodies, Intents},
                          .writes = {UpdateRates},
                          .after = {"levels"}});
    processors.push_back({.name = "coasters",
                          .phase = TickPhase::Prepare,
                          .run = ifOn(chooseWhoCoasts<Real>),
                          .reads = {Entities, Bodies, Intents},
                          .writes = {UpdateRates},
                          .after = {"think and strike"}});
    processors.push_back({.name = "coast",
                          .phase = TickPhase::MoveRest,
                          .run = ifOn(moveCoasters<Real>),
                          .reads = {Entities, Footprints},
                          .writes = {Bodies, UpdateRates},
                          .after = {"move rest"}});
}

template void addLodProcessors(TickProcessors<float>&);
template void addLodProcessors(TickProcessors<Fixed>&);

} // namespace muster
