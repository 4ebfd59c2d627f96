// Bakes one tile's cells from what lies in it.
#pragma once

#include "core/bake/baked_tile.h"
#include "core/bake/base_map.h"
#include "core/bake/blocks.h"

namespace muster {

struct AreaPatch {
    std::vector<Vec2x> outline;
    std::optional<Interval> heights;
    AreaId area = AreaId::Plain;
};

/// The drawn shapes that touch a tile. With the base map, its cells depend on nothing else.
struct TileShapes {
    std::vector<const SolidBlock*> blocks;
    std::vector<const AreaPatch*> areas;
};

/// Throws InputError for a column with too many storeys.
BakedTile<CellTile> bakeCells(const BaseMap& baseMap, const TileShapes& shapes, TileId tile);

/// A cell on a plane with this rise along x and y.
Cell cellOnPlane(float height, Vec2<float> gradient);

} // namespace muster
