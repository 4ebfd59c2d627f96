// Muster or a peer, running a scenario against the clock.
#pragma once

#include "core/sim/simulation.h"
#include "tests/benchmarks/stopwatch.h"

#include <functional>

namespace muster::bench {

struct Contender {
    std::string name;
    std::function<void()> step;
    std::function<std::vector<Vec2d>()> positions;
    /// Null for a peer.
    std::shared_ptr<Simulation> simulation{};
    /// Makes the same run anew.
    std::function<std::unique_ptr<Simulation>(const RunOptions&)> again{};
    Stopwatch stopwatch{};
};

Contender musterOn(Scenario scenario, MathMode math, const RunOptions& options);

/// Muster's hash. Throws if the same run on three threads has another.
Hash checkedHash(const Contender& contender);

/// DetourCrowd first, if it can hold that many agents, and RVO2 if the build found it. Every agent must have
/// a goal, and every obstacle must be an upright rectangle. RVO2 plans no routes, so its agents make for
/// `via` while they cannot see their goals.
std::vector<Contender> peersOn(const Scenario& scenario, Vec2d via = {});

/// Runs each for `ticks`, in turns, so that all see the same machine.
void takeTurns(std::span<Contender> contenders, Tick ticks);

} // namespace muster::bench
