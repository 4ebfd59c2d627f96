#include "core/behavior/battlefield.h"

namespace muster {

Vec2x Battlefield::velocityOf(const Sighting& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<Motion<float>>().velocity.xy())
                                                      : view.get<Motion<Fixed>>().velocity.xy();
}

Vec2x Battlefield::headingOf(const Sighting& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<Pose<float>>().heading)
                                                      : view.get<Pose<Fixed>>().heading;
}

SquadId Battlefield::squadOf(const Sighting& agent) const {
    const Enlisted* enlisted = registry.view(agent.entity).find<Enlisted>();
    return enlisted ? enlisted->squad : SquadId::None;
}

} // namespace muster
