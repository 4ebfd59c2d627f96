// What lies inside a polygon, by the even-odd rule, and cutting one.
#pragma once

#include "core/world/lattice.h"

#include <bitset>
#include <span>
#include <vector>

namespace muster {

Box2x boxAround(std::span<const Vec2x> outline);

bool encloses(std::span<const Vec2x> outline, Vec2x point);

/// The columns of a tile whose centres are inside, by `TileSlot`.
std::bitset<tileColumns> columnsInside(std::span<const Vec2x> outline, const Lattice& lattice, TileId tile);

/// The part of a polygon where `beyond`, a signed distance from a line or a plane, is at most 0.
template <typename Corner>
std::vector<Corner> clipped(const std::vector<Corner>& polygon, const auto& beyond) {
    std::vector<Corner> kept;
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Corner a = polygon[index];
        const Corner b = polygon[(index + 1) % polygon.size()];
        const double beyondA = beyond(a);
        const double beyondB = beyond(b);
        if (beyondA <= 0) {
            kept.push_back(a);
        }
        if ((beyondA <= 0) != (beyondB <= 0)) {
            kept.push_back(a + (b - a) * (beyondA / (beyondA - beyondB)));
        }
    }
    return kept;
}

} // namespace muster
