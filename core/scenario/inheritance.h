// Archetypes that inherit from one another. Each holds all its values, so nothing that reads one needs its
// parent. What it overrides is whatever differs from the parent, and whatever it has pinned.
#pragma once

#include "core/base/input_error.h"
#include "core/scenario/archetype.h"

#include <span>

namespace muster {

struct Json;

/// Cycles, chains longer than the limit, and parents that do not exist.
Problems checkInheritance(std::span<const Archetype> archetypes);

/// Those that have a parent, each after its own. `checkInheritance` must have found nothing.
std::vector<ArchetypeId> childrenInOrder(std::span<const Archetype> archetypes);

/// The values and lists that the child sets for itself, and the optional groups that it adds or drops.
FieldPaths overridesOf(const Archetype& child, const Archetype& parent);

/// Pins the fields that `written` gives although the parent has the same value.
void pinWrittenFields(Archetype& child, const Archetype& parent, const Json& written);

/// Replaces an archetype, and hands its changes down to all that do not override them. With a new parent it
/// keeps its overrides and takes the rest from that parent. Throws InputError, changing nothing, for a cycle.
void replaceArchetype(std::vector<Archetype>& archetypes, ArchetypeId id, Archetype edited);

/// Makes a field follow the parent again.
void revertToParent(std::vector<Archetype>& archetypes, ArchetypeId id, std::string_view path);

} // namespace muster
