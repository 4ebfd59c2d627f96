// One tile as one size of agent finds it: the cells that it fits on, and the steps between them.
#pragma once

#include "core/navigation/mobility.h"

namespace muster {

struct NavCell {
    static constexpr std::uint16_t closed = 0xFFFF;
    static constexpr int noLink = 15;

    /// Four bits for each way of the `compass`: the layer stepped onto. A step keeps the radius from every
    /// wall along its whole length, so none slips between two corners or through a thin wall.
    std::uint32_t links = 0;
    std::uint16_t region = 0; ///< Cells of one region are connected within the tile.
    AreaId area = AreaId::Plain;
    bool tight = false; ///< Within the corner margin of a wall.

    bool isOpen() const { return region != closed; }
    int layerToward(int way) const { return static_cast<int>(links >> (4 * way) & 15U); }
    void link(int way, int layer) {
        links = (links & ~(15U << (4 * way))) | static_cast<std::uint32_t>(layer) << (4 * way);
    }
};

struct NavTile {
    std::vector<NavCell> cells; ///< By `TileSlot`; empty if none is open.
    int regions = 0;
    bool plain = false; ///< One layer of one area, with no wall near.
    Fixed leastWeight;
    bool weighsAlike = true;

    bool isOpen(int slot) const { return slot < std::ssize(cells) && cells[slot].isOpen(); }

    /// Visits `(TileSlot, way)` for each step that stays in the tile.
    template <typename Visit>
    void forSteps(int slot, Visit visit) const {
        const NavCell& cell = cells[slot];
        const Column here{slot % tileSide, slot / tileSide % tileSide};
        const bool inner = std::min(here.x, here.y) > 0 && std::max(here.x, here.y) < tileSide - 1;
        // Most cells step every way within their own layer, which needs no decoding.
        if (inner && cell.links == slot / tileColumns * 0x11111111U) {
#pragma GCC unroll 8
            for (int way = 0; way < 8; ++way) {
                visit(static_cast<TileSlot>(slot + compass[way].y * tileSide + compass[way].x), way);
            }
            return;
        }
        for (int way = 0; way < 8; ++way) {
            const Column there = here + compass[way];
            const int layer = cell.layerToward(way);
            if (layer != NavCell::noLink && ((there.x | there.y) & -tileSide) == 0) {
                visit(slotOf(there, layer), way);
            }
        }
    }
};

std::shared_ptr<const NavTile> buildNavTile(const Mobility& mobility, TileId tile);

/// How far from a tile a wall can still change it.
Fixed wallInfluence(const Mobility& mobility);

} // namespace muster
