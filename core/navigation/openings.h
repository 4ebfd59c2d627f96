// Where a route can go from one face into the next.
#pragma once

#include "core/navigation/nav_tile.h"

namespace muster {

/// A place in half cells: a column's centre is even, and the border between two is odd.
struct HalfCells {
    std::int16_t x = 0;
    std::int16_t y = 0;

    bool operator==(const HalfCells&) const = default;
};

struct FaceInTile {
    TileId tile{};
    std::uint16_t face = 0;

    bool operator==(const FaceInTile&) const = default;
};

struct OpeningEnd {
    /// Where a taut route passes it, in each of the two faces. At a wall, those keep the corner margin.
    std::array<Vec2x, 2> at;
    Fixed height;
    /// Otherwise the next opening begins here, and a route that bends here could be straighter.
    bool atWall = false;

    bool operator==(const OpeningEnd&) const = default;
};

/// A row of steps that all lead from one face to another.
struct Opening {
    static constexpr int mostNodes = 5;

    std::array<FaceInTile, 2> faces;
    /// As seen on the way from the first face to the second.
    OpeningEnd left;
    OpeningEnd right;
    /// That way, on the `compass`.
    int way = 0;
    /// The places on it that searches go through.
    int nodeCount = 0;
    std::array<HalfCells, mostNodes> nodes{};

    bool operator==(const Opening&) const = default;
};

/// Those that lead east or north from the faces of `tile`. They depend on the eight tiles round it too.
std::vector<Opening> findOpenings(const Mobility& mobility, std::span<const SharedNavTile> tiles,
                                  TileId tile);

} // namespace muster
