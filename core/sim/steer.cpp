#include "core/sim/steer.h"

#include "core/agents/ground_points.h"
#include "core/agents/intent.h"
#include "core/behavior/orders.h"
#include "core/math/trig.h"
#include "core/sim/effects.h"

namespace muster {
namespace {

/// Each is a crowd of its own, so it keeps the rules of the road with all the others. These keys lie below
/// those of formations.
GoalKey crowdOfOne(AgentId agent) {
    return static_cast<GoalKey>(std::numeric_limits<std::int32_t>::min() +
                                static_cast<std::int32_t>(indexOf(agent) & largestTag));
}

/// Takes the agent from its task, which may be a structural change.
template <Number Real>
void beginSteering(Run<Real>& run, ecs::Entity entity) {
    ecs::Registry& registry = run.state.registry;
    registry.add(entity, Maneuver{});
    const auto agent = BehavingAgent<Real>::of(registry.view(entity));
    noteBehavior(agent, Behavior::Steered);
    yieldToCommand(registry, run.state.battle, entity);
    run.goalsChanged = true;
}

template <Number Real>
void steerOne(const Run<Real>& run, const BehavingAgent<Real>& agent, Maneuver& maneuver,
              const SteerCommand& command, std::size_t nth) {
    // It keeps the factor within fixed point, for an archetype that hardly moves.
    constexpr double largestFactor = 1000;

    Intent<Real> intent = agent.intents->byBehavior[Behavior::Steered];
    const auto usual = as<double>(agent.settings->speed);
    double speed = command.speeds.empty() ? usual : command.speeds.of(nth);
    if (command.goals.empty()) {
        const Vec2d velocity = command.velocities.of(nth);
        speed = length(velocity);
        intent.goal = withHeight(as<Fixed>(speed > 0 ? velocity * (1 / speed) : Vec2d{}), 0);
        intent.goalKind = GoalKind::Heading;
        intent.straight = true;
    } else {
        intent.goal = placePoint(run.world, command.goals.of(nth), agent.body());
    }
    // It can still dodge at its archetype's speed, however slowly it is asked to go.
    const double share = usual > 0 ? min(speed / usual, largestFactor) : 1;
    intent.speedFactor = as<Real>(max(share, 1));
    maneuver.throttle = as<Fixed>(min(share, 1));
    maneuver.facing = command.yaws.empty() ? Vec2x{} : as<Fixed>(directionAtDegrees(command.yaws.of(nth)));
    maneuver.strafes = !command.yaws.empty();

    if (agent.updateRate && intent != *agent.intent) {
        endCoast(agent);
    }
    if (speed > 0) {
        followIntent(agent, 0, intent, {intent.goal, intent.straight, crowdOfOne(agent.identity->id)},
                     run.now());
        return;
    }
    maneuver.throttle = 1;
    if (const Intent<Real> standing = agent.intents->of(Behavior::Steered, std::nullopt);
        *agent.intent != standing) {
        setIntent(agent, standing, run.now());
    }
}

} // namespace

template <Number Real>
void steerAgents(Run<Real>& run, const SteerCommand& command) {
    ecs::Registry& registry = run.state.registry;
    const NoteId note = logNote(run.state, command);
    AgentCursor<Real> cursor;
    for (std::size_t nth = 0; nth < command.agents.size(); ++nth) {
        const ecs::Entity entity = run.state.find(command.agents.begin()[nth]).value_or(nobody);
        if (entity == nobody) {
            continue;
        }
        BehavingAgent<Real> agent = cursor.at(registry.view(entity));
        if (!agent.takesOrders() || agent.behavior->current == Behavior::Appear) {
            continue;
        }
        if (agent.behavior->current != Behavior::Steered || !agent.maneuver) {
            beginSteering(run, entity);
            cursor.reset();
            agent = cursor.at(registry.view(entity));
        }
        // A move only reads a maneuver, so an Agent points at it as const.
        steerOne(run, agent, const_cast<Maneuver&>(*agent.maneuver), command, nth);
        attachNote(registry, entity, note);
    }
}

template <Number Real>
void assignTarget(Run<Real>& run, ecs::Entity entity, AgentId target) {
    ecs::Registry& registry = run.state.registry;
    if (!run.rules().of(registry.view(entity).template get<Identity>().archetype).weapon) {
        return;
    }
    const ecs::Entity enemy = run.state.find(target).value_or(nobody);
    Brain& brain = brainOf(registry, entity);
    if (brain.assigned && brain.target == enemy) {
        return;
    }
    if (brain.task == Task::Attack || brain.task == Task::Sleep) {
        brain.setTask(Task::Guard, agentOf<Real>(registry.view(entity)).feet());
    }
    brain.dropTarget();
    brain.assigned = enemy != nobody && enemy != entity;
    brain.target = brain.assigned ? enemy : nobody;
    brain.lookAtOnce();
}

template void steerAgents(Run<float>&, const SteerCommand&);
template void steerAgents(Run<Fixed>&, const SteerCommand&);
template void assignTarget(Run<float>&, ecs::Entity, AgentId);
template void assignTarget(Run<Fixed>&, ecs::Entity, AgentId);

} // namespace muster
