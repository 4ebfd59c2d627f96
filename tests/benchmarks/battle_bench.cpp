// Whole ticks of the open-field battle: beside the `field` scene of its size, with logic levels of detail,
// and on a map with walls and hills.
#include "core/bake/bake.h"
#include "core/scenario/scenario_file.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/hill_country.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

#include <stdexcept>

namespace muster::bench {
namespace {

constexpr int sampleSize = 20'000;
constexpr Tick ticksPerRow = 150;
constexpr Tick turnTicks = 10;
/// `field` runs its ticks 0 to 300 beside every row, so that a row's ratio holds while the machine's speed
/// drifts.
constexpr Tick fieldTicksForEach = 2;

struct Stretch {
    Tick end = 0;
    std::size_t alive = 0;
    std::size_t aliveWithLod = 0;
    std::size_t attacking = 0;
    double fieldMs = 0;
    double battleMs = 0;
    double lodMs = 0;
    double fieldLodMs = 0;

    double cost() const { return battleMs / fieldMs; }
};

Scenario openField(int agents, MathMode math) {
    Scenario scenario = loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/open_field.json");
    scenario.sim.math = math;
    for (Spawner& spawner : scenario.spawners) {
        spawner.count = static_cast<int>(std::int64_t{spawner.count} * agents / sampleSize);
    }
    return scenario;
}

/// With the default levels, and a viewer who sees all round from where the south-west wing starts.
Scenario watchedFromCorner(Scenario scenario) {
    const Vec2d corner = scenario.map.bounds.value().min;
    scenario.logicLod.emplace().viewers.push_back({.position = {{corner.x * 0.3, corner.y * 0.95}}});
    return scenario;
}

class Race {
public:
    Race(int agents, MathMode math, const RunOptions& options) {
        Scenario marching = scenes::field(agents);
        marching.sim.math = math;
        field_ = scenes::runOf(marching, options);
        fieldLod_ = scenes::runOf(watchedFromCorner(marching), options);
        fieldLodStart_ = fieldLod_->save();
        fieldStart_ = field_->save();
        battle_ = scenes::runOf(openField(agents, math), options);
        lod_ = scenes::runOf(watchedFromCorner(openField(agents, math)), options);
    }

    /// The four take short turns, so that all see the same machine.
    Stretch run(Tick ticks) {
        const std::array runs{field_.get(), battle_.get(), lod_.get(), fieldLod_.get()};
        std::array<Stopwatch, 4> watches;
        field_->restore(*fieldStart_);
        fieldLod_->restore(*fieldLodStart_);
        for (Tick done = 0; done < ticks; done += turnTicks) {
            for (std::size_t nth = 0; nth < runs.size(); ++nth) {
                const bool isField = runs[nth] == field_.get() || runs[nth] == fieldLod_.get();
                const Tick turn = std::min(turnTicks, ticks - done) * (isField ? fieldTicksForEach : 1);
                watches[nth].time([&] {
                    for (Tick tick = 0; tick < turn; ++tick) {
                        runs[nth]->step();
                    }
                });
            }
        }
        const std::vector<AgentPose> poses = scenes::posesOf(*battle_);
        const auto idle = std::ranges::count(poses, AttackPhase::None, &AgentPose::phase);
        return {battle_->tick(),
                poses.size(),
                scenes::posesOf(*lod_).size(),
                poses.size() - idle,
                watches[0].cpuMs() / (ticks * fieldTicksForEach),
                watches[1].cpuMs() / ticks,
                watches[2].cpuMs() / ticks,
                watches[3].cpuMs() / (ticks * fieldTicksForEach)};
    }

private:
    std::unique_ptr<Simulation> field_;
    std::shared_ptr<const SavedState> fieldStart_;
    std::unique_ptr<Simulation> fieldLod_;
    std::shared_ptr<const SavedState> fieldLodStart_;
    std::unique_ptr<Simulation> battle_;
    std::unique_ptr<Simulation> lod_;
};

void runBattle(const Options& options) {
    constexpr std::string_view row = "{:>7}{:>8}{:>11}{:>10}{:>11}{:>9}{:>16}\n";
    const int agents = options.agents.value_or(sampleSize);
    const Tick ticks = options.ticks.value_or(900);
    Race race(agents, options.math.value_or(MathMode::Float), options.run);
    fmt::print("{} agents, --threads {}, CPU ms a tick\n", agents, options.run.threads);
    fmt::print(row, "to tick", "alive", "attacking", "field ms", "battle ms", "LOD ms", "alive with LOD");
    std::vector<Stretch> stretches;
    for (Tick done = 0; done < ticks; done += ticksPerRow) {
        const Tick length = std::min(ticksPerRow, ticks - done);
        const Stretch& last = stretches.emplace_back(race.run(length));
        fmt::print(row, last.end, last.alive, last.attacking, fmt::format("{:.2f}", last.fieldMs),
                   fmt::format("{:.2f}", last.battleMs), fmt::format("{:.2f}", last.lodMs),
                   last.aliveWithLod);
    }
    if (ticks >= 600 && agents >= sampleSize && stretches.back().alive >= stretches.front().alive) {
        throw std::runtime_error("nobody fell in the battle");
    }
    const Stretch& height = *std::ranges::max_element(stretches, {}, &Stretch::cost);
    noteTarget({fmt::format("cost of {} in battle, at its height, against field", agents), height.cost(),
                Bound::AtMost, 2});
    noteTarget({"speed of `field` with logic LOD", height.fieldMs / height.fieldLodMs, Bound::AtLeast, 2});
}

void moveArmies(Scenario& scenario, Vec2d shift) {
    for (Spawner& spawner : scenario.spawners) {
        for (Generator& generator : spawner.generators) {
            generator.position.xy += shift;
        }
        if (spawner.goal) {
            spawner.goal->xy += shift;
        }
    }
    for (Order& order : scenario.orders) {
        for (Vec2d& waypoint : order.via) {
            waypoint += shift;
        }
        if (order.goal) {
            order.goal->xy += shift;
        }
    }
}

std::shared_ptr<const Battle> battleOnMap(const Options& options) {
    const ScratchFolder folder;
    Scenario scenario =
        openField(options.agents.value_or(sampleSize), options.math.value_or(MathMode::Float));
    scenario.map = options.map ? loadScenario(*options.map).map : hillCountry(folder.path);
    auto world = std::make_shared<const World>(bakeWorld(scenario.map));
    moveArmies(scenario, world->origin().xy());
    return std::make_shared<const Battle>(Battle{std::move(scenario), std::move(world)});
}

/// Returns the slowest in a hundred over the median.
double printSpread(std::string_view clock, std::vector<double> times) {
    std::ranges::sort(times);
    const double median = times[times.size() / 2];
    const double slow = times[times.size() * 99 / 100];
    fmt::print(
        "{:<5} median {:.2f} ms; slowest in a hundred {:.2f} ms, {:.2f} times that; slowest {:.2f} ms\n",
        clock, median, slow, slow / median, times.back());
    return slow / median;
}

void runSpikes(const Options& options) {
    const auto simulation = Simulation::create(battleOnMap(options), options.run);
    const std::size_t spawned = scenes::posesOf(*simulation).size();
    std::vector<double> cpuMs;
    std::vector<double> wallMs;
    while (simulation->tick() < options.ticks.value_or(1500)) {
        Stopwatch stopwatch;
        stopwatch.time([&] { simulation->step(); });
        cpuMs.push_back(stopwatch.cpuMs());
        wallMs.push_back(stopwatch.wallMs());
    }
    fmt::print("{} agents, of whom {} are alive at tick {}; --threads {}\n", spawned,
               scenes::posesOf(*simulation).size(), simulation->tick(), options.run.threads);
    printSpread("CPU", cpuMs);
    noteTarget({"slowest tick in a hundred of a battle against the median", printSpread("wall", wallMs),
                Bound::AtMost, 2});
}

const bool spikesAdded = addBenchmark({"spikes", "the slow ticks of that battle on a 1 km map", runSpikes});
const bool battleAdded =
    addBenchmark({"battle", "the open-field battle, beside `field` and with logic LOD", runBattle});

} // namespace
} // namespace muster::bench
