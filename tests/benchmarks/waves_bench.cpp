// Memory while wave after wave is spawned and killed.
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/process_usage.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"

#include <fmt/core.h>

#include <stdexcept>

namespace muster::bench {
namespace {

void runWaves(const Options& options) {
    constexpr int waves = 100;
    constexpr int wavesPerRow = 10;
    constexpr std::string_view row = "{:>10}{:>10}{:>10}{:>16}\n";
    const int waveSize = std::max(options.agents.value_or(1'000'000) / waves, 1);
    Scenario scenario = scenes::slaughter(waveSize, waves);
    scenario.sim.math = options.math.value_or(MathMode::Float);
    const auto simulation = scenes::runOf(std::move(scenario), options.run);
    fmt::print(row, "spawned", "killed", "heap MB", "saved state MB");
    std::size_t killed = 0;
    for (int wave = wavesPerRow; wave <= waves; wave += wavesPerRow) {
        while (simulation->tick() < wave * scenes::ticksPerWave - 1) {
            simulation->step();
        }
        killed = simulation->results().teams.back().dead;
        const double heap = static_cast<double>(heapBytes()) / 1e6;
        fmt::print(row, simulation->agentsMade() - 1, killed, fmt::format("{:.2f}", heap),
                   fmt::format("{:.3f}", static_cast<double>(simulation->save()->bytes()) / 1e6));
    }
    if (killed != std::size_t{waves} * waveSize) {
        throw std::runtime_error("not every wave was killed");
    }
}

const bool wavesAdded =
    addBenchmark({"waves", "memory while a million agents are spawned and killed", runWaves});

} // namespace
} // namespace muster::bench
