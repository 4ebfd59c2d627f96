// The cheapest way from every cell of a tile to some of its cells, in steps to the eight neighbours.
#pragma once

#include "core/navigation/nav_tile.h"

namespace muster {

class TileSearch {
public:
    struct Target {
        TileSlot slot = 0;
        Cost cost = 0;
    };

    /// Measuring takes tight cells at their true cost. A path to be walked avoids them.
    enum class Purpose : std::uint8_t { Measure, Walk };

    TileSearch(const Mobility& mobility, const NavTile& tile, std::span<const Target> targets,
               Purpose purpose);

    Cost cost(TileSlot from) const { return costs_[from]; }

    /// The cells where the way from `from` turns, and the target that it ends on.
    std::vector<TileSlot> turns(TileSlot from) const;

    /// The cost of `offset` in steps over open ground.
    static Cost openCost(const Lattice& lattice, Column offset, Fixed weight);

    std::size_t bytes() const { return costs_.size() * (sizeof(Cost) + sizeof(TileSlot)); }

private:
    std::vector<Cost> costs_;
    std::vector<TileSlot> next_;
};

} // namespace muster
