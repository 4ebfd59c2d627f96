#include "app/cli/output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace muster::cli {
namespace {

std::string_view severityName(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

} // namespace

void printJson(const JsonValue& value) {
    // A file's name need not be UTF-8.
    fmt::print("{}\n", value.dump(-1, ' ', false, JsonValue::error_handler_t::replace));
}

void printProblems(const Problems& problems) {
    for (const Problem& problem : problems) {
        fmt::print(stderr, "{}: {}\n", severityName(problem.severity), toString(problem));
    }
}

JsonValue toJson(const Problems& problems) {
    JsonValue list = JsonValue::array();
    for (const Problem& problem : problems) {
        list.push_back({{"severity", severityName(problem.severity)},
                        {"file", problem.file.string()},
                        {"place", problem.place},
                        {"cause", problem.cause}});
    }
    return list;
}

void printProblemsAsJson(const Problems& problems) {
    printJson({{"problems", toJson(problems)}});
}

JsonValue toJson(Vec3d point) {
    return {point.x, point.y, point.z};
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

} // namespace muster::cli
