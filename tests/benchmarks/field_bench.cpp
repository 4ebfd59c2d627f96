// Whole ticks of the `field` scene, beside DetourCrowd.
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/detour_crowd.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

#include <functional>
#include <stdexcept>

namespace muster::bench {
namespace {

/// Short enough that all see the same machine, and long enough that each runs with its own data in cache.
constexpr Tick ticksPerTurn = 10;

struct Contender {
    std::string name;
    std::function<void()> step;
    std::function<std::vector<Vec2d>()> positions;
    std::function<std::string()> hash;
    Stopwatch stopwatch{};
};

Contender musterOn(Scenario scenario, MathMode math, RunOptions options) {
    scenario.sim.math = math;
    const std::shared_ptr<Simulation> run =
        Simulation::create(scenes::battleOf(std::move(scenario)), options);
    const auto positions = [run] {
        std::vector<AgentPose> poses;
        run->readPoses(poses);
        std::vector<Vec2d> points(poses.size());
        std::ranges::transform(poses, points.begin(),
                               [](const AgentPose& pose) { return pose.position.xy(); });
        return points;
    };
    return {.name = math == MathMode::Float ? "Muster, float" : "Muster, fixed",
            .step = [run] { run->step(); },
            .positions = positions,
            .hash = [run] { return toHex(run->hash()); }};
}

Contender detourOn(const Scenario& scenario) {
    const auto crowd = std::make_shared<DetourCrowd>(scenario);
    return {.name = "DetourCrowd, low",
            .step = [crowd] { crowd->step(); },
            .positions = [crowd] { return crowd->positions(); },
            .hash = [] { return ""; }};
}

void takeTurns(std::vector<Contender>& contenders, Tick ticks) {
    for (Tick done = 0; done < ticks; done += ticksPerTurn) {
        for (Contender& contender : contenders) {
            contender.stopwatch.time([&] {
                for (Tick tick = done; tick < std::min(done + ticksPerTurn, ticks); ++tick) {
                    contender.step();
                }
            });
        }
    }
}

/// The mean speed at which agents have closed on their goals. A crowd that stands still would be cheap to
/// run.
double closingSpeed(const Contender& contender, const Scenario& scenario, Tick ticks) {
    const std::vector<Vec2d> positions = contender.positions();
    double gained = 0;
    for (std::size_t index = 0; index < scenario.agents.size(); ++index) {
        const Placement& agent = scenario.agents[index];
        gained += length(agent.goal->xy - agent.position.xy) - length(agent.goal->xy - positions.at(index));
    }
    if (gained <= 0 && ticks >= ticksPerTurn) {
        throw std::runtime_error(contender.name + " did not move its agents towards their goals");
    }
    return gained / static_cast<double>(positions.size()) * scenario.sim.tickRate / ticks;
}

void runField(const Options& options) {
    const int agents = options.agents.value_or(10'000);
    const Tick ticks = options.ticks.value_or(300);
    const Scenario scenario = scenes::field(agents);
    std::vector<Contender> contenders;
    const bool withPeer = !options.skipPeer && agents <= DetourCrowd::maxAgents;
    if (withPeer) {
        contenders.push_back(detourOn(scenario));
    } else if (!options.skipPeer) {
        fmt::print("DetourCrowd is left out: it holds at most {} agents\n", DetourCrowd::maxAgents);
    }
    for (const MathMode math : {MathMode::Float, MathMode::Fixed}) {
        if (options.math.value_or(math) == math) {
            contenders.push_back(musterOn(scenario, math, options.run));
        }
    }
    takeTurns(contenders, ticks);

    constexpr std::string_view row = "{:<18}{:>13}{:>14}{:>11}{:>12}{:>13}  {}\n";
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
                   fmt::format("{:.2f}", closingSpeed(contender, scenario, ticks)), contender.hash());
    }
}

const bool fieldAdded =
    addBenchmark({"field", "whole ticks of marching squads, beside DetourCrowd", runField});

} // namespace
} // namespace muster::bench
