// Tells what a table's column is from its heading: a field, a designer's own, or a misspelt field.
#pragma once

#include "core/scenario/property.h"

namespace muster {

inline constexpr std::string_view nameHeading = "name";

/// The columns after `name`.
const std::vector<Property>& tableColumns();

/// Null if the heading is no field's path, in any letter case.
const Property* columnHeaded(std::string_view heading);

/// For a heading that is no field's path: the field that was most likely meant. Null for a column of the
/// designer's own, such as "Notes".
const Property* nearMissOf(std::string_view heading);

} // namespace muster
