// All archetypes as one table: a row for each, and a column for each field. Models are named as in the
// scenario's own `file`.
#pragma once

#include "core/authoring/sheet.h"
#include "core/authoring/table_headings.h"
#include "core/scenario/scenario.h"

namespace muster {

inline constexpr std::size_t mostTableBytes = std::size_t{64} << 20U;

/// Empty for a field that is absent. Text is not yet escaped.
std::string cellText(const Scenario& scenario, const Archetype& archetype, const Property& column,
                     const std::filesystem::path& file = {});

/// Whether its cells hold users' text, which a spreadsheet must not take for a formula.
bool holdsText(const Property& column);

/// With a header, and with text escaped for a spreadsheet.
Sheet tableOf(const Scenario& scenario, const std::filesystem::path& file = {});

/// As CSV. Throws InputError, with no file, for a table that `applyTable` could not read.
std::string formatTable(const Scenario& scenario, const std::filesystem::path& file = {});

struct TableChanges {
    std::size_t cells = 0;
    /// Rows whose names the scenario did not have.
    std::vector<std::string> added;
    /// The headings of the designer's own columns, which were passed over.
    std::vector<std::string> ignored;
};

/// Whether the text has a row of column names.
bool hasTableHeader(std::string_view text);

/// Gives every archetype that has a row the values in it. A child goes on following its parent wherever the
/// two then agree. Rows and columns may be left out. An empty cell clears an optional field or a list of
/// names, and sets no other; an optional group goes when all its cells are empty. Throws InputError, changing
/// nothing.
TableChanges applyTable(Scenario& scenario, std::string_view text, const std::filesystem::path& file = {});

} // namespace muster
