// MovingAI's .map files: a short header, then a character for each cell.
#pragma once

#include <string_view>
#include <vector>

namespace muster {

struct GridFile {
    int columns = 0;
    int rows = 0;
    std::vector<bool> walls; ///< In the file's order, from the north-west corner.

    /// `y` counts from the south. Beyond the grid there is no wall.
    bool isWall(int x, int y) const {
        return x >= 0 && y >= 0 && x < columns && y < rows &&
               walls[static_cast<std::size_t>(rows - 1 - y) * columns + x];
    }
};

constexpr int maxGridSide = 8192;
/// Where walls turn. Each begins a straight face.
constexpr std::size_t maxGridCorners = 4'000'000;

/// Throws InputError, with the line but no file.
GridFile parseGrid(std::string_view text);

} // namespace muster
