// Any one field of a scenario, by a path such as "archetypes.pikeman.move.speed" or "spawners[1].count".
#pragma once

#include "core/scenario/scenario.h"
#include "core/scenario/schema.h"

namespace muster {

/// Throws InputError, with no file, if the path leads to no value.
const Field& fieldAt(const Scenario& scenario, std::string_view path);

/// `monostate` if it, or a group around it, is absent.
Value valueAt(const Scenario& scenario, std::string_view path);

/// `text` is the value as JSON has it, but a name needs no quotes. An archetype's children follow it. Throws
/// InputError, with no file.
void setFieldAt(Scenario& scenario, std::string_view path, std::string_view text);

/// Those of the settings, archetypes, spawners, orders and gates that hold one number, switch or choice.
std::vector<std::string> commonFieldPaths(const Scenario& scenario);

} // namespace muster
