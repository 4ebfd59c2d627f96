// Drawn polygons and grids become solids with exact edges.
#pragma once

#include "core/bake/grid_file.h"
#include "core/scenario/map_spec.h"
#include "core/world/world_data.h"

namespace muster {

/// Relative to the map's centre, cut off some way beyond the bounds, with no corner twice in a row, and
/// counter-clockwise. Empty if nothing is left.
std::vector<Vec2x> localOutline(Vec3d origin, const Lattice& lattice, const Polygon& polygon);

/// A solid of no area is still a wall.
void addSolid(WorldData& world, Solid solid);

/// Runs of wall cells become single edges, and blocks of them single solids.
void addGridWalls(WorldData& world, const GridFile& grid, double cellSize, Fixed bottom, Fixed top);

} // namespace muster
