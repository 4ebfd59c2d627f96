// A field's value as the text of a spreadsheet's cell, and back.
#pragma once

#include "core/scenario/archetype.h"
#include "core/scenario/schema.h"

#include <span>

namespace muster {

/// What a table has shown of how it writes numbers. "1,250" can be read only if it has shown a decimal comma.
enum class DecimalMark : std::uint8_t { Unknown, Comma };

/// Whether this cell can only be a number with that decimal mark, a comma or a point.
bool showsDecimalMark(std::string_view cell, char mark);

/// A file is named as in a scenario that lies in `folder`.
std::string formatCell(const Field& field, const Value& value, std::span<const Archetype> archetypes,
                       const std::filesystem::path& folder);

/// `cell` is not empty. Throws InputError, with only a cause.
Value parseCell(const Field& field, std::string_view cell, DecimalMark mark,
                std::span<const Archetype> archetypes, const std::filesystem::path& folder);

/// Exactly or, failing that, the only one that differs by case and spaces alone.
std::optional<ArchetypeId> archetypeNamed(std::span<const Archetype> archetypes, std::string_view cell);

} // namespace muster
