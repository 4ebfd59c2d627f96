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
    /// The ids that its agents had, by which its script still names them. Ascending.
    std::vector<int> formerIds{};
};

CopiedObjects copyObjects(const Scenario& scenario, const ObjectSet& objects);

/// Selects what it adds, which keeps its names and groups but is neither hidden nor locked. A script that was
/// copied together with its agents or gates refers to their copies.
void paste(Draft& draft, const CopiedObjects& copied);

/// As a scenario file, for other programs and other windows. Orders, triggers and victory conditions are left
/// out if any names what the clipping lacks.
std::string formatCopied(const CopiedObjects& copied, const std::filesystem::path& file = {});
/// Throws InputError.
CopiedObjects parseCopied(std::string_view text);

/// Adds another scenario's archetypes, but for those that this one has already, value for value.
void importArchetypes(Draft& draft, const Scenario& from);

} // namespace muster
