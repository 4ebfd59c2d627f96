// A square kilometre of hills, walls and bridges: baking it, and a thousand different routes across it.
#include "core/world/world_bytes.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/hill_country.h"
#include "tests/benchmarks/process_usage.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/scenes/maps.h"

#include <fmt/core.h>

#include <random>
#include <thread>

namespace muster::bench {
namespace {

World measureBaking(MapSpec map, const std::filesystem::path& folder) {
    BakeOptions options;
    options.cacheFolder = folder / "cache";
    options.leastCachedTime = {};
    Baker baker;
    std::optional<World> world;
    const auto measure = [&](std::string_view what, const auto& bake) {
        Stopwatch stopwatch;
        stopwatch.time([&] { world = bake(); });
        fmt::print("{:<28}{:9.0f} ms ({:.0f} ms CPU)\n", what, stopwatch.wallMs(), stopwatch.cpuMs());
    };
    measure("a full bake", [&] { return baker.bake(map, options); });

    fmt::print("{:<28}{:9.0f} MB\n", "the process's peak so far", peakResidentMegabytes());
    measure("from the cache", [&] { return bakeWorld(map, options); });
    for (Vec2d& corner : map.obstacles.front().polygon) {
        corner += Vec2d{7, 3};
    }
    measure("after moving a wall", [&] { return baker.bake(map, options); });
    if (worldToBytes(*world) != worldToBytes(bakeWorld(map))) {
        throw std::runtime_error("the rebake differs from a full bake");
    }
    return *world;
}

Scenario strangers(NavigationMode mode, const Options& options) {
    Scenario scenario;
    scenario.sim.math = options.math.value_or(MathMode::Float);
    scenario.archetypes.emplace_back().navigation.mode = mode;
    std::mt19937 random(2);
    std::uniform_real_distribution<double> share(0.01, 0.99);
    for (int i = 0; i < options.agents.value_or(1000); ++i) {
        Placement& agent = scenario.agents.emplace_back();
        agent.position.xy = {100 * share(random), mapSide * share(random)};
        agent.goal = Point{{mapSide - 100 * share(random), mapSide * share(random)}};
    }
    return scenario;
}

/// Paced like a game, so that searches have the time between ticks, on every core.
void measureRoutes(std::string_view name, Scenario scenario, const World& world, Tick ticks) {
    using Clock = std::chrono::steady_clock;
    const std::chrono::duration<double, std::milli> period(1000.0 / scenario.sim.tickRate);
    std::unique_ptr<Simulation> run;
    Stopwatch starting;
    starting.time([&] {
        run = Simulation::create(
            std::make_shared<Battle>(Battle{std::move(scenario), std::make_shared<World>(world)}));
    });
    std::vector<AgentPose> spawned;
    std::vector<AgentPose> poses;
    run->readPoses(spawned);
    std::optional<Tick> underWay;
    double slowest = 0;
    int late = 0;
    Stopwatch whole;
    double cpuUntilUnderWay = 0;
    for (Tick tick = 1; tick <= ticks; ++tick) {
        Stopwatch stepping;
        whole.time([&] {
            const Clock::time_point start = Clock::now();
            stepping.time([&] { run->step(); });
            std::this_thread::sleep_until(start + period);
        });
        slowest = std::max(slowest, stepping.wallMs());
        late += stepping.wallMs() > period.count() ? 1 : 0;
        run->readPoses(poses);
        const auto hasLeft = [](const AgentPose& now, const AgentPose& then) {
            return length(now.position - then.position) > 0.01;
        };
        if (!underWay && std::ranges::equal(poses, spawned, hasLeft)) {
            underWay = tick;
            cpuUntilUnderWay = whole.cpuMs();
        }
    }
    fmt::print("{:<12}starts in {:.0f} ms; {}; slowest tick {:.1f} ms, {} of {} late; {:.0f} ms CPU in all\n",
               name, starting.wallMs(),
               underWay ? fmt::format("all under way at {:.2f} s ({:.0f} ms CPU)",
                                      *underWay * period.count() / 1000, cpuUntilUnderWay)
                        : "some still wait",
               slowest, late, ticks, whole.cpuMs());
}

void runMap(const Options& options) {
    const ScratchFolder folder;
    const World world = measureBaking(hillCountry(folder.path), folder.path);
    measureRoutes("A*", strangers(NavigationMode::AStar, options), world, options.ticks.value_or(300));
    measureRoutes("flow fields", strangers(NavigationMode::FlowField, options), world,
                  options.ticks.value_or(300));
}

const bool mapAdded = addBenchmark({"map", "baking 1 km² and 1,000 routes across it", runMap});

} // namespace
} // namespace muster::bench
