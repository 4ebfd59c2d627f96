#include "tests/scenes/trial.h"

#include "tests/scenes/battle.h"

namespace muster::scenes {

Trial::Trial(Scenario scenario, MathMode math, const RunOptions& options) {
    scenario.sim.math = math;
    simulation_ = runOf(std::move(scenario), options);
}

void Trial::step() {
    simulation_->beginTick(commands_);
    finishTick();
}

void Trial::run(double seconds) {
    for (auto left = std::lround(seconds * simulation_->battle().scenario.sim.tickRate); left > 0; --left) {
        step();
    }
}

AgentRecord Trial::watch(int agent) {
    simulation_->beginTick(commands_);
    AgentRecord record = simulation_->probe(static_cast<AgentId>(agent)).value();
    finishTick();
    return record;
}

void Trial::finishTick() {
    simulation_->moveFirst(1);
    simulation_->moveRest();
    commands_.clear();
    std::ranges::copy(simulation_->events(), std::back_inserter(events_));
}

std::vector<MoveEventKind> Trial::events(int agent) const {
    std::vector<MoveEventKind> kinds;
    for (const MoveEvent event : events_) {
        if (event.agent == static_cast<AgentId>(agent)) {
            kinds.push_back(event.kind);
        }
    }
    return kinds;
}

} // namespace muster::scenes
