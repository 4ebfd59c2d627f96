// How well each contender moves a crowd: 400 agents through a gate 3 m wide.
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/contender.h"
#include "tests/scenes/stage.h"
#include "tests/scenes/verdict.h"

#include <fmt/core.h>

namespace muster::bench {
namespace {

Scenario gateCrush(int agents) {
    constexpr int files = 20;
    Scenario scenario = scenes::stage({45, 25}, NavigationMode::FlowField);
    scenes::addWallWithGap(scenario, 0, 0.3, 3);
    for (const Vec2d start : scenes::block({-18, 0}, std::clamp(agents / files, 1, 28), files)) {
        scenes::place(scenario, start, Vec2d{25, 0});
    }
    return scenario;
}

void runGate(const Options& options) {
    const Scenario scenario = gateCrush(options.agents.value_or(400));
    const Tick ticks = options.ticks.value_or(120 * scenario.sim.tickRate);
    std::vector<Contender> contenders =
        options.skipPeer ? std::vector<Contender>() : peersOn(scenario, {0.15, 0});
    contenders.push_back(musterOn(scenario, options.math.value_or(MathMode::Float), options.run));

    constexpr std::string_view row = "{:<18}{:>10}{:>12}{:>17}{:>18}\n";
    fmt::print("{} agents, {} ticks\n", scenario.agents.size(), ticks);
    fmt::print(row, "", "arrived", "95% by", "worst overlap", "m/s at the end");
    for (const Contender& contender : contenders) {
        const scenes::Verdict verdict =
            scenes::judge(scenario, static_cast<double>(ticks) / scenario.sim.tickRate, contender.step,
                          contender.positions);
        fmt::print(row, contender.name, fmt::format("{:.0f}%", verdict.arrived * 100),
                   std::isinf(verdict.arrivalTime) ? "never" : fmt::format("{:.1f} s", verdict.arrivalTime),
                   fmt::format("{:.1f}%", max(verdict.overlap, 0) * 100),
                   fmt::format("{:.2f}", verdict.restlessness));
    }
}

const bool gateAdded = addBenchmark({"gate", "arrival and overlap at a gate, beside the peers", runGate});

} // namespace
} // namespace muster::bench
