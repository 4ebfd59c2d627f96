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

struct PickableField {
    /// "Attack › Damage, HP"
    std::string label;
    std::string path;
};

/// An object, with those of its fields that hold one number, switch or choice and that a run reads.
struct PickableObject {
    /// "pikeman (archetype)"
    std::string label;
    std::vector<PickableField> fields;
};

/// The archetypes, spawners, gates, orders and settings, for choosing what a sweep varies.
std::vector<PickableObject> pickableObjectsOf(const Scenario& scenario);

} // namespace muster
