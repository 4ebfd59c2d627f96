#include "core/behavior/battle_context.h"

namespace muster {

Vec2x BattleContext::velocityOf(const AgentView& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<Motion<float>>().velocity.xy())
                                                      : view.get<Motion<Fixed>>().velocity.xy();
}

Vec2x BattleContext::headingOf(const AgentView& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<Pose<float>>().heading)
                                                      : view.get<Pose<Fixed>>().heading;
}

SquadId BattleContext::squadOf(const AgentView& agent) const {
    const SquadMember* member = registry.view(agent.entity).find<SquadMember>();
    return member ? member->squad : SquadId::None;
}

} // namespace muster
