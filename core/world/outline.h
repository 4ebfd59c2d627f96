// What lies inside a polygon, by the even-odd rule.
#pragma once

#include "core/world/lattice.h"

#include <bitset>
#include <span>

namespace muster {

Box2x boxAround(std::span<const Vec2x> outline);

bool encloses(std::span<const Vec2x> outline, Vec2x point);

/// The columns of a tile whose centres are inside, by `TileSlot`.
std::bitset<tileColumns> columnsInside(std::span<const Vec2x> outline, const Lattice& lattice, TileId tile);

} // namespace muster
