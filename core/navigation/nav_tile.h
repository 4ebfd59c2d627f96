// One tile as one size of agent finds it: the cells that it fits on, the steps between them, and those cells
// gathered into faces. A face is a rectangle of like cells, in which any straight line can be walked.
#pragma once

#include "core/navigation/party.h"

namespace muster {

struct NavCell {
    static constexpr std::uint16_t closed = 0xFFFF;
    static constexpr int noLink = 15;
    /// `spare` counts 1/64 m.
    static constexpr int spareShift = 10;

    /// Four bits for each way of the `compass`: the layer stepped onto. A step keeps the radius from every
    /// wall along its whole length, so none slips between two corners or through a thin wall.
    std::uint32_t links = 0;
    std::uint16_t face = 0;
    AreaId area = AreaId::Plain;
    /// How much further than the radius the nearest wall is. It is exact only near one.
    std::uint8_t spare = 0xFF;

    bool isOpen() const { return face != closed; }
    Fixed spareRoom() const { return Fixed::fromRaw(spare << spareShift); }
    int layerToward(int way) const { return static_cast<int>(links >> (4 * way) & 15U); }
    void link(int way, int layer) {
        links = (links & ~(15U << (4 * way))) | static_cast<std::uint32_t>(layer) << (4 * way);
    }
};

/// A tile's cover, counted from 1.
enum class CoverIndex : std::uint16_t { None = 0 }; // NOLINT(performance-enum-size): an index

struct TileFace {
    /// Its first and last columns, from the tile's corner.
    Column low;
    Column high;
    int layer = 0;
    AreaId area = AreaId::Plain;
    CoverIndex cover = CoverIndex::None;
};

struct NavTile {
    /// By `TileSlot`; empty if none is open. A footprint leaves its cells open, in faces that name it.
    std::vector<NavCell> cells;
    std::vector<TileFace> faces;
    std::vector<Cover> covers;

    bool isOpen(int slot) const { return slot < std::ssize(cells) && cells[slot].isOpen(); }
    const Cover* coverOf(const TileFace& face) const {
        return face.cover == CoverIndex::None ? nullptr : &covers[indexOf(face.cover) - 1];
    }
};

using SharedNavTile = std::shared_ptr<const NavTile>;

/// For the baked map alone.
SharedNavTile buildNavTile(const Mobility& mobility, TileId tile);

/// The baked tile under the footprints of the mobility's world.
SharedNavTile coverNavTile(const SharedNavTile& baked, const Mobility& mobility, TileId tile);

/// How far from a tile a wall or a footprint can still change it.
Fixed wallInfluence(const Mobility& mobility);

} // namespace muster
