#include "core/bake/grid_file.h"

#include "core/bake/number_text.h"
#include "core/base/input_error.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace muster {
namespace {

/// The lines that are not blank, without the spaces round them.
class GridLines {
public:
    explicit GridLines(std::string_view text) : left_(text) {}

    std::optional<std::string_view> next() {
        while (!left_.empty()) {
            const std::size_t end = std::min(left_.find_first_of("\r\n"), left_.size());
            const std::string_view line = left_.substr(0, end);
            left_.remove_prefix(
                std::min(end + (left_.substr(end).starts_with("\r\n") ? 2 : 1), left_.size()));
            ++number_;
            if (const std::size_t first = line.find_first_not_of(" \t"); first != std::string_view::npos) {
                return line.substr(first, line.find_last_not_of(" \t") - first + 1);
            }
        }
        return std::nullopt;
    }

    [[noreturn]] void fail(std::string cause) const {
        throw InputError({}, number_ == 0 ? "" : fmt::format("line {}", number_), std::move(cause));
    }

private:
    std::string_view left_;
    int number_ = 0;
};

int parseSide(const GridLines& lines, std::string_view key, std::string_view text) {
    const int side = numberInText<int>(text).value_or(0);
    if (side < 1 || side > maxGridSide) {
        lines.fail(
            fmt::format("the {} must be a whole number from 1 to {}, not {}", key, maxGridSide, cited(text)));
    }
    return side;
}

GridFile parseHeader(GridLines& lines) {
    GridFile grid;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::size_t gap = std::min(line->find_first_of(" \t:="), line->size());
        const std::string key = folded(line->substr(0, gap));
        const std::string_view value =
            line->substr(std::min(line->find_first_not_of(" \t:=", gap), line->size()));
        if (key == "map") {
            if (grid.columns == 0 || grid.rows == 0) {
                lines.fail(fmt::format("the header gives no {}", grid.rows == 0 ? "height" : "width"));
            }
            return grid;
        }
        if (key == "height") {
            grid.rows = parseSide(lines, key, value);
        } else if (key == "width") {
            grid.columns = parseSide(lines, key, value);
        } else if (key != "type") {
            lines.fail(fmt::format(R"(expected "type", "height", "width" or "map", found {})", cited(*line)));
        }
    }
    lines.fail(R"(the file ends before the line "map")");
}

bool isWallMark(char cell) {
    return cell != '.' && cell != 'G' && cell != 'S';
}

/// On the line between two rows. There is no wall beyond the end of either.
std::size_t cornersBetween(std::string_view north, std::string_view south) {
    const auto wallAt = [](std::string_view row, std::size_t x) {
        return x < row.size() && isWallMark(row[x]);
    };
    std::size_t corners = 0;
    // 1 or -1 along a face, by the way that it looks.
    int before = 0;
    for (std::size_t x = 0; x <= std::max(north.size(), south.size()); ++x) {
        const int face = static_cast<int>(wallAt(north, x)) - static_cast<int>(wallAt(south, x));
        corners += std::abs(face - before);
        before = face;
    }
    return corners;
}

} // namespace

GridFile parseGrid(std::string_view text) {
    GridLines lines(withoutByteOrderMark(text));
    GridFile grid = parseHeader(lines);
    std::string_view previous;
    std::size_t corners = 0;
    for (int row = 0; row < grid.rows; ++row) {
        const std::optional<std::string_view> line = lines.next();
        if (!line) {
            lines.fail(fmt::format("the file ends after {} of its {} rows", row, grid.rows));
        }
        if (std::ssize(*line) != grid.columns) {
            lines.fail(fmt::format("the row has {} cells, but the width is {}", line->size(), grid.columns));
        }
        corners += cornersBetween(std::exchange(previous, *line), *line);
        if (corners > maxGridCorners) {
            lines.fail(fmt::format("the walls have more than the limit of {} corners", maxGridCorners));
        }
        for (const char cell : *line) {
            grid.walls.push_back(isWallMark(cell));
        }
    }
    if (lines.next()) {
        lines.fail(fmt::format("there are more rows than the height of {}", grid.rows));
    }
    return grid;
}

} // namespace muster
