// Each team's chance of winning from each moment of a run. A point is one such moment. From it the rest of
// the battle is played many times, each with another seed: those are its playouts.
#pragma once

#include "core/trials/parallel_runs.h"
#include "core/trials/run_source.h"

namespace muster {

/// Of all points together.
inline constexpr std::size_t mostPlayouts = 1'000'000;

struct OddsPlan {
    /// From the run's first tick. Every playout ends there, if it is not decided before.
    Tick ticks = 0;
    Tick every = 1;
    std::size_t seeds = 20;
};

struct TeamOdds {
    TeamId team{};
    /// Allies win together, so the rates of a point may add up to more than 1.
    std::size_t wins = 0;
    /// Of all the point's playouts, the drawn and the unfinished included.
    double winRate = 0;
    Interval confidence{};

    bool operator==(const TeamOdds&) const = default;
};

struct OddsPoint {
    Tick tick = 0;
    /// The same teams at every point, in order.
    std::vector<TeamOdds> teams{};
    std::size_t draws = 0;
    std::size_t unfinished = 0;

    bool operator==(const OddsPoint&) const = default;
};

/// The step between two points in which the chance of the team that went on to win rose most.
struct TurningPoint {
    TeamId team{};
    Tick fromTick = 0;
    Tick tick = 0;
    double rateBefore = 0;
    double rateAfter = 0;

    bool operator==(const TurningPoint&) const = default;
};

struct Odds {
    std::vector<OddsPoint> points;
    /// Of the run itself, as `winningSideOf` gives them.
    std::optional<std::vector<TeamId>> winners;
    std::optional<TurningPoint> turningPoint;

    bool operator==(const Odds&) const = default;
};

/// Empty unless a rise takes a winner above the interval that it had, since a smaller one may be chance.
std::optional<TurningPoint> findTurningPoint(std::span<const OddsPoint> points,
                                             std::span<const TeamId> winners);

/// Where the run itself is won or drawn. Empty if that is not within `ticks` of its first, or if it is
/// stopped.
std::optional<Tick> findDecidingTick(const RunSource& source, Tick ticks, const TrialOptions& options = {});

/// The same on any number of threads, and empty if it is stopped. `progress` is told the share that is done:
/// on any thread, but on one at a time. Throws InputError, with no file.
std::optional<Odds> computeOdds(const RunSource& source, const OddsPlan& plan,
                                const TrialOptions& options = {},
                                const std::function<void(double)>& progress = {});

} // namespace muster
