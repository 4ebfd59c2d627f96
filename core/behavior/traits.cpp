#include "core/behavior/traits.h"

#include "core/agents/settings.h"
#include "core/behavior/rules.h"

namespace muster {
namespace {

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
        builder.needs<Identity, Goal>();
        builder.add(Brain{});
        builder.add(Focus{});
    }
}

void setUpBrain(ecs::EntityView view, const SpawnContext& spawn) {
    Brain* brain = view.find<Brain>();
    if (!brain) {
        return;
    }
    const Archetype& archetype = spawn.scenario.archetypeOf(spawn.placement);
    Goal& goal = view.get<Goal>();
    brain->assume(goal, Task::AttackMove);
    if (archetype.sleep && brain->task == Task::Guard && spawn.placement.control == Control::Own) {
        brain->task = Task::Sleep;
        goal.behavior = Behavior::Sleep;
    }
    if (archetype.appear) {
        brain->appearing = true;
        brain->phaseEnd =
            FineTick(spawn.now + toTicks(archetype.appear->duration, spawn.scenario.sim.tickRate));
        goal.behavior = Behavior::Appear;
    }
}

bool hasSquads(const Scenario& scenario) {
    return std::ranges::any_of(scenario.agents,
                               [](const Placement& agent) { return !agent.squad.empty(); }) ||
           std::ranges::any_of(scenario.spawners,
                               [](const Spawner& spawner) { return !spawner.squad.empty(); });
}

} // namespace

std::vector<Trait> behaviorTraits(const Scenario& scenario) {
    std::vector<Trait> traits{{"mind", buildBrain, setUpBrain}};
    if (anyAttacks(scenario)) {
        traits.push_back({"vitals", buildVitals});
    }
    if (hasSquads(scenario)) {
        traits.push_back({"squad", buildSquadMember, setUpSquadMember});
    }
    return traits;
}

} // namespace muster
