#include "core/trials/arrivals.h"

namespace muster {
namespace {

/// A goal that has moved less than this, in metres, is the same goal.
constexpr double sameGoal = 1;

void follow(GoalProgress& progress, const AgentPose& pose) {
    progress.team = pose.team;
    progress.isUnderWay =
        pose.goal && (pose.behavior == Behavior::Travel || pose.behavior == Behavior::Formation);
    if (progress.isUnderWay && (!progress.goal || length(*pose.goal - *progress.goal) > sameGoal)) {
        progress.goal = pose.goal;
        progress.arrivedAt.reset();
    }
}

} // namespace

void ArrivalTracker::observe(const Simulation& simulation) {
    const auto judge = [&](AgentId agent) {
        if (GoalProgress& progress = byAgent_[indexOf(agent)];
            progress.isUnderWay && !progress.arrivedAt && simulation.isAtGoal(agent)) {
            progress.arrivedAt = simulation.tick();
        }
    };
    byAgent_.resize(simulation.agentsMade());
    simulation.readPoses(poses_);
    // A resting agent may still be pushed in through a door, or be given another formation slot, with no
    // event.
    const bool looksAgain = simulation.tick() % simulation.battle().scenario.sim.tickRate == 0;
    for (const AgentPose& pose : poses_) {
        follow(byAgent_[indexOf(pose.id)], pose);
        if (looksAgain && pose.state == MoveState::Arrived) {
            judge(pose.id);
        }
    }
    for (const MoveEvent event : simulation.events()) {
        if (event.kind == MoveEventKind::Arrived) {
            judge(event.agent);
        }
    }
}

} // namespace muster
