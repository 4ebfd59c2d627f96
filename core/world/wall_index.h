// An index of the walls near any point, for one `WalkLimits`. It has drawn walls and those traced from cells.
//
// A tile keeps a copy of the walls within `indexedReach` of it, and for each patch of 4 by 4 columns a list
// of them by distance from the patch's centre. A query reads one list and stops at the first entry that is
// too far, so the head of a list is the patch's clearance. Tiles are built on first use, and those with no
// wall near share one empty tile: open ground costs a pointer.
#pragma once

#include "core/world/contours.h"
#include "core/world/lazy_table.h"

namespace muster {

class WallIndex {
public:
    static constexpr Fixed indexedReach = 4;

    struct Tile {
        static constexpr int nearnessShift = Fixed::fractionBits - 5;
        static constexpr Fixed openDistance = Fixed::fromRaw(UINT8_MAX << nearnessShift);
        static constexpr int patchShift = 2;
        static constexpr int patchesAcross = tileSide >> patchShift;
        /// An offset's longer side, plus this share of its shorter one, is no less than its length.
        static constexpr Fixed shorterSideShare = 0.42;

        struct Entry {
            Fixed distance;
            std::uint32_t wall = 0;
        };

        std::vector<Wall> walls;
        bool storeys = false; ///< It or a neighbour has more than one layer.
        std::vector<Entry> entries;
        std::array<std::uint32_t, patchesAcross * patchesAcross + 1> patchStarts{};
        /// By patch: how much nearer than `openDistance` its first entry is, in 32nds of a metre and
        /// rounded up. One cache line then tells most queries that no wall is in reach.
        std::array<std::uint8_t, patchesAcross * patchesAcross> nearness{};
    };

    WallIndex(const Surfaces& surfaces, const WalkLimits& walkLimits);

    const Surfaces& surfaces() const { return surfaces_; }
    const Lattice& lattice() const { return surfaces_.lattice(); }
    const WalkLimits& walkLimits() const { return walkLimits_; }

    const Tile& tile(TileId id) const {
        return tiles_.get(indexOf(id), [&] { return buildTile(id); });
    }
    const Tile& tileAt(Vec2x point) const { return tile(lattice().tileAt(point)); }

    /// Visits each wall that touches `area` once, and some that lie near it.
    template <typename Visit>
    void forWallsIn(const Box2x& area, Visit visit) const {
        lattice().forTiles(area.grown(indexedReach), [&](TileId id) {
            for (const std::span<const Wall> walls : {surfaces_.drawnWalls(id), contours(id)}) {
                for (const Wall& wall : walls) {
                    if (wall.box().touches(area)) {
                        visit(wall);
                    }
                }
            }
        });
    }

    /// Visits each wall within `reach` of `point`, and some that are farther.
    template <typename Visit>
    void forWallsNear(Vec2x point, Fixed reach, Visit visit) const {
        if (reach > indexedReach) {
            forWallsIn(Box2x{point, point}.grown(reach), visit);
            return;
        }
        const Tile& here = tileAt(point);
        if (here.walls.empty()) {
            return;
        }
        const Patch patch = patchAt(here, point);
        for (const Tile::Entry entry : patch.entries) {
            if (entry.distance > reach + patch.offset) {
                return;
            }
            visit(here.walls[entry.wall]);
        }
    }

    /// Whether `area` is on one storey, with no wall within `indexedReach`. It gives up on a large one.
    bool isOpen(const Box2x& area) const {
        constexpr int mostTiles = 16;
        const Column low = lattice().columnAt(area.low);
        const Column high = lattice().columnAt(area.high);
        const Column beyond{(high.x >> tileShift) - (low.x >> tileShift),
                            (high.y >> tileShift) - (low.y >> tileShift)};
        const auto isOpenAt = [this](Column column) {
            const Tile& here = tile(lattice().tileOf(column));
            return here.walls.empty() && !here.storeys;
        };
        // Most are small, and their corners take no loop whose length the CPU would have to guess.
        if (std::max(beyond.x, beyond.y) <= 1) {
            return isOpenAt(low) && isOpenAt(high) && isOpenAt({low.x, high.y}) && isOpenAt({high.x, low.y});
        }
        bool open = (beyond.x + 1) * (beyond.y + 1) <= mostTiles;
        for (int y = low.y & -tileSide; open && y <= high.y; y += tileSide) {
            for (int x = low.x & -tileSide; open && x <= high.x; x += tileSide) {
                open = isOpenAt({x, y});
            }
        }
        return open;
    }

    /// Starts to load what `forWallsNear` will read first.
    MUSTER_ALWAYS_INLINE static void prefetchPatch(const Tile& here, int patch) {
        prefetchLine(here.entries.data() + here.patchStarts[patch]);
    }

    /// No wall on any storey is nearer than this, which is at most `indexedReach`.
    Fixed leastClearance(const Tile& here, Vec2x point) const {
        const Patch patch = patchAt(here, point);
        return patch.entries.empty() ? indexedReach
                                     : min(indexedReach, patch.entries.front().distance - patch.offset);
    }

    /// The least distance from a body's centre to a wall. A traced wall is straightened, so it needs some
    /// more.
    Fixed minDistance(const Wall& wall, Fixed radius) const {
        return wall.kind == WallKind::Drawn ? radius : widestMinDistance(radius);
    }

    Fixed widestMinDistance(Fixed radius) const {
        return surfaces_.isLevel() ? radius : max(radius, lattice().cellSize() * contourTolerance);
    }

private:
    struct Patch {
        std::span<const Tile::Entry> entries;
        Fixed offset; ///< No less than the distance from its centre to the point.
    };

    Vec2x patchCentre(Column column) const {
        constexpr int side = 1 << Tile::patchShift;
        return lattice().cornerOf({(column.x & -side) + side / 2, (column.y & -side) + side / 2});
    }

    static int patchIndexOf(Column column) {
        return ((column.y & (tileSide - 1)) >> Tile::patchShift) * Tile::patchesAcross +
               ((column.x & (tileSide - 1)) >> Tile::patchShift);
    }

    Fixed offsetInPatch(Column column, Vec2x point) const {
        const Vec2x off = point - patchCentre(column);
        return max(abs(off.x), abs(off.y)) + min(abs(off.x), abs(off.y)) * Tile::shorterSideShare;
    }

    Patch patchAt(const Tile& here, Vec2x point) const {
        const Column column = lattice().columnAt(point);
        const int index = patchIndexOf(column);
        return {std::span(here.entries).first(here.patchStarts[index + 1]).subspan(here.patchStarts[index]),
                offsetInPatch(column, point)};
    }

    std::span<const Wall> contours(TileId id) const;
    std::unique_ptr<Tile> buildTile(TileId id) const;

    const Surfaces& surfaces_;
    WalkLimits walkLimits_;
    LazyTable<std::vector<Wall>> contours_;
    LazyTable<Tile> tiles_;
};

} // namespace muster
