#include "core/sim/route_processors.h"

#include "core/agents/intent.h"
#include "core/agents/storage_order.h"
#include "core/behavior/formations.h"
#include "core/jobs/jobs.h"
#include "core/movement/tuning.h"
#include "core/navigation/jams.h"
#include "core/navigation/planner.h"
#include "core/platform/compiler.h"

namespace muster {
namespace {

template <Number Real>
void addRequest(const Run<Real>& run, const Agent<Real>& agent, std::vector<RouteRequest>& requests) {
    // Metres. Each of a melee has a target of its own, which is near and soon moves, so a field to it would
    // be wasted.
    constexpr Fixed meleeDistance = 40;

    const Intent<Real>& intent = *agent.intent;
    const Vec3x feet = agent.routeStart(run.world);
    const bool goalMoves = agent.goalMoves() && !intent.straight;
    const bool byField = (intent.byField || agent.settings->navigation == NavigationMode::FlowField) &&
                         !agent.nav->route.weighsQueues &&
                         !(goalMoves && wideSquare(intent.goal.xy() - feet.xy()) < wideSquare(meleeDistance));
    // Filled in place: to copy one that has just been written stalls the CPU.
    RouteRequest& request = requests.emplace_back(RouteRequest{&agent.nav->route});
    request.id = agent.identity->id;
    request.agent = agent.navAgent();
    request.mode = byField ? RouteMode::FlowField : RouteMode::AStar;
    request.goalMoves = goalMoves;
    request.feet = feet;
    request.goal = intent.straight ? agent.nav->route.goal : intent.goal;
    request.lot = scramble(scramble(run.scenario().sim.seed) + indexOf(agent.identity->id));
}

template <Number Real>
void askAfterMapChange(const Run<Real>& run, const Agent<Real>& agent) {
    Route& route = agent.nav->route;
    const auto path = route.kind == RouteKind::Path ? run.state.routes.paths.find(agent.identity->id)
                                                    : run.state.routes.paths.end();
    if (run.mapChange.outdates(route,
                               path != run.state.routes.paths.end() ? std::span(path->second)
                                                                    : std::span<const PathCorner>(),
                               agent.feet(), as<Fixed>(agent.collider->radius))) {
        route.askFrom(run.now());
        wake(agent);
    }
}

template <Number Real>
MUSTER_FLATTEN void listRequests(const Run<Real>& run, const Agent<Real>& first, std::size_t count,
                                 std::vector<RouteRequest>& requests) {
    const bool alwaysRouted = first.settings->navigation != NavigationMode::Direct;
    const bool mayBreach = first.maneuver && !run.world.footprints().empty();
    // Whether it may breach changes with no notice.
    const bool checksAll = !run.mapChange.empty() || mayBreach;
    const GoalState* const states = &first.goalState[0];
    // In a loop of its own, since it passes over nearly all.
    const auto nextDue = [&](std::size_t row) {
        return checksAll ? row
                         : static_cast<std::size_t>(std::ranges::find(states + row, states + count, false,
                                                                      &GoalState::routeUpToDate) -
                                                    states);
    };
    for (std::size_t row = nextDue(0); row < count; row = nextDue(row + 1)) {
        const Intent<Real>& intent = first.intent[row];
        if (!intent.hasGoal() || !(alwaysRouted || intent.byField)) {
            continue;
        }
        Route& route = first.nav[row].route;
        if (!run.mapChange.empty()) {
            askAfterMapChange(run, first + row);
        }
        if (intent.straight && !(mayBreach && first.maneuver[row].breaches && route.breach)) {
            continue;
        }
        const bool breaches = first.maneuver && first.maneuver[row].breaches;
        if (!intent.straight && route.isOutdated(intent.goal, breaches)) {
            const Agent<Real> agent = first + row;
            route.noteGoal(intent.goal, breaches, agent.goalMoves(), agent.feet().xy(), run.now(),
                           run.navigator.profile(agent.nav->profile).cooldown);
        }
        if (route.need != RouteNeed::None && route.askedAt <= run.now()) {
            wake(first + row);
            if (!waitsForField(run.navigator, run.state.routes, (first + row).navAgent(), route)) {
                addRequest(run, first + row, requests);
            }
        }
        first.goalState[row].routeUpToDate = route.need == RouteNeed::None;
    }
}

template <Number Real>
std::optional<HeldUp> asHeldUp(const Run<Real>& run, const Agent<Real>& agent) {
    // Seconds after a plan in which it may still be speeding up, or working its way out of the last queue.
    constexpr int settingOff = 2;
    constexpr int leavingJam = 8;
    // Metres outside the crowd at its goal within which being slow is only arriving.
    constexpr Fixed arriving = 2;

    const CrowdState<Real>& crowd = *agent.crowd;
    Route& route = agent.nav->route;
    const auto left = as<Fixed>(crowd.distanceLeft);
    const bool followsRoute = agent.navigationMode() != NavigationMode::Direct && !agent.goalMoves() &&
                              !agent.hover && route.kind != RouteKind::None &&
                              route.need == RouteNeed::None && !route.breach && !route.unreachable &&
                              route.link == LinkWay::None;
    // One that goes round others on its own is not held up, until it has given that up.
    if (!followsRoute || abs(crowd.roundBudget) > 1 || left < agent.goalState->crowdRadius + arriving ||
        run.now() < route.plannedAt + (route.avoidsJam ? leavingJam : settingOff) * run.tickRate) {
        return std::nullopt;
    }
    const auto speed = as<Fixed>(agent.settings->speed);
    const Fixed headway = agent.motion->rank == Rank::Waiting
                              ? Fixed{}
                              : max(as<Fixed>(crowd.wantedSpeed * (1 - crowd.jam)), speed * 0.01);
    return HeldUp{&route, agent.identity->id, agent.navAgent(), agent.feet(), route.goal.xy(), left, speed,
                  headway};
}

template <Number Real>
void reviewJams(Run<Real>& run, std::span<const RoutedQuery::Chunk> chunks) {
    const std::vector<HeldUp> all = parallelCollect<HeldUp>(
        chunks.size(), chunksPerTask, [&](std::size_t index, std::vector<HeldUp>& found) {
            const Agent<Real> first = agentOf<Real>(chunks[index].front());
            for (std::size_t row = 0; row < chunks[index].size(); ++row) {
                if (!first.intent[row].straight &&
                    (first.crowd[row].jam > Real(queueingJam) || first.motion[row].rank == Rank::Waiting)) {
                    if (const std::optional<HeldUp> held = asHeldUp(run, first + row)) {
                        found.push_back(*held);
                    }
                }
            }
        });
    for (const AgentId id : divertFromJams(run.navigator, run.state.routes, all, run.now())) {
        const Agent<Real> agent = agentOf<Real>(run.state.registry.view(run.state.agents.at(id)));
        agent.crowd->blockedFor = 0;
        agent.crowd->roundBudget = 0;
        wake(agent);
    }
}

template <Number Real>
void dropUnused(Run<Real>& run) {
    using Routed = ecs::Query<const NavState, const Identity>;
    std::vector<Routed::Chunk> chunks;
    Routed(run.state.registry).list(chunks);
    const auto listUses = [&](std::size_t index, std::vector<RouteUse>& uses) {
        const auto identities = chunks[index].get<Identity>();
        for (std::size_t row = 0; const NavState& nav : chunks[index].get<NavState>()) {
            const Identity& identity = identities[row++];
            noteRouteUse(run.navigator, identity.id, {nav.profile, identity.team, nav.route.breaches},
                         nav.route, uses);
        }
    };
    dropUnusedRoutes(run.navigator, run.state.routes, run.now(),
                     parallelCollect<RouteUse>(chunks.size(), chunksPerTask, listUses));
}

template <Number Real>
void updateRoutes(Run<Real>& run) {
    MUSTER_ASSERT(run.outdatedFootprints.empty());
    RunState& state = run.state;
    if (run.now() % run.tickRate == 0 && (!state.routes.paths.empty() || !state.routes.fields.empty())) {
        dropUnused(run);
    }
    run.prepareRoutes();
    if (!run.mapChange.empty()) {
        noteMapChange(state.battle, run.mapChange);
    }

    std::vector<RoutedQuery::Chunk> chunks;
    listByPlace(RoutedQuery(state.registry), chunks);
    std::vector<RouteRequest> requests = parallelCollect<RouteRequest>(
        chunks.size(), chunksPerTask, [&](std::size_t index, std::vector<RouteRequest>& found) {
            // Most chunks take less time than memory does to answer.
            constexpr std::size_t lookAhead = 3;
            if (index + lookAhead < chunks.size()) {
                const std::span later = chunks[index + lookAhead].template get<GoalState>();
                prefetchRuns(later.size(), later.data());
                prefetchWhole(chunks[index + lookAhead].template get<ecs::PerChunk<ChunkRest>>());
            }
            if (!chunks[index].template get<ecs::PerChunk<ChunkRest>>().atRest || !run.mapChange.empty()) {
                listRequests(run, agentOf<Real>(chunks[index].front()), chunks[index].size(), found);
            }
        });
    run.mapChange = {};
    if (run.now() % toTicks(jamReviewSeconds, run.tickRate) == 2) {
        reviewJams<Real>(run, chunks);
    }
    planRoutes(run.navigator, state.routes, requests, run.now(), state.registry.size(), run.linkQueues);
}

} // namespace

template <Number Real>
void addRouteProcessors(TickProcessors<Real>& processors) {
    using enum TickData;
    processors.push_back({.name = "routes",
                          .phase = TickPhase::Prepare,
                          .run = updateRoutes<Real>,
                          .reads = {Entities, Footprints},
                          .writes = {Bodies, Intents, Routes, Battle},
                          .after = {"crowds"}});
}

template void addRouteProcessors(TickProcessors<float>&);
template void addRouteProcessors(TickProcessors<Fixed>&);

} // namespace muster
