// One field of an archetype, changed by its path and a value in JSON.
#pragma once

#include "core/scenario/scenario.h"

namespace muster {

/// The value is spelt as in a scenario file. A group's is an object, of which only the members given change,
/// or null. Archetypes that inherit the field follow. Throws InputError, with no file, and changes nothing.
void changeField(std::vector<Archetype>& archetypes, ArchetypeId id, std::string_view path,
                 std::string_view json, const MapSpec& map);

/// Throws as `changeField` would.
void checkFieldChange(const Archetype& archetype, std::string_view path, std::string_view json,
                      const MapSpec& map);

struct FieldText {
    ArchetypeId archetype{};
    std::string path;
    std::string json;
};

/// The changes that give each archetype the fields of its namesake in `wanted`, if it has one. Throws as
/// `changeField` would.
std::vector<FieldText> fieldChangesToMatch(std::vector<Archetype> archetypes,
                                           std::span<const Archetype> wanted, const MapSpec& map);

} // namespace muster
