#include "core/behavior/behaving.h"

#include "core/agents/ground_points.h"

namespace muster {

template <Number Real>
BehaviorIntents<Real>::BehaviorIntents(const Archetype& archetype) {
    const bool shoots = archetype.attack && archetype.attack->projectile;
    for (const Behavior behavior : enumValues<Behavior>) {
        const BehaviorSpec spec = specOf(behavior);
        const Pace pace = paceOf(behavior, archetype);
        // A shooter lets others push past it while it fights, or a rank of archers would stop an army.
        const bool makesWay = shoots && spec.goalKind == GoalKind::Target;
        byBehavior[behavior] = {.speedFactor = as<Real>(pace.speedFactor),
                                .acceptanceRadius = as<Real>(pace.acceptanceRadius),
                                .goalKind = spec.goalKind,
                                .standingRank = makesWay ? Rank::Resting : spec.standingRank,
                                .stands = !spec.standsBecause.empty(),
                                .byField = spec.byField};
    }
}

template <Number Real>
void startBehavior(const BehavingAgent<Real>& agent, Behavior behavior, std::optional<Vec3x> goal, Tick now) {
    noteBehavior(agent, behavior);
    setIntent(agent, agent.intents->of(behavior, goal), now);
}

template <Number Real>
void startIdling(const BehavingAgent<Real>& agent, const Scenario& scenario, const World& world, Tick now) {
    const std::optional<Point>& follow = scenario.archetypes[indexOf(agent.identity->archetype)].idle.follow;
    startBehavior(agent, Behavior::Idle,
                  follow ? std::optional(placePoint(world, *follow, agent.body())) : std::nullopt, now);
}

template <Number Real>
void relabelBehavior(const BehavingAgent<Real>& agent, Behavior behavior) {
    Intent<Real> intent = agent.intents->of(behavior, agent.intent->optionalGoal());
    intent.straight = agent.intent->straight;
    // A game that steers it has chosen its pace and its kind of goal.
    if (behavior == Behavior::Steered) {
        intent.goal = agent.intent->goal;
        intent.goalKind = agent.intent->goalKind;
        intent.speedFactor = agent.intent->speedFactor;
    }
    *agent.intent = intent;
    noteBehavior(agent, behavior);
    wake(agent);
}

template struct BehaviorIntents<float>;
template struct BehaviorIntents<Fixed>;
template void startBehavior(const BehavingAgent<float>&, Behavior, std::optional<Vec3x>, Tick);
template void startBehavior(const BehavingAgent<Fixed>&, Behavior, std::optional<Vec3x>, Tick);
template void startIdling(const BehavingAgent<float>&, const Scenario&, const World&, Tick);
template void startIdling(const BehavingAgent<Fixed>&, const Scenario&, const World&, Tick);
template void relabelBehavior(const BehavingAgent<float>&, Behavior);
template void relabelBehavior(const BehavingAgent<Fixed>&, Behavior);

} // namespace muster
