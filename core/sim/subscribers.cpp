#include "core/sim/subscribers.h"

#include "core/behavior/script.h"

namespace muster {
namespace {

template <Number Real>
void idleAtPost(Run<Real>& run, ecs::Entity entity) {
    if (const auto agent = BehavingAgent<Real>::of(run.state.registry.view(entity)); agent.takesOrders()) {
        startIdling(agent, run.scenario(), run.world, run.now());
        run.goalsChanged = true;
    }
}

/// A roof cannot be stood on, so an agent that has landed in a footprint is put out beside it.
template <Number Real>
void leaveRoof(Run<Real>& run, ecs::Entity entity) {
    leaveFootprints(run.world, agentOf<Real>(run.state.registry.view(entity)));
}

} // namespace

template <Number Real>
ecs::Subscribers<Run<Real>> tickSubscribers() {
    ecs::Subscribers<Run<Real>> subscribers;
    subscribers.template subscribe<JustReturned>(idleAtPost<Real>);
    subscribers.template subscribe<JustLanded>(leaveRoof<Real>);
    subscribers.template subscribe<Despawn>([](Run<Real>& run, ecs::Entity entity) {
        countDeparture(run.state.battle, run.state.registry.view(entity), Departure::Despawned);
        markFootprint(run, entity);
        run.noteLeaving(entity);
    });
    subscribers.template subscribe<Despawn>(
        [](Run<Real>& run, ecs::Entity entity) { run.state.registry.destroy(entity); });
    return subscribers;
}

template ecs::Subscribers<Run<float>> tickSubscribers();
template ecs::Subscribers<Run<Fixed>> tickSubscribers();

} // namespace muster
