// `muster check`: holds scenarios to what they expect, for a studio's CI.
#include "app/cli/opening.h"
#include "app/cli/text_table.h"
#include "app/cli/trial_commands.h"
#include "core/base/files.h"
#include "core/platform/paths.h"
#include "core/timeline/recording_writer.h"
#include "core/trials/junit.h"

#include <fmt/format.h>

#include <chrono>

namespace muster::cli {
namespace {

bool isReportOrEmpty(const std::filesystem::path& file) {
    constexpr std::string_view declaration = "<?xml";
    std::string start(declaration.size(), '\0');
    std::error_code missing;
    return !is_regular_file(file, missing) || is_empty(file) ||
           (openFile(file).read(start.data(), std::ssize(start)) && start == declaration);
}

/// A later scenario's map must survive an earlier one's recording, so all are read before any is run.
FileGuard guardOfAll(const CheckRequest& request) {
    FileGuard guard = guardOf(request.files);
    for (const std::filesystem::path& file : request.files) {
        try {
            protectMapFiles(guard, readScenarioIn(file).map);
        } catch (const InputError&) {
            // The error is reported when this file is run. Its map is not known, so the report may replace
            // only an earlier report.
            if (request.junit && !isReportOrEmpty(*request.junit)) {
                guard.protect(*request.junit, "no JUnit report, and may be part of " + toUtf8(file));
            }
        }
    }
    return guard;
}

/// A name that is taken gets a number.
std::filesystem::path claimRecording(FileGuard& guard, const CheckRequest& request,
                                     const std::filesystem::path& file) {
    for (int copy = 1;; ++copy) {
        std::filesystem::path name =
            request.failures /
            toPath(toUtf8(file.stem()) + (copy > 1 ? fmt::format("-{}", copy) : "") + ".rec");
        if (const std::vector files = RecordingWriter::filesOf(name); guard.allows(files)) {
            guard.claim(files);
            return name;
        }
    }
}

/// Runs it again, since recording every run would slow down those that pass.
void recordAgain(Simulation& simulation, const SavedState& start, const CommandLog& commands,
                 const std::filesystem::path& file) {
    const Tick last = simulation.tick();
    // If this fails, the writer says why.
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    simulation.restore(start);
    RecordingWriter writer(file, simulation);
    while (simulation.tick() < last) {
        const std::vector<Command> given = commands.at(simulation.tick() + 1);
        simulation.step(given);
        writer.addTick(simulation, given);
    }
    writer.finish();
}

CheckedFile checkFile(const CheckRequest& request, const std::filesystem::path& file, FileGuard& guard) {
    const auto began = std::chrono::steady_clock::now();
    CheckedFile checked{file};
    try {
        OpenedBattle opened = openWithProgress(file);
        printProblems(opened.warnings);
        const CommandLog commands = opened.commandsFromStart();
        const auto simulation =
            Simulation::create(std::make_shared<Battle>(std::move(opened.battle)), request.options);
        const auto start = simulation->save();
        checked.results = runChecks(*simulation, commands);
        if (checked.failures() > 0) {
            const std::filesystem::path recording = claimRecording(guard, request, file);
            recordAgain(*simulation, *start, commands, recording);
            checked.recording = recording;
        }
    } catch (const InputError& error) {
        checked.errors = inFile(file, error.problems());
        printProblems(checked.errors);
    }
    checked.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return checked;
}

struct CheckTotals {
    std::size_t passed = 0;
    std::size_t failed = 0;
    Problems errors;
};

void printCheckTable(std::span<const CheckedFile> files, const CheckTotals& totals) {
    std::vector<std::vector<std::string>> rows{{"result", "file", "expected", "found"}};
    std::string recordings;
    for (const CheckedFile& checked : files) {
        const std::string name = toUtf8(checked.file);
        for (const CheckResult& result : checked.results) {
            rows.push_back({result.passed ? "pass" : "FAIL", name, result.expected, result.found});
        }
        if (!checked.errors.empty()) {
            rows.push_back({"ERROR", name, "", checked.errors.front().cause});
        } else if (checked.expectsNothing()) {
            rows.push_back({"skip", name, "nothing", ""});
        }
        if (checked.recording) {
            recordings += fmt::format("Recorded {}; look at tick {}.\n", toUtf8(*checked.recording),
                                      std::ranges::find(checked.results, false, &CheckResult::passed)->tick);
        }
    }
    printColumns(rows);
    fmt::print("\n{} passed, {} failed.\n{}", totals.passed, totals.failed, recordings);
}

void writeCheck(JsonWriter& out, const CheckedFile& checked, const CheckResult& result) {
    out.beginObject();
    out.member("file", toUtf8(checked.file))
        .member("expected", result.expected)
        .member("found", result.found);
    out.member("passed", result.passed).member("tick", result.tick);
    out.key("recording");
    checked.recording && !result.passed ? out.value(toUtf8(*checked.recording)) : out.null();
    out.end();
}

void printChecksAsJson(std::span<const CheckedFile> files, const CheckTotals& totals) {
    printJson([&](JsonWriter& out) {
        out.member("passed", totals.passed).member("failed", totals.failed);
        out.key("checks").beginArray();
        for (const CheckedFile& checked : files) {
            for (const CheckResult& result : checked.results) {
                writeCheck(out, checked, result);
            }
        }
        out.end();
        writeProblems(out, totals.errors);
    });
}

} // namespace

ExitStatus checkCommand(const CheckRequest& request, Style style) {
    FileGuard guard = guardOfAll(request);
    // Opened first, so that a wrong folder shows before the runs and not after them.
    std::optional<AtomicFile> junit;
    if (request.junit) {
        guard.claim(*request.junit);
        junit.emplace(*request.junit);
    }
    std::vector<CheckedFile> files;
    CheckTotals totals;
    for (const std::filesystem::path& file : request.files) {
        const CheckedFile& checked = files.emplace_back(checkFile(request, file, guard));
        totals.failed += checked.failures();
        totals.passed += checked.results.size() - checked.failures();
        totals.errors.insert(totals.errors.end(), checked.errors.begin(), checked.errors.end());
    }
    if (std::ranges::all_of(files, &CheckedFile::expectsNothing)) {
        throw InputError(request.files.front(), "expect", "is missing, so there is nothing to check");
    }
    if (junit) {
        junit->write(toJUnit(files));
        junit->commit();
    }
    style == Style::Json ? printChecksAsJson(files, totals) : printCheckTable(files, totals);
    if (!totals.errors.empty()) {
        return ExitStatus::BadInput;
    }
    return totals.failed > 0 ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace muster::cli
