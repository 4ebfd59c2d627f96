// Whole ticks of the `field` scene, beside the peers.
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/contender.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <stdexcept>

namespace muster::bench {
namespace {

/// The mean speed at which agents have closed on their goals. A crowd that stands still would be cheap to
/// run.
double closingSpeed(const Contender& contender, const Scenario& scenario, Tick ticks) {
    const std::vector<Vec2d> positions = contender.positions();
    double gained = 0;
    for (std::size_t index = 0; index < scenario.agents.size(); ++index) {
        const Placement& agent = scenario.agents[index];
        gained += length(agent.goal->xy - agent.position.xy) - length(agent.goal->xy - positions.at(index));
    }
    if (gained <= 0 && ticks >= 10) {
        throw std::runtime_error(contender.name + " did not move its agents towards their goals");
    }
    return gained / static_cast<double>(positions.size()) * scenario.sim.tickRate / ticks;
}

bool hasAvx512() {
    return (hwy::SupportedTargets() & HWY_AVX3) != 0;
}

/// Keeps a run to the narrower lanes of a CPU that has both.
Contender withAvx2(Contender own) {
    own.name += ", AVX2";
    own.step = [step = own.step, supported = hwy::SupportedTargets()] {
        // Better targets have lower bits, and newer Highways have several with AVX-512.
        hwy::GetChosenTarget().Update(supported & ~(HWY_AVX2 - 1));
        step();
        hwy::GetChosenTarget().Update(supported);
    };
    return own;
}

void noteSpeed(const Contender& own, const Contender& peer, int agents) {
    const bool wide = hasAvx512() && !own.name.ends_with("AVX2");
    const bool fixed = own.simulation->battle().scenario.sim.math == MathMode::Fixed;
    const double floatLimit = wide ? 18 : 16;
    noteTarget({fmt::format("speed of {} against DetourCrowd, {}, {} AVX-512", agents,
                            fixed ? "fixed" : "float", wide ? "with" : "without"),
                peer.stopwatch.cpuMs() / own.stopwatch.cpuMs(), Bound::AtLeast, fixed ? 10 : floatLimit});
}

/// From a run of its own, since reading the clock between sections costs a little.
void printCosts(Simulation& run, Tick ticks) {
    std::vector<Timing> sums;
    while (run.tick() < ticks) {
        TickProfile profile = run.stepTiming({});
        std::vector<Timing>& costs = profile.sections;
        Timing rest{"the snapshot and all else", {}, 0};
        for (const Timing& processor : profile.processors) {
            rest.milliseconds += processor.name.starts_with("move ") ? 0 : processor.milliseconds;
        }
        costs.push_back(rest);
        for (std::size_t nth = 0; nth < sums.size(); ++nth) {
            costs[nth].milliseconds += sums[nth].milliseconds;
        }
        sums = std::move(costs);
    }
    for (const Timing& sum : sums) {
        fmt::print("  {:<28}{:6.3f} ms\n", sum.name, sum.milliseconds / ticks);
    }
}

void runField(const Options& options) {
    const int agents = options.agents.value_or(10'000);
    const Tick ticks = options.ticks.value_or(300);
    const Scenario scenario = scenes::field(agents);
    std::vector<Contender> contenders = options.skipPeer ? std::vector<Contender>() : peersOn(scenario);
    const bool withPeer = !contenders.empty();
    if (withPeer && hasAvx512() && options.math != MathMode::Fixed && options.run.simd == Simd::Best) {
        contenders.push_back(withAvx2(musterOn(scenario, MathMode::Float, options.run)));
    }
    for (const MathMode math : {MathMode::Float, MathMode::Fixed}) {
        if (options.math.value_or(math) == math) {
            contenders.push_back(musterOn(scenario, math, options.run));
        }
    }
    takeTurns(contenders, ticks);

    constexpr std::string_view row = "{:<22}{:>13}{:>14}{:>11}{:>12}{:>13}  {}\n";
    const auto ratio = [&](double peer, double own) {
        return withPeer ? fmt::format("{:.1f}x", peer / own) : "-";
    };
    const Stopwatch& peer = contenders.front().stopwatch;
    fmt::print("{} agents, ticks 0 to {}, --threads {}\n", agents, ticks, options.run.threads);
    fmt::print(row, "", "CPU ms/tick", "wall ms/tick", "CPU ratio", "wall ratio", "m/s to goal", "hash");
    for (const Contender& contender : contenders) {
        const Stopwatch& own = contender.stopwatch;
        fmt::print(row, contender.name, fmt::format("{:.3f}", own.cpuMs() / ticks),
                   fmt::format("{:.3f}", own.wallMs() / ticks), ratio(peer.cpuMs(), own.cpuMs()),
                   ratio(peer.wallMs(), own.wallMs()),
                   fmt::format("{:.2f}", closingSpeed(contender, scenario, ticks)),
                   contender.simulation ? toHex(checkedHash(contender)) : "");
        if (contender.simulation && contenders.front().name.starts_with("Detour")) {
            noteSpeed(contender, contenders.front(), agents);
        }
    }
    const Contender& timed = contenders[contenders.size() - (options.math ? 1 : 2)];
    fmt::print("{}, by section:\n", timed.name);
    printCosts(*timed.again(options.run), ticks);
}

const bool fieldAdded = addBenchmark({"field", "whole ticks of marching squads, beside the peers", runField});

} // namespace
} // namespace muster::bench
