// Giving an agent its intent, and waking one that rests. Behaviours, formations and commands all come here.
#pragma once

#include "core/agents/agent.h"

namespace muster {

/// Starts the agent afresh on this intent: it reacts, plans a route and joins the crowd at its goal. Call
/// `measureCrowds` before the next move.
template <Number Real>
void setIntent(const Agent<Real>& agent, const Intent<Real>& intent, Tick now);

/// For a goal that moves, which is given again whenever it does. The agent keeps its route and its momentum,
/// and counts those with the same `crowd` as its own. Returns whether it has only now begun to follow, in
/// which case `measureCrowds` is due.
template <Number Real>
bool followIntent(const Agent<Real>& agent, const Intent<Real>& intent, GoalKey crowd, Tick now) {
    MUSTER_ASSERT(isMoving(intent.goalKind) && crowd != GoalKey::None);
    const bool begins = !isMoving(agent.intent->goalKind);
    if (begins) {
        setIntent(agent, intent, now);
    }
    // A route from before it went straight leads from somewhere else, and may pass what now bars the line.
    if (agent.nav && agent.intent->straight && !intent.straight && agent.nav->route.goal != intent.goal) {
        agent.nav->route = {};
    }
    *agent.intent = intent;
    agent.goalState->routeUpToDate = false;
    agent.goalState->key = crowd;
    agent.goalState->crowdRadius = 0;
    return begins;
}

/// The moves of a settled agent are skipped. Whatever could make its next move differ from its last, other
/// than a neighbour that stirs, must call this. Nothing else ends a rest.
template <Number Real>
void wake(const Agent<Real>& agent) {
    agent.goalState->settled = false;
    agent.goalState->routeUpToDate = false;
    agent.chunkRest->end();
}

/// Under logic LOD, gives the agent a full move in this tick.
template <Number Real>
void endCoast(const Agent<Real>& agent) {
    if (agent.updateRate) {
        agent.updateRate->nextMove = 0;
    }
}

} // namespace muster
