// What routes cost, from the first tick on, where they are hardest.
#include "tests/benchmarks/benchmark.h"

#include "tests/benchmarks/grid_battles.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"

#include <fmt/format.h>

namespace muster::bench {
namespace {

struct TickTimes {
    double median = 0;
    double slowest = 0;
};

/// Each tick counts at the quicker of two runs, which leaves out the machine's own stalls.
TickTimes timeTicks(const std::shared_ptr<const Battle>& battle, const Options& options) {
    std::vector<double> times(options.ticks.value_or(600), std::numeric_limits<double>::max());
    std::vector<AgentPose> poses;
    for (int round = 0; round < 2; ++round) {
        const auto run = Simulation::create(battle, options.run);
        for (double& time : times) {
            Stopwatch stopwatch;
            stopwatch.time([&] { run->step(); });
            time = std::min(time, stopwatch.wallMs());
        }
        run->readPoses(poses);
    }
    const auto slowest = std::ranges::max_element(times);
    fmt::print("{} agents, {} of them moving at the end; the slowest tick is tick {}\n", poses.size(),
               std::ranges::count_if(poses, [](const AgentPose& pose) { return length(pose.velocity) > 1; }),
               slowest - times.begin() + 1);
    std::ranges::sort(times);
    fmt::print("{:.2f} ms at the median, and {:.2f} ms at the slowest\n", times[times.size() / 2],
               times.back());
    return {times[times.size() / 2], times.back()};
}

void runHorde(const Options& options) {
    const TickTimes times = timeTicks(
        horde(options.agents.value_or(10'000), options.math.value_or(MathMode::Float), options.grid),
        options);
    noteTarget({"a horde's slowest tick against its median", times.slowest / times.median, Bound::AtMost, 3});
}

void runMaze(const Options& options) {
    const TickTimes times =
        timeTicks(maze(options.agents.value_or(300), options.math.value_or(MathMode::Float)), options);
    noteTarget({"the slowest tick in a maze", times.slowest, Bound::AtMost, 15, " ms"});
}

const bool hordeAdded = addBenchmark({"horde", "a horde among walls that follows eight fields", runHorde});
const bool mazeAdded = addBenchmark({"maze", "300 agents with a goal each in a maze of 255 by 255", runMaze});

} // namespace

} // namespace muster::bench
