// Every command's arguments are declared here, since CLI11 is slow to compile.
#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/trial_commands.h"
#include "core/base/spelling.h"
#include "core/platform/paths.h"
#include "core/scenario/schema.h"
#include "core/sim/overflow_watch.h"
#include "core/trials/sweep_plan.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>

namespace muster::cli {
namespace {

constexpr int mostThreads = 1024;

/// Decimal digits only: CLI11's own conversion reads "010" as 8, and "-1" as a huge unsigned number.
template <typename Target, typename Number>
CLI::Option* addNumber(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                       const std::string& help) {
    const auto store = [&target, flag, least, most](const std::string& text) {
        Number number{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most) {
            throw CLI::ValidationError(flag, fmt::format("expected a whole number from {} to {}, found {}",
                                                         least, most, cited(text)));
        }
        target = Target{number};
    };
    return command.add_option_function<std::string>(flag, store, help)->type_name("N");
}

template <NamedEnum Enum, typename Target>
CLI::Option* addChoice(CLI::App& command, const std::string& flag, Target& target, const std::string& help) {
    const auto& names = enumNames<Enum>;
    const auto store = [&target, flag](const std::string& text) {
        const std::optional<std::size_t> index = findIgnoringCase(text, names);
        if (!index) {
            throw CLI::ValidationError(flag, "unknown value " + cited(text) + suggestionFor(text, names));
        }
        target = enumValues<Enum>.at(*index);
    };
    return command.add_option_function<std::string>(flag, store, help)
        ->type_name(fmt::format("{}", fmt::join(names, "|")));
}

template <typename Target>
CLI::Option* addPath(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
    const auto store = [&target, name](const std::string& text) {
        if (text.empty()) {
            throw CLI::ValidationError(name, "needs a file name");
        }
        target = toPath(text);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name("FILE");
}

void addInput(CLI::App& command, std::filesystem::path& file) {
    addPath(command, "scenario", file, "A scenario, a pack, a save or a recording")->required();
}

void addPaths(CLI::App& command, const std::string& name, std::vector<std::filesystem::path>& files,
              const std::string& help) {
    const auto store = [&files](const std::vector<std::string>& names) {
        files.clear();
        std::ranges::transform(names, std::back_inserter(files), toPath);
    };
    command.add_option_function<std::vector<std::string>>(name, store, help)->type_name("FILE")->required();
}

void addThreads(CLI::App& command, int& threads) {
    addNumber(command, "--threads", threads, 0, mostThreads,
              "Threads to use; 0, the default, is one for each core");
}

void addComputing(CLI::App& command, RunOptions& options) {
    addThreads(command, options.threads);
    addChoice<Simd>(command, "--simd", options.simd, "Instructions to use; the result is the same");
}

void addSweepOutput(CLI::App& command, SweepOutput& output) {
    addPath(command, "--out", output.out,
            "Also write the results here: as CSV if it ends in .csv, or else as JSON");
    command.add_flag_callback("--csv", [&output] { output.asCsv = true; }, "Print CSV")->excludes("--json");
}

std::uint64_t largestSeed() {
    return static_cast<std::uint64_t>(schemaOf<SimSettings>().find("seed")->range.high);
}

void addRunChoice(CLI::App& command, RunSetup& setup) {
    addInput(command, setup.file);
    addChoice<MathMode>(command, "--math", setup.math, "Overrides the scenario's number type");
    addNumber(command, "--seed", setup.seed, std::uint64_t{0}, largestSeed(),
              "Overrides the scenario's seed");
}

void addSetup(CLI::App& command, RunSetup& setup) {
    addRunChoice(command, setup);
    addComputing(command, setup.options);
}

/// Holds what the arguments are read into.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "muster " MUSTER_VERSION);
        app_.require_subcommand(0, 1);
        // On Windows too, a word that starts with a slash is a path.
        app_.allow_windows_style_options(false);
        app_.footer("`muster --help` lists the commands, and `muster COMMAND --help` the options of one.");
        addInput(add("validate", "Check a scenario and its map's files",
                     [this] { validateCommand(file_, style()); }),
                 file_);
        addRun();
        addExplain();
        addReplay();
        addFrame();
        addDiff();
        addPathCommand();
        addTable();
        addExport();
        addCheck();
        addSweep();
        addMerge();
        addMatchups();
        addShrink();
        addOdds();
        add("schema", "Print the field reference or, with --json, the JSON Schema",
            [this] { schemaCommand(style()); });
    }

    ExitStatus run(std::span<const std::string> arguments) {
        try {
            // CLI11 takes them last first, without the program's name.
            app_.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
            if (app_.get_subcommands().empty()) {
                fmt::print(stderr, "{}", app_.help());
                return ExitStatus::BadInput;
            }
        } catch (const CLI::Success& helpOrVersion) {
            app_.exit(helpOrVersion);
        } catch (const CLI::ParseError& error) {
            return refuse({{{}, "", fmt::format("{} (see --help)", error.what())}});
        } catch (const InputError& error) {
            return refuse(error.problems());
        }
        printProblems(OverflowWatch().takeWarning());
        if (std::fflush(stdout) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot write the result");
        }
        return status_;
    }

private:
    CLI::App& add(const std::string& name, const std::string& help, std::function<void()> command) {
        CLI::App& added = *app_.add_subcommand(name, help);
        json_.push_back(added.add_flag("--json")->description("Print one JSON value"));
        added.callback(std::move(command));
        return added;
    }

    void addRun() {
        CLI::App& command = add("run", "Simulate a battle, and print its hash and speed",
                                [this] { runCommand(run_, style()); });
        addNumber(command, "--ticks", run_.ticks, 0, lastTick, "Steps to take")->required();
        addSetup(command, run_.setup);
        CLI::Option* trace =
            addPath(command, "--trace", run_.trace, "Write every agent's position to this CSV file");
        addNumber(command, "--trace-every", run_.traceEvery, 1, lastTick,
                  "Ticks between the trace's samples; 1 by default")
            ->needs(trace);
        addPath(command, "--commands", run_.commands,
                "Give the commands of this file, one JSON object a line");
        CLI::Option* record = addPath(command, "--record", run_.record,
                                      "Write a recording that replays, diffs and opens in the editor");
        command
            .add_flag("--no-frames", run_.noFrames, "Record only commands and hashes, which is far smaller")
            ->needs(record);
        addPath(command, "--save", run_.save,
                "Write the state after the last tick, for a later run to go on from");
        command.add_flag("--incidents", run_.incidents,
                         "Look for agents that are stuck, shake, circle or fall");
    }

    void addExplain() {
        CLI::App& command = add("explain", "Say why one agent moved as it did in one tick",
                                [this] { explainCommand(explain_, style()); });
        addNumber(command, "--agent", explain_.agent, 0U, UINT32_MAX, "The agent's id, counting from 0")
            ->required();
        addNumber(command, "--tick", explain_.tick, 0, lastTick, "The tick; 0 is the state after spawning")
            ->required();
        addSetup(command, explain_.setup);
    }

    void addReplay() {
        CLI::App& command = add("replay", "Run a recording again, and check each tick's hash",
                                [this] { status_ = replayCommand(replay_, style()); });
        addPath(command, "recording", replay_.setup.file, "A file from `run --record`, a game or the editor")
            ->required();
        addNumber(command, "--tick", replay_.tick, 0, lastTick,
                  "Where to stop; by default the last tick held");
        addComputing(command, replay_.setup.options);
    }

    void addFrame() {
        CLI::App& command = add("frame", "Print where every agent was in one tick of a recording",
                                [this] { frameCommand(frame_, style()); });
        addPath(command, "recording", frame_.file, "A file from `run --record`, a game or the editor")
            ->required();
        addNumber(command, "--tick", frame_.tick, 0, lastTick, "The tick; 0 is the state after spawning")
            ->required();
    }

    void addDiff() {
        CLI::App& command = add("diff", "Find the first tick, agent and field in which two runs differ",
                                [this] { status_ = diffCommand(diff_, style()); });
        addPath(command, "a", diff_.first, "A scenario, a pack, a save or a recording")->required();
        addPath(command, "b", diff_.second, "Another")->required();
        addNumber(command, "--ticks", diff_.ticks, 0, lastTick,
                  "Steps to compare; by default all that are recorded, or 30 seconds' worth");
    }

    void addPathCommand() {
        CLI::App& command = add("path", "Plan the route of each agent that has a goal",
                                [this] { pathCommand(path_, style()); });
        addInput(command, path_.file);
        addNumber(command, "--ticks", path_.ticks, 0, lastTick,
                  "How long to wait for spawners' waves; by default, for those of the first ten minutes");
    }

    void addTable() {
        CLI::App& command = add("table", "Print the archetypes as CSV, or apply such a table",
                                [this] { tableCommand(table_, style()); });
        addInput(command, table_.file);
        CLI::Option* apply = addPath(command, "--apply", table_.apply, "A CSV file of values to set");
        apply->needs(
            addPath(command, "--out", table_.out, "Where to write the changed scenario")->needs(apply));
    }

    void addExport() {
        CLI::App& command =
            add("export", "Write a battle for a game to load", [this] { exportCommand(export_, style()); });
        addInput(command, export_.file);

        addChoice<ExportTarget>(command, "--target", export_.target, "What to write")->required();
        addPath(command, "--out", export_.out, "A file for pack and detour; a folder for the others")
            ->required();
    }

    void addCheck() {
        CLI::App& command = add("check", "Run scenarios, and hold each to what it expects",
                                [this] { status_ = checkCommand(check_, style()); });
        addPaths(command, "scenarios", check_.files, "Scenarios, packs or recordings");
        addPath(command, "--junit", check_.junit, "Also write the results here, as JUnit XML");
        addPath(command, "--failures", check_.failures,
                "The folder for a recording of each failure; muster-failures by default");
        addThreads(command, check_.options.threads);
    }

    void addSweep() {
        CLI::App& command = add("sweep", "Run a battle over many values and seeds, and print win rates",
                                [this] { sweepCommand(sweep_, style()); });
        addInput(command, sweep_.file);
        command
            .add_option_function<std::vector<std::string>>(
                "--vary", [this](const std::vector<std::string>& axes) { sweep_.axes = axes; },
                "A field and its values, such as spawners[0].count=50,100 or sim.gravity=10:30:5; may be "
                "repeated")
            ->type_name("PATH=VALUES")
            ->allow_extra_args(false);
        addNumber(command, "--ticks", sweep_.ticks, 0, lastTick, "A run ends here, unless a victory ends it")
            ->required();
        addNumber(command, "--seeds", sweep_.seeds, std::size_t{1}, mostSweepRuns,
                  "Runs for each combination of values; 10 by default");
        addNumber(command, "--first-seed", sweep_.firstSeed, std::uint64_t{0}, largestSeed(),
                  "By default the scenario's seed");
        addThreads(command, sweep_.threads);
        CLI::Option* journal = addPath(command, "--journal", sweep_.journal,
                                       "Keeps each finished run; the same command resumes from it");
        CLI::Option* shards = addNumber(command, "--shards", sweep_.shards, std::size_t{1}, mostSweepRuns,
                                        "Splits the runs into this many shards, for `muster merge`");
        CLI::Option* shard = addNumber(command, "--shard", sweep_.shard, std::size_t{1}, mostSweepRuns,
                                       "The shard to run, counting from 1");
        shard->needs(shards, journal);
        shards->needs(shard);
        addSweepOutput(command, sweep_.output);
        shard->excludes("--out", "--csv");
    }

    void addMerge() {
        CLI::App& command = add("merge", "Join the journals of a sweep's shards, and print win rates",
                                [this] { mergeCommand(merge_, style()); });
        addPaths(command, "journals", merge_.files, "One from each shard");
        addSweepOutput(command, merge_.output);
    }

    void addMatchups() {
        CLI::App& command =
            add("matchups", "Play every fighting archetype against every other, at equal cost",
                [this] { matchupsCommand(matchups_, style()); });
        addInput(command, matchups_.file);
        addNumber(command, "--seeds", matchups_.settings.seeds, std::size_t{1}, mostMatchupBattles,
                  "Seeds for each pair, each played from both sides; 3 by default");
        addNumber(command, "--size", matchups_.settings.size, 1, largestMatchupArmy,
                  "Agents on each side when their costs are equal; 20 by default");
        addNumber(command, "--seconds", matchups_.settings.seconds, 1, longestMatchupSeconds,
                  "A battle this long is judged by the cost left; 120 by default");
        addThreads(command, matchups_.threads);
    }

    void addShrink() {
        CLI::App& command = add("shrink", "Cut a scenario down to the least that still has an incident",
                                [this] { shrinkCommand(shrink_, style()); });
        addChoice<IncidentKind>(command, "--incident", shrink_.incident, "The kind of incident to keep")
            ->required();
        addNumber(command, "--agent", shrink_.agent, 0U, UINT32_MAX,
                  "Keep this agent's incident; by default the first of that kind");
        addNumber(command, "--ticks", shrink_.ticks, 0, lastTick, "It must show within this many steps")
            ->required();
        addPath(command, "--out", shrink_.out, "Where to write the scenario that is left")->required();
        command.add_flag("--thorough", shrink_.isThorough, "Try every single cut, however long that takes");
        addRunChoice(command, shrink_.setup);
        addThreads(command, shrink_.setup.options.threads);
    }

    void addOdds() {
        CLI::App& command = add("odds", "Print each team's chance of winning from each moment of a battle",
                                [this] { oddsCommand(odds_, style()); });
        addNumber(command, "--ticks", odds_.plan.ticks, 0, lastTick,
                  "A battle that is not decided after this many steps is unfinished")
            ->required();
        addNumber(command, "--every", odds_.plan.every, 1, lastTick, "Ticks from one moment to the next")
            ->required();
        addNumber(command, "--seeds", odds_.plan.seeds, std::size_t{1}, mostPlayouts,
                  "How many times the rest is played from each moment; 20 by default");
        addRunChoice(command, odds_.setup);
        addThreads(command, odds_.setup.options.threads);
    }

    Style style() const {
        return std::ranges::all_of(json_, &CLI::Option::empty) ? Style::People : Style::Json;
    }

    ExitStatus refuse(const Problems& problems) const {
        printProblems(problems);
        if (style() == Style::Json) {
            printProblemsAsJson(problems);
        }
        return ExitStatus::BadInput;
    }

    static constexpr Tick lastTick = 1'000'000'000;

    CLI::App app_{"Muster simulates, explains and exports battles of many agents.", "muster"};
    std::vector<const CLI::Option*> json_;
    std::filesystem::path file_;
    ExitStatus status_ = ExitStatus::Done;
    RunRequest run_;
    TableRequest table_;
    ExplainRequest explain_;
    ReplayRequest replay_;
    FrameRequest frame_;
    DiffRequest diff_;
    PathRequest path_;
    ExportRequest export_;
    CheckRequest check_;
    SweepRequest sweep_;
    MergeRequest merge_;
    MatchupsRequest matchups_;
    ShrinkRequest shrink_;
    OddsRequest odds_;
};

} // namespace

ExitStatus runCommandLine(std::span<const std::string> arguments) {
    try {
        return CommandLine().run(arguments);
    } catch (const std::bad_alloc&) {
        printProblems({{{}, "", "out of memory"}});
    } catch (const std::exception& error) {
        printProblems({{{}, "", error.what()}});
    }
    return ExitStatus::Fault;
}

} // namespace muster::cli
