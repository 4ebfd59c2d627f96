#include "core/behavior/traits.h"

#include "core/agents/nav_profile.h"
#include "core/behavior/behaving.h"
#include "core/behavior/rules.h"

namespace muster {
namespace {

template <Number Real>
void buildBehavior(TemplateBuilder& builder) {
    const BehaviorIntents<Real> intents(builder.archetype);
    builder.needs<Intent<Real>>();
    builder.add(BehaviorState{});
    builder.add(ecs::Shared{intents});
}

template <Number Real>
void setUpBehavior(ecs::EntityView view, const SpawnContext& spawn) {
    const auto agent = BehavingAgent<Real>::of(view);
    agent.behavior->post = spawn.feet;
    if (!agent.takesOrders()) {
        relabelBehavior(agent, Behavior::Idle);
    } else if (const std::optional<Point>& goal = spawn.placement.goal) {
        startBehavior(agent, Behavior::Travel, placePoint(spawn.world, *goal, agent.body()), spawn.now);
    } else {
        startIdling(agent, spawn.scenario, spawn.world, spawn.now);
    }
}

void buildVitals(TemplateBuilder& builder) {
    builder.add(Vitals{toMilliPoints(builder.archetype.health.value_or(Health{}).maximum), nobody});
}

void buildSquadMember(TemplateBuilder& builder) {
    builder.add(SquadMember{});
}

void setUpSquadMember(ecs::EntityView view, const SpawnContext& spawn) {
    view.get<SquadMember>().squad = squadNamed(spawn.spawner ? spawn.spawner->squad : spawn.placement.squad);
}

void buildBrain(TemplateBuilder& builder) {
    const Archetype& archetype = builder.archetype;
    if (archetype.attack || archetype.patrol || archetype.sleep || archetype.appear) {
        builder.needs<Identity, BehaviorState>();
        builder.add(Brain{});
        builder.add(Maneuver{});
    }
}

template <Number Real>
void setUpBrain(ecs::EntityView view, const SpawnContext& spawn) {
    Brain* brain = view.find<Brain>();
    if (!brain) {
        return;
    }
    const Archetype& archetype = spawn.scenario.archetypeOf(spawn.placement);
    const auto agent = BehavingAgent<Real>::of(view);
    brain->setTask(*agent.behavior, agent.intent->optionalGoal(), Task::AttackMove);
    if (archetype.sleep && brain->task == Task::Guard && spawn.placement.control == Control::Own) {
        brain->task = Task::Sleep;
        relabelBehavior(agent, Behavior::Sleep);
    }
    if (archetype.appear) {
        brain->appearing = true;
        brain->phaseEnd =
            FineTick(spawn.now + toTicks(archetype.appear->duration, spawn.scenario.sim.tickRate));
        relabelBehavior(agent, Behavior::Appear);
    }
}

bool hasSquads(const Scenario& scenario) {
    return std::ranges::any_of(scenario.agents,
                               [](const Placement& agent) { return !agent.squad.empty(); }) ||
           std::ranges::any_of(scenario.spawners,
                               [](const Spawner& spawner) { return !spawner.squad.empty(); });
}

} // namespace

template <Number Real>
std::vector<Trait> behaviorTraits(const Scenario& scenario) {
    std::vector<Trait> traits{{"behavior", buildBehavior<Real>, setUpBehavior<Real>},
                              {"brain", buildBrain, setUpBrain<Real>}};
    if (anyAttacks(scenario)) {
        traits.push_back({"vitals", buildVitals});
    }
    if (hasSquads(scenario)) {
        traits.push_back({"squad", buildSquadMember, setUpSquadMember});
    }
    return traits;
}

template std::vector<Trait> behaviorTraits<float>(const Scenario&);
template std::vector<Trait> behaviorTraits<Fixed>(const Scenario&);

} // namespace muster
