// Walls from cells: the outlines of the ground that a body can walk on, with their staircases straightened.
#pragma once

#include "core/world/walk_limits.h"

namespace muster {

/// How far a straightened wall may stray from the cells' sides, in cells: just past half a diagonal.
constexpr Fixed contourTolerance = 0.72;

/// Outlines are cut at the tile's border, where they meet the next tile's exactly.
std::vector<Wall> traceContours(const Surfaces& surfaces, const WalkLimits& walkLimits, TileId tile);

} // namespace muster
