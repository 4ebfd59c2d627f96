// How the cost of `field` changes with its size, with a second thread and at rest; its memory; and its
// loading.
#include "core/open/open_battle.h"
#include "core/scenario/scenario_file.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/contender.h"
#include "tests/benchmarks/process_usage.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

namespace muster::bench {
namespace {

double heapKilobytes() {
    return static_cast<double>(heapBytes()) / 1000;
}

/// Everyone already stands on its goal.
Scenario fieldAtRest(int agents) {
    Scenario scenario = scenes::field(agents);
    for (Placement& agent : scenario.agents) {
        agent.goal = agent.position;
    }
    return scenario;
}

/// From a scenario file to tick 0, with no cached bake.
double secondsToLoad(int agents) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path / "field.json";
    saveScenario(scenes::field(agents), file);
    Stopwatch stopwatch;
    stopwatch.time([&] { Simulation::create(std::make_shared<const Battle>(openBattle(file).battle)); });
    return stopwatch.wallMs() / 1000;
}

void runScale(const Options& options) {
    const int agents = options.agents.value_or(100'000);
    const int tenth = std::max(agents / 10, 1);
    const int tenfold = std::min(agents * 10, int{limits::agents});
    const Tick ticks = options.ticks.value_or(300);
    const auto contender = [&](Scenario scenario, std::string_view how, int threads = 1) {
        const std::string name = fmt::format("{}{}", scenario.agents.size(), how);
        Contender result = musterOn(std::move(scenario), options.math.value_or(MathMode::Float),
                                    {.threads = threads, .simd = options.run.simd});
        result.name = name;
        return result;
    };
    const double loading = secondsToLoad(agents);
    std::vector<Contender> runs{contender(scenes::field(tenth), ""), contender(scenes::field(agents), ""),
                                contender(scenes::field(agents), ", two threads", 2),
                                contender(fieldAtRest(agents), " at rest"),
                                contender(scenes::field(tenfold), "")};
    takeTurns(runs, ticks);

    constexpr std::string_view row = "{:<22}{:>14}  {}\n";
    fmt::print("ticks 0 to {}\n", ticks);
    fmt::print(row, "agents", "wall ms/tick", "hash");
    std::vector<double> ms;
    for (const Contender& run : runs) {
        ms.push_back(run.stopwatch.wallMs() / ticks);
        fmt::print(row, run.name, fmt::format("{:.2f}", ms.back()), toHex(checkedHash(run)));
    }
    const double heap = heapKilobytes();
    runs.pop_back();
    const double kilobytes = (heap - heapKilobytes()) / tenfold;

    noteTarget(
        {fmt::format("cost of {} agents against {}", agents, tenth), ms[1] / ms[0], Bound::AtMost, 12});
    noteTarget(
        {fmt::format("speed of {} on two threads against one", agents), ms[1] / ms[2], Bound::AtLeast, 1.7});
    noteTarget({fmt::format("cost of {} against {}", tenfold, agents), ms[4] / ms[1], Bound::AtMost, 12});
    noteTarget({fmt::format("memory for each of {}, with scenario and map", tenfold), kilobytes,
                Bound::AtMost, 1.5, " KB"});
    noteTarget({fmt::format("cost of {} at rest against moving", agents), ms[3] / ms[1], Bound::AtMost, 0.2});
    noteTarget({fmt::format("loading, baking and spawning {}", agents), loading, Bound::AtMost, 2, " s"});
}

const bool scaleAdded =
    addBenchmark({"scale", "`field` at three sizes, on two threads, at rest and loading", runScale});

} // namespace
} // namespace muster::bench
