// Giving an agent its intent, and waking one that rests. Behaviours, formations and commands all come here.
#pragma once

#include "core/agents/agent.h"

namespace muster {

/// The moves of a settled agent are skipped. Whatever could make its next move differ from its last, other
/// than a neighbour that stirs, must call this. Nothing else ends a rest.
template <Number Real>
void wake(const Agent<Real>& agent) {
    agent.goalState->settled = false;
    agent.goalState->routeUpToDate = false;
    agent.chunkRest->end();
}

/// Starts the agent afresh on this intent: it reacts, plans a route and joins the crowd at its goal. Call
/// `measureCrowds` before the next move.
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

struct MovingGoal {
    Vec3x at;
    bool straight = false;
    /// The agent counts those with the same key as its own crowd.
    GoalKey crowd = GoalKey::None;
    bool faced = false;
};

/// For a goal that moves, which is given again whenever it does. `rest` has the rest of the intent. The agent
/// keeps its route and its momentum. Returns whether it has only now begun to follow, in which case
/// `measureCrowds` is due.
template <Number Real>
bool followIntent(const Agent<Real>& first, std::size_t row, const Intent<Real>& rest, const MovingGoal& goal,
                  Tick now) {
    MUSTER_ASSERT(isMoving(rest.goalKind) && goal.crowd != GoalKey::None);
    Intent<Real>& intent = first.intent[row];
    const bool begins = !isMoving(intent.goalKind);
    if (begins) {
        setIntent(first + row, rest, now);
    } else if (first.nav && intent.straight && !goal.straight && first.nav[row].route.goal != goal.at) {
        // A route from before it went straight leads from somewhere else, and may pass what now bars the
        // line.
        first.nav[row].route = {};
    }
    // Filled in place: to copy an intent that has just been written stalls the CPU.
    intent = rest;
    intent.goal = goal.at;
    intent.straight = goal.straight;
    intent.facesGoal = goal.faced;
    GoalState& state = first.goalState[row];
    state.routeUpToDate = goal.straight;
    state.key = goal.crowd;
    state.crowdRadius = 0;
    return begins;
}

/// Under logic LOD, gives the agent a full move in this tick.
template <Number Real>
void endCoast(const Agent<Real>& agent) {
    if (agent.updateRate) {
        agent.updateRate->nextMove = 0;
    }
}

} // namespace muster
