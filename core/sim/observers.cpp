#include "core/sim/observers.h"

namespace muster {

template <Number Real>
ecs::Observers<Run<Real>> tickObservers() {
    ecs::Observers<Run<Real>> observers;
    observers.template onAdded<Identity>([](Run<Real>& run, ecs::Entity entity) {
        if (run.state.registry.contains(entity)) {
            const ecs::EntityView view = run.state.registry.view(entity);
            run.arrivals.push_back(view.get<Identity>().id);
            // A structure is in no crowd.
            run.goalsChanged |= !view.has<Structure>();
        }
    });
    // However it went, and whoever took it out.
    observers.template onRemoved<Identity>([](Run<Real>& run, ecs::Entity /*entity*/, const Identity& last) {
        run.state.agents.forget(last.id);
        run.departures.push_back(last.id);
        // In a battle someone goes in nearly every tick, so the crowds wait for their next regular measure.
        (run.rules().hasFighters ? run.state.battle.crowdsStale : run.goalsChanged) = true;
    });
    observers.template onAdded<UpdateRate>(
        [](Run<Real>& run, ecs::Entity /*entity*/) { run.levelsOutdated = true; });
    return observers;
}

template ecs::Observers<Run<float>> tickObservers();
template ecs::Observers<Run<Fixed>> tickObservers();

} // namespace muster
