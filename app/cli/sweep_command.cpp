// `muster sweep` and `muster merge`: win rates over fields and seeds.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "app/cli/trial_commands.h"
#include "core/base/spelling.h"
#include "core/platform/paths.h"
#include "core/trials/sweep_files.h"
#include "core/trials/sweep_summary.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

SweepPlan planOf(const SweepRequest& request, const Battle& battle) {
    SweepPlan plan{toUtf8(request.file.filename()),
                   fingerprintOf(battle),
                   {},
                   request.firstSeed.value_or(battle.scenario.sim.seed),
                   request.seeds,
                   request.ticks};
    for (const std::string_view axis : request.axes) {
        const std::size_t equals = axis.rfind('=');
        if (equals == std::string_view::npos) {
            throw InputError({}, "--vary", "expected PATH=VALUES, found " + cited(axis));
        }
        plan.axes.push_back(parseAxis(axis.substr(0, equals), axis.substr(equals + 1)));
    }
    checkPlan(plan, battle.scenario);
    return plan;
}

void printWinRates(const Sweep& sweep) {
    const std::vector<PointSummary> points = summarize(sweep);
    std::vector<std::vector<std::string>> rows(1);
    std::ranges::transform(sweep.plan.axes, std::back_inserter(rows.front()), &SweepAxis::path);
    for (const TeamSummary& team : points.front().teams) {
        rows.front().push_back(fmt::format("team {} wins", indexOf(team.team)));
    }
    rows.front().emplace_back("undecided");
    for (const PointSummary& point : points) {
        std::vector<std::string>& row = rows.emplace_back(point.values);
        for (const TeamSummary& team : point.teams) {
            row.push_back(formatWinRate(team.winRate, team.confidence));
        }
        row.push_back(std::to_string(point.undecided));
    }
    printColumns(rows);
    fmt::print("\n{} for each row. In brackets: the 95% confidence interval.\n",
               counted(sweep.plan.seeds, "seed"));
}

void giveResults(const Sweep& sweep, const SweepOutput& output, Style style) {
    if (output.out) {
        saveSweep(sweep, *output.out);
    }
    if (style == Style::Json) {
        fmt::print("{}", sweepToJson(sweep));
    } else if (output.asCsv) {
        fmt::print("{}", sweepToCsv(sweep));
    } else {
        printWinRates(sweep);
    }
}

void runShard(const SweepRequest& request, const Battle& battle, Sweep& sweep,
              std::optional<SweepJournal>& journal) {
    // Shards take runs in turn, so that every shard gets its share of the slow points.
    std::vector<std::size_t> wanted;
    for (std::size_t run = request.shard - 1; run < sweep.plan.runCount(); run += request.shards) {
        if (!sweep.runs.contains(run)) {
            wanted.push_back(run);
        }
    }
    if (!sweep.runs.empty()) {
        fmt::print(stderr, "Resuming after {}, with {} to go.\n", counted(sweep.runs.size(), "run"),
                   wanted.size());
    }
    ProgressBar bar("Sweeping");
    double done = 0;
    runSweep(battle, sweep.plan, wanted, {request.threads}, [&](std::size_t run, const RunResult& result) {
        if (journal) {
            journal->add(run, result);
        }
        sweep.runs[run] = result;
        bar.update(++done / static_cast<double>(wanted.size()));
    });
}

} // namespace

void sweepCommand(const SweepRequest& request, Style style) {
    if (request.shard > request.shards) {
        throw InputError({}, "--shard", fmt::format("there are only {}", counted(request.shards, "shard")));
    }
    const std::optional<std::filesystem::path>& out = request.output.out;
    const Battle battle = openAndWarn(request.file);
    FileGuard guard = guardOf(request.file, battle.scenario);
    std::optional<std::filesystem::path> journalFile = request.journal;
    if (out) {
        guard.claim(*out, "the results");
        journalFile = request.journal.value_or(toPath(toUtf8(*out) + ".journal"));
    }
    if (journalFile) {
        guard.claim(*journalFile);
    }
    Sweep sweep{blamingFile(request.file, [&] { return planOf(request, battle); }), {}};
    std::optional<SweepJournal> journal;
    if (journalFile) {
        sweep.runs = journal.emplace(*journalFile, sweep.plan).earlier().runs;
    }
    blamingFile(request.file, [&] { runShard(request, battle, sweep, journal); });
    if (request.shards == 1) {
        giveResults(sweep, request.output, style);
        if (out && !request.journal) {
            // Windows cannot remove a file that is open.
            journal.reset();
            std::filesystem::remove(*journalFile);
        }
    } else if (style == Style::Json) {
        printJson([&](JsonWriter& json) {
            json.member("journal", toUtf8(*journalFile)).member("runs", sweep.runs.size());
        });
    } else {
        fmt::print("Shard {} of {} is done: {} in {}.\n", request.shard, request.shards,
                   counted(sweep.runs.size(), "run"), toUtf8(*journalFile));
    }
}

void mergeCommand(const MergeRequest& request, Style style) {
    if (request.output.out) {
        guardOf(request.files).claim(*request.output.out);
    }
    const Sweep sweep = mergeSweeps(request.files);
    if (const std::size_t all = sweep.plan.runCount(); sweep.runs.size() < all) {
        std::size_t first = 0;
        while (sweep.runs.contains(first)) {
            ++first;
        }
        throw InputError(
            request.files.front(), "",
            fmt::format("these files lack {} of the sweep's {} runs, starting with run {}; finish every "
                        "shard, and give all the journals",
                        all - sweep.runs.size(), all, first));
    }
    giveResults(sweep, request.output, style);
}

} // namespace muster::cli
