// The results of checks, as the JUnit XML that CI servers read.
#pragma once

#include "core/base/input_error.h"
#include "core/trials/checks.h"

namespace muster {

struct CheckedFile {
    std::filesystem::path file;
    std::vector<CheckResult> results{};
    /// Why it could not be run, or its failure not be recorded.
    Problems errors{};
    /// Of a run that failed.
    std::optional<std::filesystem::path> recording{};
    double seconds = 0;

    std::size_t failures() const { return std::ranges::count(results, false, &CheckResult::passed); }
    bool expectsNothing() const { return results.empty() && errors.empty(); }
};

/// A suite for each file, and a case for each expectation.
std::string toJUnit(std::span<const CheckedFile> files);

} // namespace muster
