// A sweep on disk: its results, and the journal that lets it resume. docs/sweeps.md has the formats.
#pragma once

#include "core/trials/sweep.h"

#include <cstdio>

namespace muster {

/// Equal sweeps give equal bytes, however their runs were shared out. Throws InputError, with no file, if
/// they would be too many to load again.
std::string sweepToJson(const Sweep& sweep);

/// A row for each point and team.
std::string sweepToCsv(const Sweep& sweep);

/// CSV if the name ends in .csv, and otherwise JSON. Atomic.
void saveSweep(const Sweep& sweep, const std::filesystem::path& file);

/// JSON results or a journal, whose last line counts only once it has ended, since a kill may have cut it
/// off. Both throw InputError.
Sweep parseSweep(std::string_view text);
Sweep loadSweep(const std::filesystem::path& file);

/// Throws InputError if the files are of different sweeps, or disagree on a run.
Sweep mergeSweeps(std::span<const std::filesystem::path> files);

/// A line for each finished run, written at once. Everything throws InputError.
class SweepJournal {
public:
    /// Starts the file, or goes on with it. Refuses one that is another sweep's, or in use.
    SweepJournal(std::filesystem::path file, const SweepPlan& plan);

    /// The runs that it had when it was opened.
    const Sweep& earlier() const { return earlier_; }

    void add(std::size_t run, const RunResult& result);

private:
    void append(const std::string& line);

    std::filesystem::path file_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
    Sweep earlier_;
    std::size_t size_ = 0;
};

} // namespace muster
