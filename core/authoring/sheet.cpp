#include "core/authoring/sheet.h"

#include "core/base/spelling.h"

#include <algorithm>

namespace muster {
namespace {

/// `text` starts after the opening quote. Returns what follows the closing one, or all of it if there is
/// none.
std::string_view readQuoted(std::string_view text, std::string& cell) {
    for (std::string_view rest = text;;) {
        const std::size_t quote = rest.find('"');
        if (quote == std::string_view::npos) {
            cell = "\"";
            return text;
        }
        cell += rest.substr(0, quote);
        rest.remove_prefix(quote + 1);
        if (!rest.starts_with('"')) {
            return rest;
        }
        cell += '"';
        rest.remove_prefix(1);
    }
}

bool needsGuard(std::string_view text) {
    const std::string word = folded(text);
    return !text.empty() &&
           (text.front() == '\t' || text.front() == '\r' || word == "true" || word == "false" ||
            (!word.empty() &&
             std::string_view("=+-@'.0123456789").find(word.front()) != std::string_view::npos));
}

} // namespace

Sheet parseSheet(std::string_view text, char separator) {
    const std::string ends{separator, '\r', '\n'};
    Sheet sheet;
    for (bool startsRow = true; !text.empty() || !startsRow;) {
        std::string& cell = (startsRow ? sheet.emplace_back() : sheet.back()).emplace_back();
        const std::size_t first = text.find_first_not_of(' ');
        const bool quoted = first != std::string_view::npos && text[first] == '"';
        if (quoted) {
            text = readQuoted(text.substr(first + 1), cell);
        }
        const std::string_view rest = text.substr(0, text.find_first_of(ends));
        cell += quoted ? trimmed(rest) : rest;
        text.remove_prefix(rest.size());
        startsRow = !text.starts_with(separator);
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return sheet;
}

std::string formatSheet(const Sheet& sheet, char separator) {
    std::string text;
    for (const SheetRow& row : sheet) {
        for (const std::string& cell : row) {
            // Any separator, since a spreadsheet may split at another than the one that was meant.
            if (cell.find_first_of("\",;\t\r\n") == std::string::npos && trimmed(cell) == cell) {
                text += cell;
            } else {
                text += '"';
                for (const char letter : cell) {
                    text.append(letter == '"' ? 2 : 1, letter);
                }
                text += '"';
            }
            text += &cell == &row.back() ? '\n' : separator;
        }
    }
    return text;
}

std::string escapeCell(std::string_view text) {
    return (needsGuard(text) ? "'" : "") + std::string(text);
}

std::string_view unescapeCell(std::string_view cell) {
    return cell.starts_with('\'') && needsGuard(cell.substr(1)) ? cell.substr(1) : cell;
}

} // namespace muster
