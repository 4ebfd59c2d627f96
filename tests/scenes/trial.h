// A simulation to poke at in a test.
#pragma once

#include "core/sim/simulation.h"

namespace muster::scenes {

class Trial {
public:
    Trial(Scenario scenario, MathMode math, const RunOptions& options = {.threads = 1});

    /// Gives the commands with the next tick.
    void give(const Command& command) { commands_.push_back(command); }
    void step();
    void run(double seconds);
    /// Steps once, and returns what the probe saw of that agent.
    AgentRecord watch(int agent = 0);

    AgentPose pose(int agent = 0) const { return simulation_->pose(static_cast<AgentId>(agent)).value(); }
    Vec2d place(int agent = 0) const { return pose(agent).position.xy(); }
    double speed(int agent = 0) const { return length(pose(agent).velocity.xy()); }
    /// All that has happened to an agent so far.
    std::vector<MoveEventKind> events(int agent = 0) const;

    Simulation& simulation() const { return *simulation_; }

private:
    void finishTick();

    std::unique_ptr<Simulation> simulation_;
    std::vector<Command> commands_;
    std::vector<MoveEvent> events_;
};

} // namespace muster::scenes
