// Playing, scrubbing and explaining the `field` scene, beside plain ticks.
#include "core/timeline/timeline.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"

#include <fmt/core.h>

#include <random>
#include <stdexcept>

namespace muster::bench {
namespace {

void printMean(std::string_view what, const Stopwatch& stopwatch, int times) {
    fmt::print("{:<28}{:9.3f} ms CPU\n", what, stopwatch.cpuMs() / times);
}

void measurePlaying(Timeline& timeline, Simulation& plain, Tick ticks) {
    Stopwatch stepping;
    Stopwatch playing;
    Stopwatch explaining;
    for (Tick tick = 1; tick <= ticks; ++tick) {
        stepping.time([&] { plain.step(); });
        playing.time([&] { timeline.seek(tick); });
        explaining.time([&] { timeline.probe(AgentId{0}, tick); });
    }
    if (timeline.simulation().hash() != plain.hash()) {
        throw std::runtime_error("the timeline left the plain run");
    }
    printMean("a plain tick", stepping, ticks);
    printMean("a tick on the timeline", playing, ticks);
    printMean("a probe at the playhead", explaining, ticks);
}

void measureScrubbing(Timeline& timeline, Tick ticks) {
    const int times = std::min(ticks, 50);
    Stopwatch steppingBack;
    for (int step = 0; step < times; ++step) {
        steppingBack.time([&] { timeline.seek(timeline.tick() - 1); });
    }
    Stopwatch seeking;
    std::mt19937 random(1);
    for (int seek = 0; seek < times; ++seek) {
        seeking.time([&] { timeline.seek(static_cast<Tick>(random() % ticks)); });
    }
    printMean("a step back", steppingBack, times);
    printMean("a seek to a random tick", seeking, times);
}

void runTimeline(const Options& options) {
    const Tick ticks = options.ticks.value_or(300);
    Scenario scenario = scenes::field(options.agents.value_or(10'000));
    scenario.sim.math = options.math.value_or(MathMode::Float);
    const auto battle = scenes::battleOf(std::move(scenario));
    fmt::print("{} agents, ticks 0 to {}\n", battle->scenario.agents.size(), ticks);
    Timeline timeline(Simulation::create(battle, options.run));
    measurePlaying(timeline, *Simulation::create(battle, options.run), ticks);
    measureScrubbing(timeline, ticks);
    fmt::print("{} keyframes in {:.1f} MB\n", timeline.keyframes().ticks().size(),
               static_cast<double>(timeline.keyframes().bytes()) / 1e6);
}

const bool timelineAdded = addBenchmark({"timeline", "playing, scrubbing and explaining", runTimeline});

} // namespace
} // namespace muster::bench
