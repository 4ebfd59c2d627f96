// Stands a map's walls on its cells.
#pragma once

#include "core/bake/drawn_shapes.h"

namespace muster {

/// Adds the grid's walls, the obstacles and the gates to a world that has its cells. Returns warnings.
Problems standWalls(WorldData& world, const MapSpec& map, const BaseMap& baseMap, const DrawnShapes& shapes);

} // namespace muster
