// What a game pays for recording a battle: on the thread that steps, in all, and on the disk.
#include "core/timeline/recording_writer.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/benchmarks/scratch_folder.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/benchmarks/targets.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"

#include <fmt/core.h>

namespace muster::bench {
namespace {

void runRecording(const Options& options) {
    const int agents = options.agents.value_or(10'000);
    const Tick ticks = options.ticks.value_or(900);
    const auto battle = scenes::battleOf(scenes::clash(agents));
    const auto plain = Simulation::create(battle, options.run);
    Stopwatch unrecorded;
    unrecorded.time([&] {
        while (plain->tick() < ticks) {
            plain->step();
        }
    });

    const ScratchFolder folder;
    const std::filesystem::path file = folder.path / "clash.recording";
    const auto simulation = Simulation::create(battle, options.run);
    RecordingWriter writer(file, *simulation, {.whenBehind = WhenBehind::Thin});
    writer.flush();
    Stopwatch recorded;
    double addingMs = 0;
    double slowestMs = 0;
    recorded.time([&] {
        while (simulation->tick() < ticks) {
            simulation->step();
            Stopwatch adding;
            adding.time([&] { writer.addTick(*simulation, {}); });
            addingMs += adding.wallMs();
            slowestMs = std::max(slowestMs, adding.wallMs());
        }
        writer.finish();
    });
    const double bytes = static_cast<double>(file_size(file)) / agents / ticks;
    fmt::print("{} agents in battle, at {:.2f} ms a tick\n", agents, unrecorded.wallMs() / ticks);
    fmt::print("recording adds {:.0f}% on the thread that steps, {:.1f} ms at worst, and {:.0f}% of CPU time "
               "in all\n",
               100 * addingMs / unrecorded.wallMs(), slowestMs,
               100 * (recorded.cpuMs() / unrecorded.cpuMs() - 1));
    noteTarget({"a recorded run, against a plain one", recorded.wallMs() / unrecorded.wallMs(), Bound::AtMost,
                1.25});
    noteTarget({"a recording's size for an agent in a tick", bytes, Bound::AtMost, 2, " bytes"});
}

const bool recordingAdded = addBenchmark({"recording", "what recording a battle costs", runRecording});

} // namespace
} // namespace muster::bench
