#include "core/trials/arrivals.h"

#include <utility>

namespace muster {
namespace {

/// Returns whether it rests on a slot that stands still.
bool follow(Journey& journey, const AgentPose& pose) {
    constexpr double sameGoal = 1;
    const bool inFormation = pose.behavior == Behavior::Formation;
    journey.team = pose.team;
    journey.isOnIt = pose.goal && (pose.behavior == Behavior::Travel || inFormation);
    if (journey.isOnIt && (!journey.goal || length(*pose.goal - *journey.goal) > sameGoal)) {
        journey.goal = pose.goal;
        journey.arrivedAt.reset();
    }
    return std::exchange(journey.lastAim, pose.goal) == pose.goal && inFormation &&
           pose.state == MoveState::Arrived;
}

} // namespace

void Arrivals::observe(const Simulation& simulation) {
    const auto arrive = [&](AgentId agent) {
        // One that is walled off comes to rest too, as near as it can.
        if (Journey& journey = journeys_[indexOf(agent)];
            journey.isOnIt && !journey.arrivedAt && !simulation.cannotReachGoal(agent)) {
            journey.arrivedAt = simulation.tick();
            journey.hasEverArrived = true;
        }
    };
    journeys_.resize(simulation.agentsMade());
    simulation.readPoses(poses_);
    for (const AgentPose& pose : poses_) {
        // A formation says only once that it has arrived, but deals its slots again after a loss.
        if (Journey& journey = journeys_[indexOf(pose.id)]; follow(journey, pose) && journey.hasEverArrived) {
            arrive(pose.id);
        }
    }
    for (const MoveEvent event : simulation.events()) {
        if (event.kind == MoveEventKind::Arrived) {
            arrive(event.agent);
        }
    }
}

} // namespace muster
