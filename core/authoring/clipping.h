// Objects lifted out of one scenario to be put into another, or into the same one again.
#pragma once

#include "core/authoring/draft.h"

namespace muster {

struct Clipping {
    /// Holds the objects, and the archetypes, layers and kinds of area that they need.
    Scenario scenario;
    /// Archetypes that were asked for, and are pasted as new ones. The rest are pasted only where the
    /// scenario has none of that name.
    ObjectSet archetypes;
};

Clipping clip(const Scenario& scenario, const ObjectSet& objects);

/// Selects what it adds.
void paste(Draft& draft, const Clipping& clipping);

/// As a scenario file, for other programs and other windows. Orders and victory conditions that name what the
/// clipping lacks are left out.
std::string formatClipping(const Clipping& clipping, const std::filesystem::path& file = {});
/// Throws InputError.
Clipping parseClipping(std::string_view text);

/// Adds another scenario's archetypes, but for those that this one has already, value for value.
void importArchetypes(Draft& draft, const Scenario& from);

} // namespace muster
