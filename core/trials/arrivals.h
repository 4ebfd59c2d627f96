// Who has been sent somewhere, and who of them has got there.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

struct GoalProgress {
    TeamId team{};
    /// The latest. Empty if it was never sent.
    std::optional<Vec3d> goal;
    /// It is making for that goal, and not fighting or idling.
    bool isUnderWay = false;
    /// At its latest goal. Being jostled off it afterwards, or dying there, does not undo this.
    std::optional<Tick> arrivedAt;
};

class ArrivalTracker {
public:
    /// Call at every tick from 0.
    void observe(const Simulation& simulation);

    /// By AgentId, for all that there have been.
    std::span<const GoalProgress> byAgent() const { return byAgent_; }

private:
    std::vector<AgentPose> poses_;
    std::vector<GoalProgress> byAgent_;
};

} // namespace muster
