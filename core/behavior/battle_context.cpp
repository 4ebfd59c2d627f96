#include "core/behavior/battle_context.h"

namespace muster {

Vec2x BattleContext::headingOf(const AgentView& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<Pose<float>>().heading)
                                                      : view.get<Pose<Fixed>>().heading;
}

SquadId BattleContext::squadOf(const AgentView& agent) const {
    return registry.view(agent.entity).get<SquadMember>().squad;
}

Fixed BattleContext::massOf(const AgentView& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return rules.scenario.sim.math == MathMode::Float ? as<Fixed>(view.get<AgentBody<float>>().mass)
                                                      : view.get<AgentBody<Fixed>>().mass;
}

bool BattleContext::isThrown(const AgentView& agent) const {
    const ecs::EntityView view = registry.view(agent.entity);
    return view.has<Launched<float>>() || view.has<Launched<Fixed>>();
}

bool BattleContext::wayIsClear(const AgentView& agent, const NavState* nav, Vec3x from, Vec3x to) const {
    const Body body = bodyOf(agent);
    if (!world.inSight(from, to, body)) {
        return false;
    }
    if (nav == nullptr || body.stance == Stance::Airborne || world.data().areas.size() == 1) {
        return true;
    }
    const Mobility& mobility = navigator.mobility(nav->profile);
    return mobility.weighsAllAlike() || mobility.lineCost(from, to) < impassable;
}

} // namespace muster
