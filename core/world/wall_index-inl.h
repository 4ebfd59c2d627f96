// Ruling out, in lanes, the points that no wall of an index is near.
#if defined(MUSTER_WALL_INDEX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_WALL_INDEX_INL_H
#undef MUSTER_WALL_INDEX_INL_H
#else
#define MUSTER_WALL_INDEX_INL_H
#endif

#include "core/world/lattice-inl.h"
#include "core/world/wall_index.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Those for which a wall on any storey may be within `reach`. `indexes` has each lane's, all of one map.
HWY_INLINE Mask mayHaveWallWithin(const std::array<const WallIndex*, maxLanes>& indexes,
                                  LaneVec<Fixed> points, Lanes<Fixed> reach) {
    using Tile = WallIndex::Tile;
    const Lattice& lattice = indexes.front()->lattice();
    const ColumnLanes columns = columnsAt(lattice, points);
    const IntLanes patchX = columns.x >> Tile::patchShift;
    const IntLanes patchY = columns.y >> Tile::patchShift;
    LaneArray<std::int32_t> tiles;
    LaneArray<std::int32_t> patches;
    store(tiles, (columns.y >> tileShift) * lattice.tiles().x + (columns.x >> tileShift));
    store(patches,
          (patchY & (Tile::patchesAcross - 1)) * Tile::patchesAcross + (patchX & (Tile::patchesAcross - 1)));

    // The loop has no branch to mispredict, so its cache misses overlap.
    LaneArray<std::int32_t> nearness;
    for (int lane = 0; lane < laneCount; ++lane) {
        nearness[lane] = indexes[lane]->tile(static_cast<TileId>(tiles[lane])).nearness[patches[lane]];
    }
    const Lanes<Fixed> fromCentre =
        Lanes<Fixed>(Tile::openDistance) - bitsAs<Fixed>(load(nearness) << Tile::nearnessShift);

    const Vec2x corner = lattice.cornerOf({});
    const int halfPatchShift = lattice.cellShift() + Tile::patchShift - 1;
    const Lanes<Fixed> x = abs(points.x - corner.x - bitsAs<Fixed>((patchX * 2 + 1) << halfPatchShift));
    const Lanes<Fixed> y = abs(points.y - corner.y - bitsAs<Fixed>((patchY * 2 + 1) << halfPatchShift));
    const Mask isNear =
        min(fromCentre - max(x, y) - min(x, y) * Tile::shorterSideShare, WallIndex::indexedReach) <= reach;
    for (const int lane : lanesOf(isNear)) {
        WallIndex::prefetchPatch(indexes[lane]->tile(static_cast<TileId>(tiles[lane])), patches[lane]);
    }
    return isNear;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
