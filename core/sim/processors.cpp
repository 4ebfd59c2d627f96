#include "core/sim/processors.h"

#include "core/agents/crowds.h"
#include "core/agents/intent.h"
#include "core/behavior/script.h"
#include "core/movement/move.h"
#include "core/sim/apply_commands.h"
#include "core/sim/battle_processors.h"
#include "core/sim/host_processors.h"
#include "core/sim/lod_processors.h"
#include "core/sim/spawn_processors.h"
#include "core/world/outline.h"
#include "core/world/surfaces.h"

namespace muster {
namespace {

/// Last tick's "just finished" signal ends a return.
template <Number Real>
void finishReturns(Run<Real>& run) {
    for (const MoveEvent event : run.state.events) {
        const std::optional<BehavingAgent<Real>> agent =
            event.kind == MoveEventKind::Returned ? run.agent(event.agent) : std::nullopt;
        if (agent) {
            startIdling(*agent, run.scenario, run.world, run.now());
            run.goalsChanged = true;
        }
    }
}

/// One that is driven from outside stands still unless this tick's commands move it.
template <Number Real>
void haltPinned(Run<Real>& run) {
    for (const auto chunk :
         ecs::Query<Motion<Real>, CrowdState<Real>, ecs::All<Pinned>>(run.state.registry)) {
        for (Motion<Real>& motion : chunk.template get<Motion<Real>>()) {
            motion.velocity = {};
        }
        std::ranges::fill(chunk.template get<CrowdState<Real>>(), CrowdState<Real>{});
    }
}

template <Number Real>
void applyGivenCommands(Run<Real>& run) {
    applyCommands(run, run.commands);
}

template <Number Real>
void stackSlows(Run<Real>& run) {
    std::vector<ActiveSlow>& slows = run.state.slows;
    for (auto slow = slows.begin(); slow != slows.end();) {
        const AgentId agent = slow->agent;
        Slowed<Real> slowed;
        for (; slow != slows.end() && slow->agent == agent; ++slow) {
            slowed.factor *= slow->endTick > run.now() ? 1 - as<Real>(slow->strength) : 1;
        }
        const std::optional<ecs::Entity> entity = run.state.find(agent);
        if (entity && slowed.factor < 1) {
            run.state.registry.add(*entity, slowed);
        } else if (entity) {
            run.state.registry.template remove<Slowed<Real>>(*entity);
        }
    }
    std::erase_if(slows, [&](const ActiveSlow& slow) { return slow.endTick <= run.now(); });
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

/// Each of a melee has a target of its own, which is near and soon moves, so a field to it would be wasted.
template <Number Real>
std::optional<RouteMode> modeOfPursuit(const Agent<Real>& agent) {
    constexpr Fixed near = 40;
    const Intent<Real>& intent = *agent.intent;
    const bool brief =
        intent.goalKind == GoalKind::Target && length(intent.goal.xy() - agent.feet().xy()) < near;
    return brief ? std::optional(RouteMode::AStar) : std::nullopt;
}

/// Each search delays the next of its team, so those nearest their goals ask first, and the seed breaks ties.
template <Number Real>
std::vector<AgentId> agentsNeedingRoutes(Run<Real>& run) {
    std::vector<std::tuple<std::int64_t, std::uint64_t, AgentId>> asking;
    for (const auto chunk : ecs::Query<const NavState, const Intent<Real>, const Identity, const Pose<Real>>(
             run.state.registry)) {
        const auto nav = chunk.template get<NavState>();
        const auto intents = chunk.template get<Intent<Real>>();
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            if (intents[row].hasGoal() && !intents[row].straight &&
                nav[row].route.needsPlan(intents[row].goal, run.now(), run.state.gates)) {
                const Vec2x place = as<Fixed>(chunk.template get<Pose<Real>>()[row].position.xy());
                const AgentId id = chunk.template get<Identity>()[row].id;
                asking.emplace_back(wideSquare(intents[row].goal.xy() - place),
                                    scramble(scramble(run.scenario.sim.seed) + indexOf(id)), id);
            }
        }
    }
    std::ranges::sort(asking);
    std::vector<AgentId> ids(asking.size());
    std::ranges::transform(asking, ids.begin(), [](const auto& each) { return std::get<AgentId>(each); });
    return ids;
}

/// Each team has a queue of its own, so none waits for another's searches.
template <Number Real>
void planRoutes(Run<Real>& run) {
    for (const AgentId id : agentsNeedingRoutes(run)) {
        const Agent<Real> agent = agentOf<Real>(run.state.registry.view(run.state.agents.at(id)));
        const MoveSettings<Real>& settings = *agent.settings;
        if (agent.navigationMode() == NavigationMode::Direct) {
            continue;
        }
        wake(agent);
        // A field's delay comes each time its direction is read.
        const bool byPath = agent.navigationMode() == NavigationMode::AStar;
        const Tick reaction =
            byPath ? agent.identity->random.between(settings.quickestReaction, settings.slowestReaction) : 0;
        run.navigator.plan(agent.nav->route, run.state.planning[agent.identity->team], agent.navProfile(),
                           agent.routeStart(run.world), agent.intent->goal, run.now(), reaction,
                           run.state.gates, modeOfPursuit(agent));
    }
}

template <Number Real>
void takeSnapshot(Run<Real>& run) {
    run.snapshot.take(run.state.registry);
}

template <Number Real>
void moveFirst(Run<Real>& run) {
    moveAgents(run.snapshot, 0, run.split, run.moveContext(), run.simd);
}

template <Number Real>
void moveRest(Run<Real>& run) {
    moveAgents(run.snapshot, run.split, run.snapshot.size(), run.moveContext(), run.simd);
}

template <Number Real>
void collectEvents(Run<Real>& run) {
    std::vector<MoveEvent>& events = run.state.events;
    events.clear();
    for (const auto chunk : ecs::Query<Motion<Real>, const Identity>(run.state.registry)) {
        const auto motions = chunk.template get<Motion<Real>>();
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            if (motions[row].events != 0) {
                const AgentId id = chunk.template get<Identity>()[row].id;
                forEachEvent(std::exchange(motions[row].events, 0),
                             [&](MoveEventKind kind) { events.push_back({id, kind}); });
            }
        }
    }
    std::ranges::sort(events);
}

template <Number Real>
void removeLost(Run<Real>& run) {
    for (const MoveEvent event : run.state.events) {
        if (event.kind == MoveEventKind::Lost) {
            const ecs::Entity entity = run.state.agents.at(event.agent);
            countDeparture(run.state.battle, run.state.registry.view(entity), Departure::Lost);
            run.deferred.destroy(ecs::Issuer{indexOf(event.agent)}, entity);
        }
    }
}

/// A gate's top cannot be stood on, so one that landed in a shut gate in the last tick is put out beside it.
template <Number Real>
void landBesideGates(Run<Real>& run) {
    const Surfaces& surfaces = run.world.surfaces();
    for (const MoveEvent event : run.state.events) {
        const std::optional<Agent<Real>> agent =
            event.kind == MoveEventKind::Landed ? run.agent(event.agent) : std::nullopt;
        if (!agent) {
            continue;
        }
        const Vec3x feet = agent->feet();
        const auto isRoundIt = [&](const Solid* solid) {
            return solid->gate != GateId::None && obstructs(*solid, feet.z, agent->body(), run.state.gates) &&
                   encloses(solid->outline, feet.xy());
        };
        if (std::ranges::any_of(surfaces.solids(surfaces.lattice().tileAt(feet.xy())), isRoundIt)) {
            agent->pose->position =
                as<Real>(run.world.nearestStandingPlace(feet, agent->body(), run.state.gates).value_or(feet));
        }
    }
}

template <Number Real>
void endLaunches(Run<Real>& run) {
    for (const auto chunk : ecs::Query<const Launched<Real>, const Identity>(run.state.registry)) {
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            if (chunk.template get<Launched<Real>>()[row].countdown == 0) {
                const AgentId id = chunk.template get<Identity>()[row].id;
                run.deferred.template remove<Launched<Real>>(ecs::Issuer{indexOf(id)}, chunk.entities()[row]);
            }
        }
    }
}

template <Number Real>
void endTick(Run<Real>& run) {
    run.deferred.apply(run.state.registry);
    run.notifyObservers();
    measureCrowdsIfChanged(run);
    run.navigator.trim();
    ++run.state.tick;
}

} // namespace

template <Number Real>
ecs::Schedule<Run<Real>, TickPhase> tickSchedule(ecs::Role role) {
    TickProcessors<Real> processors;
    const auto add = [&](TickPhase phase, std::string name, void (*run)(Run<Real>&),
                         std::vector<std::string> after, std::string group = {}) {
        processors.push_back({std::move(name), phase, std::move(after), {}, run, std::move(group)});
    };
    add(TickPhase::Start, "first observers", notifyObservers, {"first agents"});
    add(TickPhase::Start, "first crowds", measureCrowdsIfChanged, {"first observers"});
    add(TickPhase::Prepare, "finish returns", finishReturns, {});
    add(TickPhase::Prepare, "halt pinned", haltPinned, {});
    add(TickPhase::Prepare, "landings", landBesideGates, {});
    add(TickPhase::Prepare, "commands", applyGivenCommands, {"finish returns", "halt pinned", "landings"},
        "structure");
    addSpawnProcessors(processors);
    add(TickPhase::Prepare, "observers", notifyObservers, {"spawn"});
    addBattleProcessors(processors);
    add(TickPhase::Prepare, "slows", stackSlows, {"battle"}, "structure");
    add(TickPhase::Prepare, "crowds", measureCrowdsIfChanged, {"battle"});
    add(TickPhase::Prepare, "routes", planRoutes, {"battle"});
    // The snapshot points into chunks, so it follows all that adds or removes a fragment. It also
    // notes who coasts.
    add(TickPhase::Prepare, "snapshot", takeSnapshot, {"structure", "battle", "coasters"});
    add(TickPhase::MoveFirst, "move first", moveFirst, {});
    add(TickPhase::MoveRest, "move rest", moveRest, {});
    addLodProcessors(processors);
    add(TickPhase::Merge, "events", collectEvents, {});
    add(TickPhase::Merge, "kill plane", removeLost, {"events"});
    add(TickPhase::Merge, "recovery", endLaunches, {});
    add(TickPhase::Merge, "end", endTick, {"kill plane", "recovery"});
    addHostProcessors(processors);
    return ecs::Schedule<Run<Real>, TickPhase>(std::move(processors), role);
}

template ecs::Schedule<Run<float>, TickPhase> tickSchedule(ecs::Role);
template ecs::Schedule<Run<Fixed>, TickPhase> tickSchedule(ecs::Role);

} // namespace muster
