// What a designer drew, in the map's own coordinates and sorted into tiles.
#pragma once

#include "core/bake/tile_cells.h"

namespace muster {

/// The shapes that change cells. Obstacles and gates do not: they stand on the cells.
class DrawnShapes {
public:
    /// The blocks of `masonry` come before those of the map's boxes, ramps and bridges.
    DrawnShapes(const MapSpec& map, Vec3d origin, const Lattice& lattice,
                std::vector<SolidBlock> masonry = {});
    DrawnShapes(const DrawnShapes&) = delete;
    DrawnShapes& operator=(const DrawnShapes&) = delete;

    const std::vector<SolidBlock>& blocks() const { return blocks_; }

    /// Plain ground and the kinds that are painted somewhere.
    const std::vector<AreaKind>& areaKinds() const { return areaKinds_; }

    const TileShapes& in(TileId tile) const { return tiles_[indexOf(tile)]; }

    /// For each tile, a hash of `baseMap` and the shapes in it.
    std::vector<Hash> tileKeys(Hash baseMap) const;

private:
    std::vector<SolidBlock> blocks_;
    std::vector<AreaPatch> areas_;
    std::vector<AreaKind> areaKinds_;
    std::vector<TileShapes> tiles_;
};

} // namespace muster
