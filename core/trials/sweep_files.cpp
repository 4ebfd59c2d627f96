#include "core/trials/sweep_files.h"

#include "core/scenario/files.h"
#include "core/scenario/spelling.h"
#include "core/trials/sweep_summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include <utility>

namespace muster {
namespace {

using Document = nlohmann::ordered_json;

constexpr std::string_view sweepFormat = "muster.sweep";
constexpr int sweepVersion = 1;
constexpr std::size_t sweepByteLimit = std::size_t{512} << 20U;

std::string lineOf(const Document& document) {
    return document.dump(-1, ' ', false, Document::error_handler_t::replace) + '\n';
}

double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

Document headOf(const SweepPlan& plan) {
    Document axes = Document::array();
    for (const SweepAxis& axis : plan.axes) {
        axes.push_back({{"path", axis.path}, {"values", axis.values}});
    }
    return {{"format", sweepFormat}, {"version", sweepVersion},
            {"scenario", plan.name}, {"fingerprint", plan.fingerprint},
            {"axes", axes},          {"firstSeed", plan.firstSeed},
            {"seeds", plan.seeds},   {"ticks", plan.ticks}};
}

Document documentOf(const SweepPlan& plan, std::size_t run, const RunResult& result) {
    Document teams = Document::array();
    for (const auto& [team, alive] : result.alive) {
        teams.push_back({{"team", indexOf(team)}, {"alive", alive}});
    }
    return {{"run", run},
            {"point", plan.pointOf(run)},
            {"seed", plan.seedOf(run)},
            {"winner", result.winner ? Document(indexOf(*result.winner)) : Document()},
            {"ticks", result.ticks},
            {"hash", result.hash},
            {"teams", teams}};
}

Document documentOf(const PointSummary& point) {
    Document teams = Document::array();
    for (const TeamSummary& team : point.teams) {
        teams.push_back({{"team", indexOf(team.team)},
                         {"wins", team.wins},
                         {"winRate", rounded(team.winRate)},
                         {"low", rounded(team.confidence.low)},
                         {"high", rounded(team.confidence.high)},
                         {"meanAlive", rounded(team.meanAlive)}});
    }
    return {{"point", point.point},
            {"values", point.values},
            {"runs", point.runs},
            {"undecided", point.undecided},
            {"meanTicks", rounded(point.meanTicks)},
            {"teams", teams}};
}

/// The parser recurses as it copies and compares, so depth is limited.
Document parseDocument(std::string_view text) {
    const auto limitDepth = [](int depth, Document::parse_event_t, Document&) {
        return std::cmp_less_equal(depth, limits::nesting) ? true
                                                           : throw InputError({}, "", "is nested too deeply");
    };
    return Document::parse(text, limitDepth, false);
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
                   static_cast<Tick>(wholeIn(head, "ticks", 0, INT32_MAX))};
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
                         "has two different results; were the shards run by different versions of Muster?");
    }
}

void readRun(Sweep& sweep, const Document& run) {
    RunResult result{
        std::nullopt, static_cast<Tick>(wholeIn(run, "ticks", 0, INT32_MAX)), run.at("hash"), {}};
    if (!run.at("winner").is_null()) {
        result.winner = static_cast<TeamId>(wholeIn(run, "winner", 0, UINT8_MAX));
    }
    for (const Document& team : run.at("teams")) {
        result.alive[static_cast<TeamId>(wholeIn(team, "team", 0, UINT8_MAX))] =
            wholeIn(team, "alive", 0, UINT32_MAX);
    }
    keepRun(sweep, wholeIn(run, "run", 0, sweep.plan.runCount() - 1), result);
}

/// A journal's last line counts only once it has ended, since a kill may have cut it off.
Sweep parseSweep(std::string_view text) {
    std::string place;
    try {
        Document head = parseDocument(text);
        std::size_t end = text.size();
        if (head.is_discarded()) {
            end = text.find('\n');
            head = parseDocument(text.substr(0, end));
        }
        Sweep sweep{planIn(head), {}};
        for (const Document& run : head.value("runs", Document::array())) {
            readRun(sweep, run);
        }
        for (std::size_t line = 2, start = end + 1; (end = text.find('\n', start)) != std::string_view::npos;
             start = end + 1, ++line) {
            place = fmt::format("line {}", line);
            readRun(sweep, parseDocument(text.substr(start, end - start)));
        }
        return sweep;
    } catch (const Document::exception&) {
        throw InputError({}, place, "is damaged: a field is missing, or of the wrong type");
    }
}

/// The file's name is left out: one scenario may go by two.
bool isSameSweep(SweepPlan one, const SweepPlan& other) {
    one.name = other.name;
    return one == other;
}

/// Quoted where it must be, and never a formula to a spreadsheet.
std::string csvCell(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0 &&
        text.find_first_not_of("+-.0123456789eE") != std::string::npos) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

std::string sweepToJson(const Sweep& sweep) {
    Document document = headOf(sweep.plan);
    document["points"] = Document::array();
    document["runs"] = Document::array();
    for (const PointSummary& point : summarize(sweep)) {
        document["points"].push_back(documentOf(point));
    }
    for (const auto& [run, result] : sweep.runs) {
        document["runs"].push_back(documentOf(sweep.plan, run, result));
    }
    return lineOf(document);
}

std::string sweepToCsv(const Sweep& sweep) {
    std::string text;
    for (const SweepAxis& axis : sweep.plan.axes) {
        text += csvCell(axis.path) + ',';
    }
    text += "team,runs,wins,winRate,low,high,meanAlive,undecided,meanTicks\n";
    for (const PointSummary& point : summarize(sweep)) {
        for (const TeamSummary& team : point.teams) {
            for (const std::string& value : point.values) {
                text += csvCell(value) + ',';
            }
            text += fmt::format("{},{},{},{},{},{},{},{},{}\n", indexOf(team.team), point.runs, team.wins,
                                rounded(team.winRate), rounded(team.confidence.low),
                                rounded(team.confidence.high), rounded(team.meanAlive), point.undecided,
                                rounded(point.meanTicks));
        }
    }
    return text;
}

void saveSweep(const Sweep& sweep, const std::filesystem::path& file) {
    writeFile(file, folded(file.extension().string()) == ".csv" ? sweepToCsv(sweep) : sweepToJson(sweep));
}

Sweep loadSweep(const std::filesystem::path& file) {
    return blamingFile(file, [&] { return parseSweep(readFile(file, sweepByteLimit)); });
}

Sweep mergeSweeps(std::span<const std::filesystem::path> files) {
    Sweep merged = loadSweep(files.front());
    for (const std::filesystem::path& file : files.subspan(1)) {
        const Sweep part = loadSweep(file);
        if (!isSameSweep(part.plan, merged.plan)) {
            throw InputError(file, "", "is not of the same sweep as " + files.front().string());
        }
        for (const auto& run : part.runs) {
            blamingFile(file, [&] { keepRun(merged, run.first, run.second); });
        }
    }
    return merged;
}

SweepJournal::SweepJournal(std::filesystem::path file, const SweepPlan& plan)
    : file_(std::move(file)), stream_(std::fopen(file_.c_str(), "ab"), std::fclose), earlier_{plan, {}} {
    if (!stream_) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
    // Some cluster file systems have no locks, so only one that is held counts.
    if (flock(fileno(stream_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError(file_, "", "is in use by another sweep; give each shard a journal of its own");
    }
    const std::string text = readFile(file_, sweepByteLimit);
    if (const std::string head = lineOf(headOf(plan)); head.starts_with(text)) {
        append(head.substr(text.size()));
        return;
    }
    Sweep found = blamingFile(file_, [&] { return parseSweep(text); });
    if (!isSameSweep(found.plan, plan) || text.find('\n') == std::string::npos) {
        throw InputError(
            file_, "",
            "is the journal of another sweep, or the scenario has changed; delete it to start again");
    }
    earlier_.runs = std::move(found.runs);
    std::filesystem::resize_file(file_, text.rfind('\n') + 1);
}

void SweepJournal::add(std::size_t run, const RunResult& result) {
    append(lineOf(documentOf(earlier_.plan, run, result)));
}

void SweepJournal::append(const std::string& line) {
    if (std::fputs(line.c_str(), stream_.get()) < 0 || std::fflush(stream_.get()) != 0) {
        throw InputError(file_, "", "cannot be written: " + std::generic_category().message(errno));
    }
}

} // namespace muster
