// Which runs a sweep makes. A point is one combination of the axes' values, and is run once with each seed.
// Runs are numbered point by point, and the last axis changes fastest.
#pragma once

#include "core/math/hash.h"
#include "core/sim/battle.h"

namespace muster {

inline constexpr std::size_t mostSweepRuns = 1'000'000;

struct SweepAxis {
    std::string path;
    /// As they were typed.
    std::vector<std::string> values;

    bool operator==(const SweepAxis&) const = default;
};

/// `values` is a list, "1,2.5,4", or a range with both ends, "1:4:0.5". Throws InputError.
SweepAxis parseAxis(std::string_view path, std::string_view values);

/// "0.2.0"
std::string thisRelease();

struct SweepPlan {
    /// The scenario's file name, for people. `fingerprint` is what identifies it.
    std::string name;
    std::string fingerprint;
    std::vector<SweepAxis> axes;
    std::uint64_t firstSeed = 1;
    std::size_t seeds = 1;
    /// A run ends here, or at a victory.
    Tick ticks = 0;
    /// The version of Muster that makes the runs. Another version may play them differently.
    std::string release = thisRelease();

    /// Stops counting just past the limit.
    std::size_t pointCount() const;
    std::size_t runCount() const { return pointCount() * seeds; }
    std::size_t pointOf(std::size_t run) const { return run / seeds; }
    std::uint64_t seedOf(std::size_t run) const { return firstSeed + run % seeds; }
    /// An index into each axis's values.
    std::vector<std::size_t> coordinatesOf(std::size_t point) const;

    /// Throws InputError, with no file.
    Scenario scenarioOf(Scenario base, std::size_t run) const;

    bool operator==(const SweepPlan&) const = default;
};

/// The same wherever the scenario and its map's files lie.
std::string fingerprintOf(const Battle& battle);

/// Tries every value, so that a mistake shows at once and not hours in. Throws InputError, with no file.
void checkPlan(const SweepPlan& plan, const Scenario& base);

} // namespace muster
