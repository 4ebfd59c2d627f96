// All that it takes to play one run again, whatever kind of file it came from.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/command_log.h"

namespace muster {

struct RunSource {
    std::shared_ptr<const Battle> battle;
    /// Null for tick 0.
    std::shared_ptr<const SavedState> start{};
    CommandLog commands{};
    /// No command comes after this tick.
    Tick commandsEnd = 0;

    Tick firstTick() const { return start ? start->tick() : 0; }

    std::unique_ptr<Simulation> begin(int threads) const {
        return Simulation::create(battle, {.threads = threads}, start.get());
    }

    void step(Simulation& simulation) const { simulation.step(commands.at(simulation.tick() + 1)); }
};

} // namespace muster
