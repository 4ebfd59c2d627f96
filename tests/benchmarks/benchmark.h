// A benchmark is one file in this folder, which registers itself:
//
//   const bool pathsAdded = addBenchmark({"paths", "A* across a maze", runPaths});
#pragma once

#include "core/sim/simulation.h"

#include <optional>
#include <string>
#include <vector>

namespace muster::bench {

struct Options {
    /// Each benchmark has its own defaults for these two.
    std::optional<int> agents;
    std::optional<Tick> ticks;
    /// Each benchmark chooses among the number types unless this is set.
    std::optional<MathMode> math;
    /// A scenario whose map takes the place of a benchmark's own.
    std::optional<std::filesystem::path> map;
    /// A `.map` file that takes the place of the horde's own.
    std::optional<std::filesystem::path> grid;
    RunOptions run{.threads = 1};
    bool skipPeer = false;
};

struct Benchmark {
    std::string name;
    std::string summary;
    /// Prints its figures. Throws if what it measured did not do the work.
    void (*run)(const Options& options);
};

/// In order of name.
const std::vector<Benchmark>& benchmarks();

/// Returns a value only so that it can run before `main`, as an initialiser.
bool addBenchmark(Benchmark benchmark);

} // namespace muster::bench
