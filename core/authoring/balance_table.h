// All archetypes as one table: a row for each, and a column for each field.
#pragma once

#include "core/authoring/sheet.h"
#include "core/scenario/property.h"
#include "core/scenario/scenario.h"

namespace muster {

inline constexpr std::size_t mostTableBytes = std::size_t{16} << 20U;

/// The columns after `name`.
const std::vector<Property>& tableColumns();

/// Empty for a field that is absent. Text is not yet guarded.
std::string cellText(const Scenario& scenario, const Archetype& archetype, const Property& column);

/// With a header, and with text guarded for a spreadsheet.
Sheet tableOf(const Scenario& scenario);

struct TableChanges {
    std::size_t cells = 0;
    /// Rows whose names the scenario did not have.
    std::vector<std::string> added;
};

/// Whether the text has a row of column names.
bool hasTableHeader(std::string_view text);

/// Sets the cells that differ from the scenario, so an heir follows its parent where its own cell is as it
/// was. Rows and columns may be left out. An empty cell clears an optional field, and leaves any other as it
/// is; an optional group goes when all its cells are empty. Throws InputError, changing nothing.
TableChanges applyTable(Scenario& scenario, std::string_view text);

} // namespace muster
