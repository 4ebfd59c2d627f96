// Copy and paste of objects, within a scenario or between two.
#pragma once

#include "core/authoring/draft.h"

namespace muster {

struct CopiedObjects {
    /// Holds the objects, and the archetypes, layers and kinds of area that they need.
    Scenario scenario;
    /// Archetypes that were asked for, and are pasted as new ones. The rest are pasted only where the
    /// scenario has none of that name.
    ObjectSet archetypes;
};

CopiedObjects copyObjects(const Scenario& scenario, const ObjectSet& objects);

/// Selects what it adds.
void paste(Draft& draft, const CopiedObjects& copied);

/// As a scenario file, for other programs and other windows. Orders and victory conditions that name what the
/// clipping lacks are left out.
std::string formatCopied(const CopiedObjects& copied, const std::filesystem::path& file = {});
/// Throws InputError.
CopiedObjects parseCopied(std::string_view text);

/// Adds another scenario's archetypes, but for those that this one has already, value for value.
void importArchetypes(Draft& draft, const Scenario& from);

} // namespace muster
