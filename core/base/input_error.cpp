#include "core/base/input_error.h"

#include "core/platform/paths.h"

#include <algorithm>

namespace muster {
namespace {

std::string errorLines(const Problems& problems) {
    std::string lines;
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error) {
            lines += (lines.empty() ? "" : "\n") + toString(problem);
        }
    }
    return lines;
}

} // namespace

std::string toString(const Problem& problem) {
    std::string text;
    for (const std::string& part : {toUtf8(problem.file), problem.place}) {
        if (!part.empty()) {
            text += part + ": ";
        }
    }
    return text + problem.cause;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::find(problems, Severity::Error, &Problem::severity) != problems.end();
}

Problems inFile(const std::filesystem::path& file, Problems problems) {
    for (Problem& problem : problems) {
        if (problem.file.empty()) {
            problem.file = file;
        }
    }
    return problems;
}

InputError::InputError(Problems problems)
    : std::runtime_error(errorLines(problems)), problems_(std::move(problems)) {}

InputError::InputError(std::filesystem::path file, std::string place, std::string cause)
    : InputError(Problems{{std::move(file), std::move(place), std::move(cause)}}) {}

} // namespace muster
