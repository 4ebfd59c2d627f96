// What it costs to send a state, and a tick's commands, to another process.
#include "core/save/content_hash.h"
#include "core/save/save.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/dice.h"
#include "tests/scenes/field.h"

#include <fmt/format.h>

namespace muster::bench {
namespace {

/// The least wall time of a few calls.
double bestMs(int rounds, const auto& work) {
    double best = std::numeric_limits<double>::max();
    for (int round = 0; round < rounds; ++round) {
        Stopwatch stopwatch;
        stopwatch.time(work);
        best = std::min(best, stopwatch.wallMs());
    }
    return best;
}

void runSaves(const Options& options) {
    const int agents = options.agents.value_or(100'000);
    Scenario scenario = scenes::clash(agents);
    scenario.sim.math = options.math.value_or(MathMode::Float);
    const auto battle = scenes::battleOf(scenario);
    const auto run = Simulation::create(battle, options.run);
    while (run->tick() < options.ticks.value_or(150)) {
        run->step();
    }

    const Hash content = contentHashOf(*battle);
    std::string bytes;
    std::unique_ptr<Simulation> loaded;
    const double saveMs =
        bestMs(3, [&] { bytes = saveBytes({battle, run->save()}, content, SaveContent::StateOnly); });
    const double loadMs = bestMs(3, [&] {
        const SavedGame game = parseSaveOf(battle, content, bytes);
        loaded = Simulation::create(game.battle, options.run, game.state.get());
    });
    if (loaded->hash() != run->hash()) {
        throw std::runtime_error("the loaded state is not the saved one");
    }
    const std::vector<AgentPose> poses = scenes::posesOf(*run);
    fmt::print("{} agents at tick {}, {} of them with a target: {:.1f} MB, saved in {:.0f} ms, loaded into a "
               "new simulation in {:.0f} ms\n",
               poses.size(), run->tick(),
               std::ranges::count_if(poses, [](const AgentPose& pose) { return pose.target.has_value(); }),
               static_cast<double>(bytes.size()) / 1e6, saveMs, loadMs);
    noteTarget({fmt::format("saving {} fighting agents", agents), saveMs, Bound::AtMost, 500, " ms"});
    noteTarget({"loading them", loadMs, Bound::AtMost, 500, " ms"});
}

/// The work of `muster_take_commands_binary` and `muster_add_commands`.
void runCommands(const Options& options) {
    const int agents = options.agents.value_or(10'000);
    const Scenario scenario = scenes::field(agents);
    const Bounds map = scenario.map.bounds.value();
    scenes::Dice dice(1);
    std::vector<Command> goals;
    for (std::uint32_t id = 0; std::cmp_less(id, agents); ++id) {
        goals.emplace_back(MoveCommand{
            AgentId{id}, {{dice.between(map.min.x, map.max.x), dice.between(map.min.y, map.max.y)}}});
    }
    std::string bytes;
    std::vector<Command> queue;
    const double ms = bestMs(50, [&] {
        bytes = encodeCommands(goals, scenario.numbers);
        queue.clear();
        readCommands(bytes, scenario, queue);
    });
    if (queue.size() != goals.size()) {
        throw std::runtime_error("commands were lost");
    }
    const double kilobytes = static_cast<double>(bytes.size()) / 1000;
    fmt::print("a random goal for each of {} agents: {:.1f} KB, taken and added in {:.3f} ms\n", agents,
               kilobytes, ms);
    noteTarget({fmt::format("a tick's goals for {} agents", agents), kilobytes, Bound::AtMost, 150, " KB"});
    noteTarget({"taking and adding them", ms, Bound::AtMost, 0.5, " ms"});
}

const bool savesAdded = addBenchmark({"saves", "a large battle to bytes and back", runSaves});
const bool commandsAdded = addBenchmark({"commands", "a tick's goals to bytes and back", runCommands});

} // namespace

} // namespace muster::bench
