#include "app/cli/output.h"

#include "core/platform/paths.h"

#include <fmt/format.h>

namespace muster::cli {

void printJson(const std::function<void(JsonWriter&)>& writeMembers) {
    fmt::print("{}", jsonLine(writeMembers));
}

void printProblems(const Problems& problems) {
    for (const Problem& problem : problems) {
        fmt::print(stderr, "{}: {}\n", enumName(problem.severity), toString(problem));
    }
}

void writeProblems(JsonWriter& out, const Problems& problems) {
    out.key("problems").objects(problems, [&](const Problem& problem) {
        out.member("severity", problem.severity).member("file", toUtf8(problem.file));
        out.member("place", problem.place).member("cause", problem.cause);
    });
}

void printProblemsAsJson(const Problems& problems) {
    printJson([&](JsonWriter& out) { writeProblems(out, problems); });
}

} // namespace muster::cli
