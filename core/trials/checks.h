// Holds one run to its scenario's expectations.
#pragma once

#include "core/sim/simulation.h"
#include "core/timeline/command_log.h"

namespace muster {

struct CheckResult {
    /// "team 0 wins by 60 s"
    std::string expected;
    /// "team 1 won at 41.2 s"
    std::string found;
    bool passed = false;
    /// Where the answer shows: the incident, the victory or the deadline.
    Tick tick = 0;
};

/// Steps `simulation` from tick 0 until every expectation is decided, and gives a result for each.
std::vector<CheckResult> runChecks(Simulation& simulation, const CommandLog& commands = {});

} // namespace muster
