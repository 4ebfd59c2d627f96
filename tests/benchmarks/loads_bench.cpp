// Loads like a game's: what each costs against `field`, how well it uses more cores, and what watching for
// incidents and spawning add.
#include "core/analysis/incident_finder.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/contender.h"
#include "tests/benchmarks/grid_battles.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

#include <map>

namespace muster::bench {
namespace {

struct Load {
    std::string name;
    std::shared_ptr<const Battle> battle;
};

/// `field` comes first.
std::vector<Load> loadsOf(int agents, const Options& options) {
    const MathMode math = options.math.value_or(MathMode::Float);
    const auto inMath = [math](Scenario scenario) {
        scenario.sim.math = math;
        return scenes::battleOf(std::move(scenario));
    };
    return {{"field", inMath(scenes::field(agents))},
            {"clash", inMath(scenes::clash(agents))},
            {"horde", horde(agents, math, options.grid)}};
}

Contender stepping(const Load& load, const RunOptions& options) {
    const std::shared_ptr<Simulation> run = Simulation::create(load.battle, options);
    return {.name = load.name, .step = [run] { run->step(); }, .positions = {}, .simulation = run};
}

void runLoads(const Options& options) {
    const Tick ticks = options.ticks.value_or(300);
    for (const int agents : options.agents ? std::vector{*options.agents} : std::vector{10'000, 100'000}) {
        std::vector<Contender> runs;
        for (const Load& load : loadsOf(agents, options)) {
            runs.push_back(stepping(load, options.run));
        }
        takeTurns(runs, ticks);
        for (const Contender& run : runs) {
            fmt::print("{:>7} in {}: {:6.2f} ms a tick\n", agents, run.name, run.stopwatch.wallMs() / ticks);
        }
        const auto againstField = [&](const Contender& run, double limit) {
            noteTarget({fmt::format("cost of {} in {} against field", agents, run.name),
                        run.stopwatch.wallMs() / runs[0].stopwatch.wallMs(), Bound::AtMost, limit});
        };
        againstField(runs[1], 1.5);
        againstField(runs[2], agents < 100'000 ? 2 : 1.5);
    }
}

/// A job system that runs its tasks in turn, so that what lies outside them can be timed on any machine.
class SerialMeter {
public:
    RunOptions options(Simd simd) {
        return {.simd = simd,
                .jobs =
                    [this](std::size_t count, std::size_t /*grain*/, const RangeWork& work) {
                        const auto start = std::chrono::steady_clock::now();
                        work(0, count);
                        inTasks_ += std::chrono::steady_clock::now() - start;
                    },
                .onProcessor = [this](const char* name) { noteProcessor(name); }};
    }

    /// Leaves out the spawning before the first tick.
    void start() { inTasks_ = {}; }
    double msInTasks() const { return inTasks_.count(); }

    void printSerialParts(Tick ticks) const {
        // Milliseconds a tick below which a processor is not worth a line.
        constexpr double least = 0.02;
        for (const auto& [name, time] : serial_) {
            if (time.count() / ticks > least) {
                fmt::print("  outside tasks, in {:<20}{:6.2f} ms\n", name, time.count() / ticks);
            }
        }
    }

private:
    using Milliseconds = std::chrono::duration<double, std::milli>;

    void noteProcessor(const char* name) {
        const Milliseconds outside = std::chrono::steady_clock::now().time_since_epoch() - inTasks_;
        running_ = name != nullptr ? name : running_;
        serial_[running_] += name != nullptr ? -outside : outside;
    }

    Milliseconds inTasks_{};
    std::string_view running_;
    std::map<std::string_view, Milliseconds> serial_;
};

/// As a share of the ticks' own time.
double costOfWatching(const Load& load, const RunOptions& options, Tick ticks) {
    const std::unique_ptr<Simulation> run = Simulation::create(load.battle, options);
    IncidentFinder finder;
    Stopwatch stepped;
    Stopwatch watched;
    while (run->tick() < ticks) {
        stepped.time([&] { run->step(); });
        watched.time([&] { finder.observe(*run); });
    }
    return watched.wallMs() / stepped.wallMs();
}

void measureCores(const Load& load, int agents, const Options& options) {
    constexpr int many = 16;
    const Tick ticks = options.ticks.value_or(300);
    const Simd simd = options.run.simd;
    SerialMeter meter;
    std::vector<Contender> runs{stepping(load, meter.options(simd)),
                                stepping(load, {.threads = 2, .simd = simd})};
    if (availableThreads() >= many) {
        runs.push_back(stepping(load, {.threads = many, .simd = simd}));
    }
    meter.start();
    takeTurns(runs, ticks);
    if (runs[0].simulation->hash() != runs.back().simulation->hash()) {
        throw std::runtime_error(load.name + " has another hash on more threads");
    }
    const double alone = runs[0].stopwatch.wallMs();
    const std::string what = fmt::format("{} in {}", agents, load.name);
    fmt::print("{}: {:.2f} ms a tick on one thread, and {:.2f} ms on two\n", what, alone / ticks,
               runs[1].stopwatch.wallMs() / ticks);
    meter.printSerialParts(ticks);
    noteTarget({what + ": share outside parallel tasks", 100 * (1 - meter.msInTasks() / alone), Bound::AtMost,
                3, "%"});
    if (load.name == "clash") {
        noteTarget(
            {what + ": speed on two threads", alone / runs[1].stopwatch.wallMs(), Bound::AtLeast, 1.85});
    }
    if (runs.size() > 2) {
        noteTarget({what + ": speed on 16 threads", alone / runs[2].stopwatch.wallMs(), Bound::AtLeast, 11});
    }
    noteTarget({what + ": watching for incidents, on all cores",
                100 * costOfWatching(load, {.simd = simd}, ticks), Bound::AtMost, 15, "%"});
}

void runCores(const Options& options) {
    const int agents = options.agents.value_or(100'000);
    for (const Load& load : loadsOf(agents, options)) {
        measureCores(load, agents, options);
    }
}

/// Each tick counts at the quickest of a few runs, which leaves out the machine's own stalls.
void runSpawn(const Options& options) {
    constexpr int rounds = 5;
    const int agents = options.agents.value_or(10'000);
    Scenario scenario = scenes::field(agents);
    scenario.sim.math = options.math.value_or(MathMode::Float);
    scenario.agents.clear();
    Spawner& spawner = scenario.spawners.emplace_back();
    spawner.count = agents;
    spawner.start = 1.0 / scenario.sim.tickRate;
    spawner.goal = Point{{100, 0}};
    spawner.archetypes.emplace_back();
    spawner.generators.emplace_back();
    const std::shared_ptr<const Battle> battle = scenes::battleOf(std::move(scenario));

    std::vector<double> times(options.ticks.value_or(60) + 1, std::numeric_limits<double>::max());
    for (int round = 0; round < rounds; ++round) {
        const std::unique_ptr<Simulation> run = Simulation::create(battle, options.run);
        for (double& time : times) {
            Stopwatch stopwatch;
            stopwatch.time([&] { run->step(); });
            time = std::min(time, stopwatch.wallMs());
            if (std::cmp_not_equal(run->agentCount(), agents)) {
                throw std::runtime_error("the first tick did not spawn them all");
            }
        }
    }
    std::sort(times.begin() + 1, times.end());
    const double median = times[(times.size() + 1) / 2];
    fmt::print("{:.2f} ms for the tick that spawns, and {:.2f} ms at the median after it\n", times.front(),
               median);
    noteTarget({fmt::format("the tick that spawns {} against the median", agents), times.front() / median,
                Bound::AtMost, 2});
}

const bool loadsAdded = addBenchmark({"loads", "a battle and a horde against `field`", runLoads});
const bool coresAdded =
    addBenchmark({"cores", "the same three on more threads, and watched for incidents", runCores});
const bool spawnAdded = addBenchmark({"spawn", "the tick in which an army appears", runSpawn});

} // namespace
} // namespace muster::bench
