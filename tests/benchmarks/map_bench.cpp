// A square kilometre of hills, walls and bridges: baking it, and a thousand different routes across it.
#include "core/scenario/files.h"
#include "core/world/world_bytes.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/scenes/maps.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <random>
#include <thread>

namespace muster::bench {
namespace {

constexpr double mapSide = 1000;

struct ScratchFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("muster-bench-{}", getpid());

    ScratchFolder() { std::filesystem::create_directories(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

/// Rolling ground, with crags too steep to climb on the highest hills.
double hillHeight(Vec2d p) {
    const double rolling = std::sin(p.x / 61) * std::cos(p.y / 47) + 0.5 * std::sin((p.x + 2 * p.y) / 83);
    return 15 + 8 * rolling + 12 * saturate((rolling - 1.05) * 12);
}

MapSpec hillCountry(const std::filesystem::path& folder) {
    std::string samples;
    for (int row = 0; row <= mapSide; ++row) {
        for (int column = 0; column <= mapSide; ++column) {
            const auto sample = static_cast<unsigned>(hillHeight({1.0 * column, mapSide - row}) / 50 * 65535);
            samples += {static_cast<char>(sample & 255U), static_cast<char>(sample >> 8U)};
        }
    }
    writeFile(folder / "hills.r16", samples);
    MapSpec map;
    map.terrain = TerrainSource{{folder / "hills.r16"}, Vec2d{mapSide, mapSide}, {0, 50}};
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share(0.03, 0.97);
    const auto somewhere = [&] { return Vec2d{share(random), share(random)} * mapSide; };
    for (int i = 0; i < 1500; ++i) {
        const Vec2d size = i % 5 == 0 ? Vec2d{60 * share(random), 1} : Vec2d{10, 7};
        Polygon outline = scenes::turnedBy(scenes::rectangle(0, 0, size.x, size.y), 360 * share(random));
        const Vec2d place = somewhere();
        for (Vec2d& corner : outline) {
            corner += place;
        }
        map.obstacles.push_back({outline});
    }
    for (int i = 0; i < 20; ++i) {
        const Vec2d from = somewhere();
        const Vec2d to = from + Vec2d{25, 10};
        map.bridges.push_back({withHeight(from, hillHeight(from)), withHeight(to, hillHeight(to) + 4)});
    }
    return map;
}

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
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{:<28}{:9} MB\n", "the process's peak so far", usage.ru_maxrss / 1024);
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
