// How a map is cut up: square columns of cells, in tiles of 32 by 32, with a cell for each surface in a
// column.
#pragma once

#include "core/base/assert.h"
#include "core/math/ids.h"
#include "core/math/vec.h"

#include <array>

namespace muster {

constexpr int tileShift = 5;
constexpr int tileSide = 1 << tileShift;
constexpr int tileColumns = tileSide * tileSide;
constexpr int maxLayers = 15;
constexpr int maxColumnsAcross = 8192;

struct Box2x {
    Vec2x low;
    Vec2x high;

    constexpr bool contains(Vec2x p) const {
        return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
    }
    constexpr bool touches(const Box2x& other) const {
        return other.high.x >= low.x && other.low.x <= high.x && other.high.y >= low.y &&
               other.low.y <= high.y;
    }
    constexpr Vec2x nearestTo(Vec2x p) const {
        return {clamp(p.x, low.x, high.x), clamp(p.y, low.y, high.y)};
    }
    constexpr Box2x grown(Fixed by) const { return {low - Vec2x{by, by}, high + Vec2x{by, by}}; }
    constexpr Box2x including(Vec2x p) const {
        return {{min(low.x, p.x), min(low.y, p.y)}, {max(high.x, p.x), max(high.y, p.y)}};
    }
    constexpr Box2x including(const Box2x& other) const { return including(other.low).including(other.high); }
    static constexpr Box2x around(Vec2x a, Vec2x b) { return Box2x{a, a}.including(b); }
    friend constexpr bool operator==(const Box2x&, const Box2x&) = default;
};

struct Column {
    int x = 0;
    int y = 0;

    friend constexpr Column operator+(Column a, Column b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr bool operator==(Column, Column) = default;
};

/// East, north, west and south, then the diagonal that follows each of them counter-clockwise.
constexpr std::array<Column, 8> compass{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr int oppositeWay(int way) {
    return way ^ 2;
}

/// Counts along rows from the south-west corner.
enum class TileId : std::uint32_t {};

/// A cell's place in its tile: layer by layer, and row by row in each.
using TileSlot = std::uint16_t;

/// A column and a layer, packed.
enum class CellId : std::uint32_t { None = 0xFFFFFFFF };

constexpr CellId cellId(Column column, int layer) {
    MUSTER_ASSERT(column.x >= 0 && column.x < maxColumnsAcross && column.y >= 0 &&
                  column.y < maxColumnsAcross);
    return static_cast<CellId>(layer << 26 | column.y << 13 | column.x);
}
constexpr Column columnOf(CellId cell) {
    return {static_cast<int>(indexOf(cell) & 0x1FFFU), static_cast<int>(indexOf(cell) >> 13 & 0x1FFFU)};
}
constexpr int layerOf(CellId cell) {
    return static_cast<int>(indexOf(cell) >> 26);
}
constexpr TileSlot slotOf(Column column, int layer) {
    return static_cast<TileSlot>(layer * tileColumns + (column.y & (tileSide - 1)) * tileSide +
                                 (column.x & (tileSide - 1)));
}
constexpr TileSlot slotOf(CellId cell) {
    return slotOf(columnOf(cell), layerOf(cell));
}

class Lattice {
public:
    Lattice() = default;

    /// A cell is 2^cellShift steps of `Fixed` wide: 15 is half a metre. The first column is centred on the
    /// corner of the bounds, so that a door drawn in round numbers has a column in its middle.
    Lattice(Box2x bounds, int cellShift)
        : bounds_(bounds),
          corner_(bounds.grown(Fixed::fromRaw(1 << (cellShift - 1))).low),
          cellShift_(cellShift),
          columns_{((bounds.high.x - corner_.x).raw() >> cellShift) + 1,
                   ((bounds.high.y - corner_.y).raw() >> cellShift) + 1},
          tiles_{(columns_.x + tileSide - 1) / tileSide, (columns_.y + tileSide - 1) / tileSide} {}

    const Box2x& bounds() const { return bounds_; }
    int cellShift() const { return cellShift_; }
    Fixed cellSize() const { return Fixed::fromRaw(1 << cellShift_); }
    Column columns() const { return columns_; }
    Column tiles() const { return tiles_; }
    std::size_t tileCount() const { return static_cast<std::size_t>(tiles_.x) * tiles_.y; }

    bool has(Column c) const { return c.x >= 0 && c.y >= 0 && c.x < columns_.x && c.y < columns_.y; }

    /// The nearest column, for a point off the map.
    Column columnAt(Vec2x p) const {
        const auto along = [this](Fixed at, Fixed corner, int columns) {
            return std::clamp(static_cast<int>((std::int64_t{at.raw()} - corner.raw()) >> cellShift_), 0,
                              columns - 1);
        };
        return {along(p.x, corner_.x, columns_.x), along(p.y, corner_.y, columns_.y)};
    }
    Vec2x cornerOf(Column c) const {
        return corner_ + Vec2x{Fixed::fromRaw(c.x << cellShift_), Fixed::fromRaw(c.y << cellShift_)};
    }
    Vec2x centreOf(Column c) const {
        const Fixed half = Fixed::fromRaw(1 << (cellShift_ - 1));
        return cornerOf(c) + Vec2x{half, half};
    }

    TileId tileOf(Column c) const {
        return static_cast<TileId>((c.y >> tileShift) * tiles_.x + (c.x >> tileShift));
    }
    TileId tileAt(Vec2x point) const { return tileOf(columnAt(point)); }
    TileId tileOf(CellId cell) const { return tileOf(columnOf(cell)); }
    Column firstColumn(TileId tile) const {
        const auto index = static_cast<int>(indexOf(tile));
        return {index % tiles_.x * tileSide, index / tiles_.x * tileSide};
    }
    Box2x boxOf(TileId tile) const {
        const Column first = firstColumn(tile);
        return {cornerOf(first), cornerOf(first + Column{tileSide, tileSide})};
    }

    std::size_t tilesUnder(const Box2x& box) const {
        const Column low = columnAt(box.low);
        const Column high = columnAt(box.high);
        return static_cast<std::size_t>((high.x >> tileShift) - (low.x >> tileShift) + 1) *
               ((high.y >> tileShift) - (low.y >> tileShift) + 1);
    }

    template <typename Visit>
    void forTiles(const Box2x& area, Visit visit) const {
        const Column low = columnAt(area.low);
        const Column high = columnAt(area.high);
        for (int y = low.y >> tileShift; y <= high.y >> tileShift; ++y) {
            for (int x = low.x >> tileShift; x <= high.x >> tileShift; ++x) {
                visit(static_cast<TileId>(y * tiles_.x + x));
            }
        }
    }

    template <typename Visit>
    void forColumns(const Box2x& area, Visit visit) const {
        const Column low = columnAt(area.low);
        const Column high = columnAt(area.high);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                visit(Column{x, y});
            }
        }
    }

    /// Visits the columns that are `ring` steps from `centre` along either axis.
    template <typename Visit>
    void forRing(Column centre, int ring, Visit visit) const {
        for (int y = -ring; y <= ring; ++y) {
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                if (has(centre + Column{x, y})) {
                    visit(centre + Column{x, y});
                }
            }
        }
    }

    friend bool operator==(const Lattice&, const Lattice&) = default;

private:
    Box2x bounds_;
    Vec2x corner_;
    int cellShift_ = 15;
    Column columns_;
    Column tiles_;
};

/// The cell in `slot` of the tile that starts at `first`.
constexpr CellId cellInTile(Column first, int slot) {
    return cellId(first + Column{slot % tileSide, slot / tileSide % tileSide}, slot / tileColumns);
}

} // namespace muster
