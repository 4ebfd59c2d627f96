#include "core/sim/lod_processors.h"

#include "core/movement/move.h"

namespace muster {
namespace {

template <Number Real>
LogicContext logicContextOf(const Run<Real>& run, const LogicLod& settings) {
    return {settings, run.state.viewers, run.world, run.state.gates, run.tickRate, run.rules, run.agentIndex};
}

bool isUsable(const ViewerCommand& command) {
    const Viewer viewer = command.viewer.value_or(Viewer{});
    const Point& at = viewer.position;
    return indexOf(command.id) < limits::viewers &&
           std::isfinite(at.xy.x + at.xy.y + at.z.value_or(0) + viewer.yaw + viewer.fieldOfView);
}

template <Number Real>
void placeFirstViewers(Run<Real>& run, const LogicLod& settings) {
    for (std::uint8_t id = 0; const Viewer& viewer : settings.viewers) {
        setViewer(run.state.viewers, ViewerId{id++}, viewer, run.world);
    }
    run.levelsOutdated = false;
    if (run.rules.hasFighters) {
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
    for (const Command& command : run.commands) {
        if (const auto* move = std::get_if<ViewerCommand>(&command); move && isUsable(*move)) {
            setViewer(run.state.viewers, move->id, move->viewer, run.world);
        }
    }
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
void letThemCoast(Run<Real>& run, const LogicLod& /*settings*/) {
    coastAgents(run.state.registry, run.moveContext());
}

} // namespace

template <Number Real>
void addLodProcessors(TickProcessors<Real>& processors) {
    const auto add = [&](TickPhase phase, std::string name, void (*work)(Run<Real>&, const LogicLod&),
                         std::string after, std::string group = "lod") {
        const auto ifOn = [work](Run<Real>& run) {
            if (run.scenario.logicLod) {
                work(run, *run.scenario.logicLod);
            }
        };
        processors.push_back({std::move(name), phase, {std::move(after)}, {}, ifOn, std::move(group)});
    };
    add(TickPhase::Start, "first viewers", placeFirstViewers, "first observers");
    add(TickPhase::Prepare, "viewers", moveViewers, "orders");
    add(TickPhase::Prepare, "levels", giveOutLevels, "viewers");
    add(TickPhase::Prepare, "turns", takeTurns, "levels");
    add(TickPhase::Prepare, "coasters", chooseWhoCoasts, "slows", "coasting");
    add(TickPhase::MoveRest, "coast", letThemCoast, "move rest", "coasting");
}

template void addLodProcessors(TickProcessors<float>&);
template void addLodProcessors(TickProcessors<Fixed>&);

} // namespace muster
