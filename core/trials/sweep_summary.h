// What a sweep's runs add up to, point by point.
#pragma once

#include "core/trials/sweep.h"

namespace muster {

/// Wilson's 95% interval for a chance, which stays honest with few trials and at 0 and 1.
Interval confidenceOf(std::size_t successes, std::size_t trials);

/// " 45% (26 to 66)", padded to line up in a column.
std::string formatWinRate(double rate, Interval confidence);

struct TeamSummary {
    TeamId team{};
    std::size_t wins = 0;
    /// Of all the point's runs, those that nobody won included.
    double winRate = 0;
    Interval confidence{};
    double meanAlive = 0;
};

struct PointSummary {
    std::size_t point = 0;
    /// One for each axis.
    std::vector<std::string> values{};
    std::size_t runs = 0;
    /// Drawn, or still going at the last tick.
    std::size_t undecided = 0;
    double meanTicks = 0;
    /// Every team that is in any run of the sweep.
    std::vector<TeamSummary> teams{};
};

/// The points that have a run, in order.
std::vector<PointSummary> summarize(const Sweep& sweep);

} // namespace muster
