// Gathers a tile's open cells into rectangles.
#pragma once

#include "core/navigation/nav_tile.h"

namespace muster {

/// Replaces the tile's faces, and notes each cell's. `coverOf` is by slot. Large squares are taken first, so
/// that a slanting wall gives a few large faces and some small ones, and not a long sliver for each row.
void findFaces(NavTile& tile, std::span<const CoverIndex> coverOf);

} // namespace muster
