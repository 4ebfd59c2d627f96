#include "core/agents/goals.h"

namespace muster {

template <Number Real>
void setGoal(const Agent<Real>& agent, Behavior behavior, std::optional<Vec3x> point, Tick now) {
    Goal& goal = *agent.goal;
    const bool hadField = goal.behavior == Behavior::Idle;
    if (agent.nav && (!point || hadField != (behavior == Behavior::Idle))) {
        *agent.nav = {.ordered = agent.nav->ordered, .idle = agent.nav->idle};
    }
    // One that is under way turns at once, or a goal that moves every tick would hold it still.
    if (agent.motion->state == MoveState::Arrived && !goal.fresh) {
        const MoveSettings<Real>& settings = *agent.settings;
        goal.startTick =
            now + agent.identity->random.between(settings.quickestReaction, settings.slowestReaction);
    }
    goal.behavior = behavior;
    goal.point = point.value_or(Vec3x{});
    goal.key = point ? GoalKey::Undealt : GoalKey::None;
    goal.fresh = point.has_value();
    goal.straight = false;
    goal.settled = false;
    agent.crowd->pushedFor = 0;
    agent.crowd->blockedFor = 0;
}

template void setGoal(const Agent<float>&, Behavior, std::optional<Vec3x>, Tick);
template void setGoal(const Agent<Fixed>&, Behavior, std::optional<Vec3x>, Tick);

} // namespace muster
