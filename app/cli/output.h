// What the commands print: results on standard output, problems on standard error.
#pragma once

#include "core/base/input_error.h"
#include "core/base/json_writer.h"
#include "core/base/spelling.h"
#include "core/math/vec.h"

#include <array>
#include <functional>

namespace muster::cli {

enum class Style : std::uint8_t { People, Json };

/// Prints one object, whose members `writeMembers` gives.
void printJson(const std::function<void(JsonWriter&)>& writeMembers);
void printProblems(const Problems& problems);

/// Prints `{"problems": [...]}`.
void printProblemsAsJson(const Problems& problems);

/// Adds the member "problems".
void writeProblems(JsonWriter& out, const Problems& problems);

inline std::array<double, 3> coordinatesOf(Vec3d point) {
    return {point.x, point.y, point.z};
}

} // namespace muster::cli
