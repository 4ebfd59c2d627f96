// `muster run`: steps a battle, and reports its hash, its speed and who is left.
#include "app/cli/command_script.h"
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/trace_file.h"
#include "core/analysis/incident_finder.h"
#include "core/base/files.h"
#include "core/save/save.h"
#include "core/timeline/recording_writer.h"

#include <fmt/format.h>

#include <csignal>

namespace muster::cli {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

// Global, since a signal handler can reach nothing else.
volatile std::sig_atomic_t stopSignal = 0;

/// Holds back Ctrl-C and `kill` until it is destroyed, so that a half-written file can be removed first.
class StopRequest {
public:
    StopRequest() : interrupt_(std::signal(SIGINT, note)), terminate_(std::signal(SIGTERM, note)) {}
    StopRequest(const StopRequest&) = delete;
    StopRequest& operator=(const StopRequest&) = delete;
    ~StopRequest() {
        static_cast<void>(std::signal(SIGINT, interrupt_));
        static_cast<void>(std::signal(SIGTERM, terminate_));
        if (made()) {
            static_cast<void>(std::signal(stopSignal, SIG_DFL));
            static_cast<void>(std::raise(stopSignal));
        }
    }

    static bool made() { return stopSignal != 0; }

private:
    static void note(int signal) { stopSignal = signal; }

    void (*interrupt_)(int);
    void (*terminate_)(int);
};

/// Gives the time spent in ticks alone.
Milliseconds play(const StartedRun& run, const RunRequest& request, IncidentFinder* finder) {
    Simulation& simulation = *run.simulation;
    const Tick first = simulation.tick();
    std::optional<CommandScript> script;
    if (request.commands) {
        script.emplace(*request.commands, simulation, first + request.ticks);
    }
    std::optional<TraceFile> trace;
    if (request.trace) {
        trace.emplace(*request.trace);
    }
    if (trace && first % request.traceEvery == 0) {
        trace->addTick(simulation);
    }
    std::optional<RecordingWriter> recording;
    if (request.record) {
        recording.emplace(*request.record, simulation,
                          RecorderOptions{request.noFrames ? RecordedContent::CommandsAndHashes
                                                           : RecordedContent::Everything});
    }
    if (finder != nullptr) {
        finder->observe(simulation);
    }
    ProgressBar progress("Running");
    Milliseconds spent{};
    while (simulation.tick() - first < request.ticks && !StopRequest::made()) {
        std::vector<Command> commands = run.nextCommands();
        if (script) {
            script->addNext(commands);
        }
        const auto start = std::chrono::steady_clock::now();
        simulation.step(commands);
        spent += std::chrono::steady_clock::now() - start;
        if (script) {
            script->reviewStep();
        }
        if (trace && simulation.tick() % request.traceEvery == 0) {
            trace->addTick(simulation);
        }
        if (recording) {
            recording->addTick(simulation, commands);
        }
        if (finder != nullptr) {
            finder->observe(simulation);
        }
        progress.update(static_cast<double>(simulation.tick() - first) / request.ticks);
    }
    if (trace && !StopRequest::made()) {
        trace->commit();
    }
    if (recording) {
        recording->finish();
    }
    return spent;
}

void printOutcome(const Outcome& outcome, std::span<const TeamSpec> teams) {
    if (outcome.winner) {
        fmt::print("{} won at tick {}.\n", nameOfTeam(teams, *outcome.winner), outcome.tick);
    } else {
        fmt::print("The battle was drawn at tick {}.\n", outcome.tick);
    }
}

void writeOutcome(JsonWriter& out, const Outcome& outcome) {
    out.beginObject();
    out.member("winner", outcome.winner).member("tick", outcome.tick);
    out.end();
}

void writeIncidents(JsonWriter& out, std::span<const Incident> incidents) {
    out.objects(incidents, [&](const Incident& incident) {
        out.member("kind", enumName(incident.kind)).member("agent", incident.agent);
        out.member("tick", incident.tick).member("lastTick", incident.lastTick);
        out.member("position", coordinatesOf(incident.position)).member("agents", incident.agents);
    });
}

void printIncidents(std::span<const Incident> incidents) {
    fmt::print("{}{}\n", counted(incidents.size(), "incident"), incidents.empty() ? "" : ":");
    for (const Incident& incident : incidents) {
        fmt::print("  {:<12}ticks {} to {}, agent {}, at ({:.1f}, {:.1f}): {}\n", enumName(incident.kind),
                   incident.tick, incident.lastTick, indexOf(incident.agent), incident.position.x,
                   incident.position.y, describe(incident));
    }
}

void claimOutputs(const RunRequest& request, const Scenario& scenario) {
    FileGuard guard = guardOf(request.setup.file, scenario);
    if (request.commands) {
        guard.protect(*request.commands, "the file of commands");
    }
    // A game that is carried on may take the place of its own save.
    std::error_code missing;
    if (request.save &&
        !(isSave(*request.save) && std::filesystem::equivalent(*request.save, request.setup.file, missing))) {
        guard.claim(*request.save, "the save");
    }
    if (request.trace) {
        guard.claim(*request.trace, "the trace");
    }
    if (request.record) {
        guard.claim(RecordingWriter::filesOf(*request.record));
    }
}

} // namespace

void runCommand(const RunRequest& request, Style style) {
    const StartedRun run = startRun(request.setup);
    const Simulation* simulation = run.simulation.get();
    claimOutputs(request, simulation->battle().scenario);
    std::optional<StopRequest> stop;
    if (request.trace || request.save) {
        stop.emplace();
    }
    // Opened first, so that a long run is not wasted on a file that cannot be written.
    std::optional<AtomicFile> save;
    if (request.save) {
        save.emplace(*request.save);
    }
    IncidentFinder finder;
    const double msPerTick =
        play(run, request, request.incidents ? &finder : nullptr).count() / std::max(request.ticks, 1);
    if (StopRequest::made()) {
        return;
    }
    if (save) {
        save->write(saveFileBytes(*simulation, *request.save));
        save->commit();
    }
    const std::string hash = toHex(simulation->hash());
    const BattleReport results = simulation->results();
    const std::optional<Outcome> outcome = simulation->outcome();

    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("ticks", request.ticks).member("tick", simulation->tick());
            out.member("hash", hash).member("msPerTick", msPerTick);
            out.key("teams").objects(results.teams, [&](const TeamReport& team) {
                out.member("team", team.team).member("alive", team.alive).member("dead", team.dead);
            });
            out.key("outcome");
            outcome ? writeOutcome(out, *outcome) : out.null();
            if (request.incidents) {
                writeIncidents(out.key("incidents"), finder.incidents());
            }
        });
        return;
    }
    const double seconds = static_cast<double>(request.ticks) / simulation->battle().scenario.sim.tickRate;
    fmt::print("Ran {} ({:.1f} s of battle) at {:.3f} ms a tick.\nHash: {}\n", counted(request.ticks, "tick"),
               seconds, msPerTick, hash);
    for (const TeamReport& team : results.teams) {
        fmt::print("{}: {} alive{}\n", nameOfTeam(simulation->battle().scenario.teams, team.team),
                   counted(team.alive, "agent"), team.dead > 0 ? fmt::format(", {} dead", team.dead) : "");
    }
    if (outcome) {
        printOutcome(*outcome, simulation->battle().scenario.teams);
    }
    if (request.incidents) {
        printIncidents(finder.incidents());
    }
}

} // namespace muster::cli
