// Scrubbing and explaining a long run in which nobody rests, within the default budget for keyframes.
#include "core/analysis/explanation.h"
#include "core/analysis/run_stats.h"
#include "core/timeline/timeline.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

#include <random>
#include <stdexcept>

namespace muster::bench {
namespace {

constexpr Tick fiveMinutes = 5 * 60 * 30;
constexpr int usualAgents = 10'000;

/// The squads of `field`, each agent walking from one random point to the next with no pause.
Scenario patrollingField(int agents) {
    Scenario scenario = scenes::field(agents);
    scenario.archetypes.front().navigation = {};
    scenario.archetypes.front().patrol = Patrol{.wait = 0, .speedMultiplier = 1};
    for (Placement& agent : scenario.agents) {
        agent.goal.reset();
    }
    return scenario;
}

/// Times `work` for each of `times` turns, after `prepare`. Returns the worst.
double printSpread(std::string_view what, int times, const std::function<void()>& prepare,
                   const std::function<void()>& work) {
    std::vector<double> spent;
    for (int turn = 0; turn < times; ++turn) {
        prepare();
        Stopwatch stopwatch;
        stopwatch.time(work);
        spent.push_back(stopwatch.cpuMs());
    }
    std::ranges::sort(spent);
    fmt::print("{:<40}{:8.1f} ms CPU median,{:8.1f} worst\n", what, spent[spent.size() / 2], spent.back());
    return spent.back();
}

void computeAll(Timeline& timeline, Tick ticks) {
    const auto survey = std::make_shared<StatsCollector>(*timeline.simulation().battle().world);
    const auto surveying = std::make_shared<Stopwatch>();
    timeline.history()->watch(
        [=](const Simulation& simulation) { surveying->time([&] { survey->observe(simulation); }); });
    Stopwatch all;
    all.time([&] { timeline.visit(ticks); });
    const RunStats report = survey->report();
    const std::size_t agents = timeline.simulation().agentsMade();
    if (!report.seconds.empty() && report.seconds.back()->underWay < agents * 3 / 4) {
        throw std::runtime_error("the agents did not patrol throughout");
    }
    fmt::print("{:<40}{:8.1f} ms CPU, of which {:.1f} look for incidents ({} found)\n",
               "a tick, computed ahead", all.cpuMs() / ticks, surveying->cpuMs() / ticks,
               report.incidents.size());
}

void measureScrubbing(Timeline& timeline, Tick ticks) {
    const int times = std::min(ticks / 2, 60);
    std::mt19937 random(1);
    const auto jump = [&] { timeline.seek(times + static_cast<Tick>(random() % (ticks - times))); };
    const auto stepBack = [&] { timeline.seek(timeline.tick() - 1); };
    const auto fill = [&] {
        const Tick playhead = timeline.tick();
        timeline.fillBehind();
        timeline.visit(playhead);
    };
    const double seeking = printSpread("a seek to a random tick", times, [] {}, jump);
    const double stepping = printSpread("a step back, as the editor prepares it", times, fill, stepBack);
    jump();
    printSpread("a step back, unprepared", times, [] {}, stepBack);
    const double explaining = printSpread("explaining an agent after a seek", times, jump, [&] {
        const AgentId agent{static_cast<std::uint32_t>(random() % timeline.simulation().agentsMade())};
        const Tick playhead = timeline.tick();
        timeline.visit(playhead - 1);
        explainMove(timeline.stepProbing(agent).value(), playhead);
    });
    if (ticks == fiveMinutes && timeline.simulation().agentsMade() == usualAgents) {
        noteTarget({"the slowest seek", seeking, Bound::AtMost, 150, " ms"});
        noteTarget({"the slowest step back", stepping, Bound::AtMost, 16, " ms"});
        noteTarget({"the slowest explanation", explaining, Bound::AtMost, 50, " ms"});
    }
}

void runTimeline(const Options& options) {
    const Tick ticks = std::max<Tick>(options.ticks.value_or(fiveMinutes), 2);
    Scenario scenario = patrollingField(options.agents.value_or(usualAgents));
    scenario.sim.math = options.math.value_or(MathMode::Float);
    fmt::print("{} agents that patrol, ticks 0 to {}\n", scenario.agents.size(), ticks);
    const ScratchFolder folder;
    Timeline timeline(scenes::runOf(std::move(scenario), options.run));

    timeline.history()->setBudget({.folder = folder.path});
    computeAll(timeline, ticks);
    const Hash last = timeline.simulation().hash();
    measureScrubbing(timeline, ticks);
    timeline.seek(ticks);
    const std::size_t bytes = timeline.history()->usage().memoryBytes;
    if (timeline.simulation().hash() != last || bytes > Timeline::defaultBudgetBytes) {
        throw std::runtime_error("the timeline left its run, or its budget");
    }
    fmt::print("the history takes {} of {} MB\n", bytes >> 20U, Timeline::defaultBudgetBytes >> 20U);
}

const bool timelineAdded = addBenchmark({"timeline", "scrubbing and explaining a long run", runTimeline});

} // namespace
} // namespace muster::bench
