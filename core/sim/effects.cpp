#include "core/sim/effects.h"

#include "core/agents/intent.h"
#include "core/base/assert.h"
#include "core/behavior/script.h"
#include "core/world/outline.h"

namespace muster {

template <Number Real>
void launchAgents(Run<Real>& run, std::vector<Impulse<Real>> launches) {
    // In m/s along each axis. It keeps the sum of any number of launches within fixed point.
    constexpr Real largestSum = 10'000;
    std::erase_if(launches, [&](const Impulse<Real>& launch) {
        const Agent<Real> agent = run.agent(launch.agent).value();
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
void slowAgent(Run<Real>& run, AgentId agent, double strength, double seconds) {
    MUSTER_ASSERT(strength >= 0 && strength <= 1 && seconds >= 0);
    run.state.slows.push_back({agent, as<Fixed>(strength), run.now() + toTicks(seconds, run.tickRate)});
}

template <Number Real>
void killAgent(Run<Real>& run, ecs::Entity entity) {
    const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity));
    startBehavior(agent, Behavior::Die, std::nullopt, run.now());
    run.state.signals.template raise<Despawn>(entity,
                                              run.now() + run.rules.of(agent.identity->archetype).dying);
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
    MUSTER_ASSERT(indexOf(gate) < run.scenario.map.gates.size());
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
template void slowAgent(Run<float>&, AgentId, double, double);
template void slowAgent(Run<Fixed>&, AgentId, double, double);
template void killAgent(Run<float>&, ecs::Entity);
template void killAgent(Run<Fixed>&, ecs::Entity);
template void setGate(Run<float>&, GateId, bool, std::optional<TeamId>);
template void setGate(Run<Fixed>&, GateId, bool, std::optional<TeamId>);

} // namespace muster
