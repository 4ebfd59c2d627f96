#include "core/sim/effects.h"

#include "core/agents/ground_points.h"
#include "core/agents/intent.h"
#include "core/base/assert.h"
#include "core/base/sort_unique.h"
#include "core/behavior/script.h"
#include "core/math/trig.h"
#include "core/sim/refit.h"
#include "core/world/body_sweep.h"

namespace muster {

template <Number Real>
void launchAgents(Run<Real>& run, std::vector<Impulse<Real>> launches) {
    // In m/s along each axis. It keeps the sum of any number of launches within fixed point.
    constexpr Real largestSum = 10'000;
    std::erase_if(launches, [&](const Impulse<Real>& launch) {
        const auto agent = run.agent(launch.agent).value();
        return launch.velocity == Vec3<Real>{} || agent.pinned || agent.settings->launchImmunity >= 1;
    });
    // A sum of floats depends on its order, so fix one: weakest first, and ties by instigator.
    std::ranges::sort(launches, {}, [](const Impulse<Real>& launch) {
        const Vec3<Real> v = launch.velocity;
        return std::tuple(launch.agent, length(v), launch.instigator, v.x, v.y, v.z);
    });
    for (const Impulse<Real>& launch : launches) {
        const ecs::Entity entity = run.state.agents.at(launch.agent);
        if (!run.state.registry.view(entity).template has<Launched<Real>>()) {
            run.state.registry.add(entity, Launched<Real>{});
        }
        Vec3<Real>& sum = run.state.registry.view(entity).template get<Launched<Real>>().knockback;
        sum += launch.velocity;
        sum = {clamp(sum.x, -largestSum, largestSum), clamp(sum.y, -largestSum, largestSum),
               clamp(sum.z, -largestSum, largestSum)};
    }
}

template <Number Real>
void modifyAgent(Run<Real>& run, AgentId agent, const Modifiers& modifiers, double seconds) {
    MUSTER_ASSERT(seconds >= 0);
    run.state.modifiers.push_back({modifiers, agent, run.now() + toTicks(seconds, run.tickRate)});
    run.newlyModified.push_back(agent);
}

template <Number Real>
void updateModifiers(Run<Real>& run) {
    std::vector<TimedModifier>& timed = run.state.modifiers;
    std::vector<AgentId> changed = std::exchange(run.newlyModified, {});
    const auto firstNew = timed.end() - std::ssize(changed);
    std::ranges::stable_sort(firstNew, timed.end(), {}, &TimedModifier::agent);
    std::ranges::inplace_merge(timed, firstNew, {}, &TimedModifier::agent);
    std::erase_if(timed, [&](const TimedModifier& each) {
        if (each.endTick <= run.now()) {
            changed.push_back(each.agent);
        }
        return each.endTick <= run.now();
    });
    sortUnique(changed);

    for (const AgentId id : changed) {
        const auto own = std::ranges::equal_range(timed, id, {}, &TimedModifier::agent);
        Modifiers all;
        for (const TimedModifier& each : own) {
            all.stack(each.modifiers);
        }
        if (const std::optional<ecs::Entity> entity = run.state.find(id)) {
            own.empty() ? run.state.registry.template remove<Modifiers>(*entity)
                        : run.state.registry.add(*entity, all);
            const Agent<Real> agent = agentOf<Real>(run.state.registry.view(*entity));
            wake(agent);
            endCoast(agent);
        }
    }
}

template <Number Real>
void teleportAgent(Run<Real>& run, ecs::Entity entity, const Point& point, std::optional<double> yaw) {
    const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity));
    const Archetype& archetype = run.scenario().archetypes[indexOf(agent.identity->archetype)];
    const Placement wanted{.team = agent.identity->team,
                           .position = point,
                           .goal = {},
                           .scale = agent.collider->scale.toDouble()};
    const Vec3x feet = placeSpawn(run.world, archetype, wanted, run.scenario().sim.math);
    const Real lift = agent.hover ? min(agent.hover->hoverHeight,
                                        as<Real>(max(ceilingOver(run.world, feet, agent.body(),
                                                                 as<Fixed>(agent.hover->hoverHeight)) -
                                                         feet.z - agent.body().height,
                                                     0)))
                                  : 0;

    agent.pose->position = as<Real>(feet) + Vec3<Real>{0, 0, lift};
    agent.pose->heading = yaw ? as<Real>(directionAtDegrees(*yaw)) : agent.pose->heading;
    agent.motion->velocity = {};
    agent.motion->support = agent.hover ? Support::Flying : Support::Grounded;
    if (agent.nav) {
        agent.nav->forgetRoute();
    }
    if (Brain* brain = run.state.registry.view(entity).template find<Brain>()) {
        brain->tracking = {};
        // One with no order would walk straight back.
        if (!brain->inFormation && (isLeashed(brain->task) || brain->task == Task::Hold)) {
            brain->point = feet;
        }
    }
    wake(agent);
    endCoast(agent);
    run.changedBodies.push_back(entity);
    run.report.teleported.push_back(agent.identity->id);
    if (archetype.structure) {
        refitAgent(run, entity, {});
    }
}

template <Number Real>
void changeTeam(Run<Real>& run, ecs::Entity entity, TeamId team) {
    BattleState& battle = run.state.battle;
    Identity& identity = run.state.registry.view(entity).template get<Identity>();
    if (identity.team != team && identity.id < battle.uncounted) {
        battle.teamCounts[identity.team].countLoss();
        ++battle.teamCounts[team].everHad;
    }
    identity.team = team;
    refitAgent(run, entity, {});
    if (NavState* nav = run.state.registry.view(entity).template find<NavState>()) {
        nav->route = {};
    }
}

template <Number Real>
void setPuppet(Run<Real>& run, ecs::Entity entity, bool puppet) {
    if ((run.state.registry.view(entity).template get<Identity>().control == Control::External) == puppet) {
        return;
    }
    refitAgent(run, entity, {.control = puppet ? Control::External : Control::Own});
    const Agent<Real> agent = agentOf<Real>(run.state.registry.view(entity));
    if (agent.pinned) {
        return;
    }
    // Physics may have left it in a wall, or in the air.
    const Vec3x feet = agent.feet();
    const Vec3x under = run.world.place(run.world.bounds().nearestTo(feet.xy()), feet.z, agent.body());
    const Vec3x place = nearestPlaceOnMap(run.world, under, agent.body());
    const bool isAloft = feet.z > place.z + agent.body().step;
    agent.pose->position = as<Real>(withHeight(place.xy(), isAloft ? feet.z : place.z));
    if (!agent.hover) {
        agent.motion->support = isAloft ? Support::Falling : Support::Grounded;
    }
}

template <Number Real>
void applyHits(Run<Real>& run, const HitResults& hits) {
    for (const ecs::Entity entity : hits.killed) {
        killAgent(run, entity);
    }
    for (const GateId gate : hits.damagedGates) {
        run.state.battle.fallen.has(gate) ? setGate(run, gate, true) : markFootprint(run, gate);
    }
    std::vector<Impulse<Real>> launches;
    for (const HitEffect& effect : hits.effects) {
        launches.push_back({effect.victim, as<Real>(withinSpeedLimit(effect.knockback)), effect.attacker});
        if (effect.slow) {
            modifyAgent(run, effect.victim, {.slow = as<Fixed>(1 - effect.slow->strength)},
                        effect.slow->duration);
        }
    }
    launchAgents(run, std::move(launches));
}

template <Number Real>
void killAgent(Run<Real>& run, ecs::Entity entity) {
    const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity));
    startBehavior(agent, Behavior::Die, std::nullopt, run.now());
    run.state.signals.template raise<Despawn>(entity,
                                              run.now() + run.rules().of(agent.identity->archetype).dying);
    if (Maneuver* maneuver = run.state.registry.view(entity).template find<Maneuver>()) {
        *maneuver = {};
    }
    countDeparture(run.state.battle, run.state.registry.view(entity), Departure::Lost);
    markFootprint(run, entity);
    run.state.registry.add(entity, Dead{});
    run.state.battle.crowdsStale = true;
}

template <Number Real>
void setGate(Run<Real>& run, GateId gate, bool open, std::optional<TeamId> team) {
    MUSTER_ASSERT(indexOf(gate) < run.scenario().map.gates.size());
    RunState& state = run.state;
    state.gates.set(gate, (open && !team) || state.battle.fallen.has(gate));
    state.gatesOpenFor.erase(gate);
    if (open && team && !state.gates.has(gate)) {
        state.gatesOpenFor[gate] = *team;
    }
    markFootprint(run, gate);
}

template void launchAgents(Run<float>&, std::vector<Impulse<float>>);
template void launchAgents(Run<Fixed>&, std::vector<Impulse<Fixed>>);
template void modifyAgent(Run<float>&, AgentId, const Modifiers&, double);
template void modifyAgent(Run<Fixed>&, AgentId, const Modifiers&, double);
template void updateModifiers(Run<float>&);
template void updateModifiers(Run<Fixed>&);
template void teleportAgent(Run<float>&, ecs::Entity, const Point&, std::optional<double>);
template void teleportAgent(Run<Fixed>&, ecs::Entity, const Point&, std::optional<double>);
template void changeTeam(Run<float>&, ecs::Entity, TeamId);
template void changeTeam(Run<Fixed>&, ecs::Entity, TeamId);
template void setPuppet(Run<float>&, ecs::Entity, bool);
template void setPuppet(Run<Fixed>&, ecs::Entity, bool);
template void applyHits(Run<float>&, const HitResults&);
template void applyHits(Run<Fixed>&, const HitResults&);
template void killAgent(Run<float>&, ecs::Entity);
template void killAgent(Run<Fixed>&, ecs::Entity);
template void setGate(Run<float>&, GateId, bool, std::optional<TeamId>);
template void setGate(Run<Fixed>&, GateId, bool, std::optional<TeamId>);

} // namespace muster
