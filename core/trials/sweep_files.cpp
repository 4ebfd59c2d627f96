#include "core/trials/sweep_files.h"

#include "core/authoring/sheet.h"
#include "core/base/files.h"
#include "core/base/json_writer.h"
#include "core/base/spelling.h"
#include "core/math/decimals.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"
#include "core/trials/sweep_summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace muster {
namespace {

using Document = nlohmann::ordered_json;

constexpr std::string_view sweepFormat = "muster.sweep";
constexpr int sweepVersion = 1;
constexpr std::size_t sweepByteLimit = std::size_t{2} << 30U;
/// Of a file that does not say which version of Muster made it.
constexpr const char* firstRelease = "0.1.0";

void refuseOversized(std::size_t bytes, std::string_view remedy) {
    if (bytes > sweepByteLimit) {
        throw InputError(
            {}, "",
            fmt::format("would be larger than the limit of {} MiB; {}", sweepByteLimit >> 20U, remedy));
    }
}

void writePlan(JsonWriter& out, const SweepPlan& plan) {
    out.member("format", sweepFormat).member("version", sweepVersion);
    out.member("scenario", plan.name).member("fingerprint", plan.fingerprint);
    out.key("axes").objects(plan.axes, [&](const SweepAxis& axis) {
        out.member("path", axis.path).member("values", axis.values);
    });
    out.member("firstSeed", plan.firstSeed).member("seeds", plan.seeds);
    out.member("ticks", plan.ticks).member("release", plan.release);
}

void writeRun(JsonWriter& out, const SweepPlan& plan, std::size_t run, const RunResult& result) {
    out.member("run", run).member("point", plan.pointOf(run)).member("seed", plan.seedOf(run));
    out.member("winner", result.winners.empty() ? std::nullopt : std::optional(result.winners.front()));
    if (result.winners.size() > 1) {
        out.key("allies").objects(std::span(result.winners).subspan(1),
                                  [&](TeamId ally) { out.member("team", ally); });
    }
    out.member("ticks", result.ticks).member("hash", result.hash);
    out.key("teams").objects(
        result.alive, [&](const auto& team) { out.member("team", team.first).member("alive", team.second); });
}

void writePoint(JsonWriter& out, const PointSummary& point) {
    out.member("point", point.point).member("values", point.values).member("runs", point.runs);
    out.member("undecided", point.undecided).member("meanTicks", toFourDecimals(point.meanTicks));
    out.key("teams").objects(point.teams, [&](const TeamSummary& team) {
        out.member("team", team.team)
            .member("wins", team.wins)
            .member("winRate", toFourDecimals(team.winRate));
        out.member("low", toFourDecimals(team.confidence.low))
            .member("high", toFourDecimals(team.confidence.high));
        out.member("meanAlive", toFourDecimals(team.meanAlive));
    });
}

/// Each item of the root's `runs` goes to `onRun`. Those and the `points` are left out of the result, since a
/// million would take gigabytes, and hours: with a callback, the library searches a list for each item added.
Document parseDocument(std::string_view text, const std::function<void(const Document&)>& onRun = {}) {
    using Event = Document::parse_event_t;
    std::string rootKey;
    const auto keeps = [&](int depth, Event event, Document& parsed) {
        // The parser recurses as it copies and compares.
        if (std::cmp_greater(depth, limits::nesting)) {
            throw InputError({}, "", "is nested too deeply");
        }
        if (depth == 1 && event == Event::key) {
            rootKey = parsed;
        }
        if (depth != 2 || event != Event::object_end) {
            return true;
        }
        if (rootKey == "runs" && onRun) {
            onRun(parsed);
        }
        return rootKey != "runs" && rootKey != "points";
    };
    return Document::parse(text, keeps, false);
}

std::size_t wholeIn(const Document& object, const char* key, std::size_t least, std::size_t most) {
    const Document& value = object.at(key);
    if (!value.is_number_unsigned() || value < least || value > most) {
        throw InputError({}, key, fmt::format("expected a whole number from {} to {}", least, most));
    }
    return value;
}

SweepPlan planIn(const Document& head) {
    if (!head.is_object() || head.value("format", "") != sweepFormat) {
        throw InputError({}, "", "is neither the JSON results nor the journal of a sweep");
    }
    if (const std::size_t version = wholeIn(head, "version", 1, INT32_MAX); version > sweepVersion) {
        throw InputError({}, "version", fmt::format("version {} needs a newer Muster", version));
    }
    SweepPlan plan{head.at("scenario"),
                   head.at("fingerprint"),
                   {},
                   wholeIn(head, "firstSeed", 0, INT64_MAX),
                   wholeIn(head, "seeds", 1, mostSweepRuns),
                   static_cast<Tick>(wholeIn(head, "ticks", 0, INT32_MAX)),
                   head.value("release", firstRelease)};
    for (const Document& axis : head.at("axes")) {
        plan.axes.push_back({axis.at("path"), axis.at("values")});
    }
    if (plan.runCount() == 0 || plan.runCount() > mostSweepRuns) {
        throw InputError({}, "axes", fmt::format("a sweep has from 1 to {} runs", mostSweepRuns));
    }
    return plan;
}

void keepRun(Sweep& sweep, std::size_t run, const RunResult& result) {
    if (sweep.runs.emplace(run, result).first->second != result) {
        throw InputError({}, fmt::format("run {}", run),
                         "has two different results; sweep a pack in fixed point if the machines differ");
    }
}

void readRun(Sweep& sweep, const Document& run, std::size_t lastRun) {
    RunResult result{{}, static_cast<Tick>(wholeIn(run, "ticks", 0, INT32_MAX)), run.at("hash"), {}};
    if (!run.at("winner").is_null()) {
        result.winners = {static_cast<TeamId>(wholeIn(run, "winner", 0, UINT8_MAX))};
        for (const Document& ally : run.value("allies", Document::array())) {
            result.winners.push_back(static_cast<TeamId>(wholeIn(ally, "team", 0, UINT8_MAX)));
        }
    }
    for (const Document& team : run.at("teams")) {
        result.alive[static_cast<TeamId>(wholeIn(team, "team", 0, UINT8_MAX))] =
            wholeIn(team, "alive", 0, UINT32_MAX);
    }
    keepRun(sweep, wholeIn(run, "run", 0, lastRun), result);
}

/// The file's name is left out: one scenario may go by two.
bool isSameSweep(SweepPlan one, const SweepPlan& other) {
    one.name = other.name;
    return one == other;
}

void refuseOtherRelease(const std::filesystem::path& file, const SweepPlan& found, const SweepPlan& wanted,
                        std::string_view remedy) {
    if (found.release != wanted.release) {
        throw InputError(file, "",
                         fmt::format("has runs of Muster {}, which cannot be mixed with runs of {}; {}",
                                     cited(found.release), cited(wanted.release), remedy));
    }
}

/// Never a formula to a spreadsheet, though a signed number stays a number.
std::string guardedCell(const std::string& text) {
    const bool looksLikeFormula =
        text.find_first_of("=+-@\t\r") == 0 && text.find_first_not_of("+-.0123456789eE") != std::string::npos;
    return looksLikeFormula ? "'" + text : text;
}

} // namespace

std::string sweepToJson(const Sweep& sweep) {
    std::string text = jsonLine([&](JsonWriter& out) {
        writePlan(out, sweep.plan);
        out.key("points").objects(summarize(sweep),
                                  [&](const PointSummary& point) { writePoint(out, point); });
        out.key("runs").objects(sweep.runs,
                                [&](const auto& run) { writeRun(out, sweep.plan, run.first, run.second); });
    });
    refuseOversized(text.size(), "write the results as CSV");
    return text;
}

std::string sweepToCsv(const Sweep& sweep) {
    Sheet sheet(1);
    for (const SweepAxis& axis : sweep.plan.axes) {
        sheet.front().push_back(guardedCell(axis.path));
    }
    const auto append = [&](const auto&... cells) {
        (sheet.back().push_back(fmt::format("{}", cells)), ...);
    };
    append("team", "runs", "wins", "winRate", "low", "high", "meanAlive", "undecided", "meanTicks");
    for (const PointSummary& point : summarize(sweep)) {
        for (const TeamSummary& team : point.teams) {
            std::ranges::transform(point.values, std::back_inserter(sheet.emplace_back()), guardedCell);
            append(indexOf(team.team), point.runs, team.wins, toFourDecimals(team.winRate),
                   toFourDecimals(team.confidence.low), toFourDecimals(team.confidence.high),
                   toFourDecimals(team.meanAlive), point.undecided, toFourDecimals(point.meanTicks));
        }
    }
    return formatSheet(sheet, ',');
}

void saveSweep(const Sweep& sweep, const std::filesystem::path& file) {
    const bool isCsv = folded(toUtf8(file.extension())) == ".csv";
    writeFile(file, blamingFile(file, [&] { return isCsv ? sweepToCsv(sweep) : sweepToJson(sweep); }));
}

Sweep parseSweep(std::string_view text) {
    std::string place;
    try {
        Sweep sweep;
        // The plan may come after the runs.
        Document head =
            parseDocument(text, [&](const Document& run) { readRun(sweep, run, mostSweepRuns - 1); });
        std::size_t end = text.size();
        if (head.is_discarded()) {
            end = text.find('\n');
            head = parseDocument(text.substr(0, end));
        }
        sweep.plan = planIn(head);
        const std::size_t lastRun = sweep.plan.runCount() - 1;
        if (!head.value("runs", Document::array()).empty() ||
            sweep.runs.upper_bound(lastRun) != sweep.runs.end()) {
            throw InputError({}, "runs", fmt::format("expected runs with numbers from 0 to {}", lastRun));
        }
        for (std::size_t line = 2, start = end + 1; (end = text.find('\n', start)) != std::string_view::npos;
             start = end + 1, ++line) {
            place = fmt::format("line {}", line);
            readRun(sweep, parseDocument(text.substr(start, end - start)), lastRun);
        }
        return sweep;
    } catch (const Document::exception&) {
        throw InputError({}, place, "is damaged: a field is missing, or of the wrong type");
    }
}

Sweep loadSweep(const std::filesystem::path& file) {
    return blamingFile(file, [&] { return parseSweep(readFile(file, sweepByteLimit)); });
}

Sweep mergeSweeps(std::span<const std::filesystem::path> files) {
    Sweep merged = loadSweep(files.front());
    for (const std::filesystem::path& file : files.subspan(1)) {
        const Sweep part = loadSweep(file);
        refuseOtherRelease(file, part.plan, merged.plan, "run every shard with one version");
        if (!isSameSweep(part.plan, merged.plan)) {
            throw InputError(file, "", "is not of the same sweep as " + toUtf8(files.front()));
        }
        for (const auto& run : part.runs) {
            blamingFile(file, [&] { keepRun(merged, run.first, run.second); });
        }
    }
    return merged;
}

SweepJournal::SweepJournal(std::filesystem::path file, const SweepPlan& plan)
    : file_(std::move(file)),
      stream_(openForWriting(file_, WriteMode::Append), std::fclose),
      earlier_{plan, {}} {
    if (!stream_) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
    if (!tryLock(stream_.get())) {
        throw InputError(file_, "", "is in use by another sweep; give each shard a journal of its own");
    }
    const std::string text = readFile(file_, sweepByteLimit);
    const std::string head = jsonLine([&](JsonWriter& out) { writePlan(out, plan); });
    if (head.starts_with(text)) {
        size_ = text.size();
        append(head.substr(text.size()));
        return;
    }
    Sweep found = blamingFile(file_, [&] { return parseSweep(text); });
    refuseOtherRelease(file_, found.plan, plan, "finish it with that version, or delete it to start again");
    if (!isSameSweep(found.plan, plan) || text.find('\n') == std::string::npos) {
        throw InputError(
            file_, "",
            "is the journal of another sweep, or the scenario has changed; delete it to start again");
    }
    earlier_.runs = std::move(found.runs);
    size_ = text.rfind('\n') + 1;
    std::filesystem::resize_file(file_, size_);
}

void SweepJournal::add(std::size_t run, const RunResult& result) {
    append(jsonLine([&](JsonWriter& out) { writeRun(out, earlier_.plan, run, result); }));
}

void SweepJournal::append(const std::string& line) {
    blamingFile(file_, [&] { refuseOversized(size_ + line.size(), "split the sweep into more shards"); });
    size_ += line.size();
    if (std::fputs(line.c_str(), stream_.get()) < 0 || std::fflush(stream_.get()) != 0) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace muster
