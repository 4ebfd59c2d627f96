// Rows of cells as spreadsheets write and read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

using SheetRow = std::vector<std::string>;
using Sheet = std::vector<SheetRow>;

/// Cells are given as they stand, with their spaces. Empty rows are kept, so that rows keep their numbers.
Sheet parseSheet(std::string_view text, char separator);
std::string formatSheet(const Sheet& sheet, char separator);

/// Puts an apostrophe before text that a spreadsheet would take for a formula, a number or a truth value.
std::string escapeCell(std::string_view text);
/// Takes it off again, if the spreadsheet has not.
std::string_view unescapeCell(std::string_view cell);

} // namespace muster
