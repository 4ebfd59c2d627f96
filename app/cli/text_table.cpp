#include "app/cli/text_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {

void printColumns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            fmt::print("{:{}}  ", row[column], widths[column]);
        }
        fmt::print("{}\n", row.back());
    }
}

} // namespace muster::cli
