// The steps from one tile into the next that long routes are planned through.
#pragma once

#include "core/navigation/nav_tile.h"

namespace muster {

using NavTiles = std::vector<std::shared_ptr<const NavTile>>;

struct Portal {
    std::array<CellId, 2> cells; ///< In the tile that owns it, and in the other.
};

/// The portals into the tiles east and north of `tile`, corners included: a few along each opening, and at
/// least one for each two regions that touch.
std::vector<Portal> findPortals(const Lattice& lattice, const NavTiles& tiles, TileId tile);

} // namespace muster
