// Makes a sweep's runs on every core.
#pragma once

#include "core/trials/parallel_runs.h"
#include "core/trials/sweep_plan.h"

#include <functional>
#include <map>
#include <span>

namespace muster {

struct RunResult {
    /// In order. There are several only if allies won together.
    std::vector<TeamId> winners;
    Tick ticks = 0;
    std::string hash;
    std::map<TeamId, std::size_t> alive;

    bool operator==(const RunResult&) const = default;
};

struct Sweep {
    SweepPlan plan;
    /// By the run's number. Some may be missing.
    std::map<std::size_t, RunResult> runs;
};

/// Bakes the map again if an axis changes it. Throws InputError, with no file.
Battle battleOf(const Battle& base, const SweepPlan& plan, std::size_t run);

/// Makes the `wanted` runs. `finished` is called for each, in no fixed order, on any thread but on one at a
/// time. Throws InputError, with no file.
void runSweep(const Battle& base, const SweepPlan& plan, std::span<const std::size_t> wanted,
              const TrialOptions& options,
              const std::function<void(std::size_t run, const RunResult&)>& finished);

} // namespace muster
