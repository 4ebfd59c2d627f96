// What the commands print: results on standard output, problems on standard error.
#pragma once

#include "core/base/input_error.h"
#include "core/math/vec.h"

#include <nlohmann/json_fwd.hpp>

namespace muster::cli {

enum class Style : std::uint8_t { People, Json };

using JsonValue = nlohmann::ordered_json;

void printJson(const JsonValue& value);
void printProblems(const Problems& problems);

/// Prints `{"problems": [...]}`.
void printProblemsAsJson(const Problems& problems);

JsonValue toJson(const Problems& problems);
JsonValue toJson(Vec3d point);

/// "1 agent", "2,000 agents"
std::string counted(std::size_t count, std::string_view noun);

} // namespace muster::cli
