#include "core/sim/subscribers.h"

#include "core/behavior/script.h"
#include "core/world/outline.h"
#include "core/world/surfaces.h"

namespace muster {
namespace {

template <Number Real>
void idleAtPost(Run<Real>& run, ecs::Entity entity) {
    if (const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity)); agent.takesOrders()) {
        startIdling(agent, run.scenario, run.world, run.now());
        run.goalsChanged = true;
    }
}

/// A gate's top cannot be stood on, so an agent that has landed in a shut gate is put out beside it.
template <Number Real>
void leaveShutGate(Run<Real>& run, ecs::Entity entity) {
    const Agent<Real> agent = agentOf<Real>(run.state.registry.view(entity));
    const Surfaces& surfaces = run.world.surfaces();
    const Vec3x feet = agent.feet();
    const auto isRoundIt = [&](const Solid* solid) {
        return solid->gate != GateId::None && obstructs(*solid, feet.z, agent.body(), run.state.gates) &&
               encloses(solid->outline, feet.xy());
    };
    if (std::ranges::any_of(surfaces.solids(surfaces.lattice().tileAt(feet.xy())), isRoundIt)) {
        agent.pose->position =
            as<Real>(run.world.nearestStandingPlace(feet, agent.body(), run.state.gates).value_or(feet));
    }
}

} // namespace

template <Number Real>
ecs::Subscribers<Run<Real>> tickSubscribers() {
    ecs::Subscribers<Run<Real>> subscribers;
    subscribers.template subscribe<JustReturned>(idleAtPost<Real>);
    subscribers.template subscribe<JustLanded>(leaveShutGate<Real>);
    subscribers.template subscribe<Despawn>([](Run<Real>& run, ecs::Entity entity) {
        countDeparture(run.state.battle, run.state.registry.view(entity), Departure::Despawned);
    });
    subscribers.template subscribe<Despawn>(
        [](Run<Real>& run, ecs::Entity entity) { run.state.registry.destroy(entity); });
    return subscribers;
}

template ecs::Subscribers<Run<float>> tickSubscribers();
template ecs::Subscribers<Run<Fixed>> tickSubscribers();

} // namespace muster
