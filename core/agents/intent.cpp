#include "core/agents/intent.h"

namespace muster {

template <Number Real>
void setIntent(const Agent<Real>& agent, const Intent<Real>& intent, Tick now) {
    GoalState& state = *agent.goalState;
    // For a new goal, `Route::noteGoal` decides what of the old route still serves.
    if (agent.nav && (!intent.hasGoal() || intent.byField != agent.intent->byField)) {
        agent.nav->forgetRoute();
    }
    // Only an agent at rest has a reaction delay. Otherwise a new goal in every tick would hold it still.
    if (agent.motion->state == MoveState::Arrived && !state.fresh) {
        const MoveSettings<Real>& settings = *agent.settings;
        state.startTick =
            now + agent.identity->random.between(settings.quickestReaction, settings.slowestReaction);
    }
    *agent.intent = intent;
    state.key = intent.hasGoal() ? GoalKey::Pending : GoalKey::None;
    state.fresh = intent.hasGoal();
    agent.crowd->pushedFor = 0;
    agent.crowd->blockedFor = 0;
    agent.crowd->roundBudget = 0;
    wake(agent);
}

template void setIntent(const Agent<float>&, const Intent<float>&, Tick);
template void setIntent(const Agent<Fixed>&, const Intent<Fixed>&, Tick);

} // namespace muster
