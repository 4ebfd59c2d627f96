// Names as engines spell them.
#pragma once

#include "core/base/input_error.h"

#include <span>

namespace muster {

/// "MoveSpeed" for "moveSpeed".
std::string pascalCase(std::string_view name);

/// "move_speed" for "moveSpeed".
std::string snakeCase(std::string_view name);

/// An identifier for each of a list's names, of ASCII letters, digits and underscores, which is also a safe
/// file name. No two are equal without case, and none is "None". Each name that changes gets a warning.
std::vector<std::string> identifiersFor(std::span<const std::string> names, std::string_view list,
                                        Problems& warnings);

} // namespace muster
