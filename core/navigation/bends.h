// What paths and fields are both made of: points to walk straight to, each knowing the one after it.
#pragma once

#include "core/navigation/mobility.h"

namespace muster {

using BendIndex = std::uint16_t;

struct Bend {
    Vec3x at;
    Fixed distanceLeft;
    Vec3x end;
    BendIndex next = 0; ///< Its own index, where nothing further is known.
    bool isEnd = false;
};

/// A path's bends in order, from its start.
struct Path {
    std::vector<Bend> bends;
    bool unreachable = false;

    std::size_t bytes() const { return sizeof *this + bends.size() * sizeof(Bend); }
};

/// One region of a flow field: the bend that each cell makes for. A direction is the line from the agent to
/// that bend, so it takes any angle, and is never a blend of two ways that cancel out.
struct FieldTile {
    static constexpr BendIndex none = 0xFFFF;

    std::vector<Bend> bends;
    std::vector<BendIndex> bendOf; ///< By `TileSlot`; empty if the field does not lead from this region.
    bool unreachable = false;

    std::size_t bytes() const {
        return sizeof *this + bends.size() * sizeof(Bend) + bendOf.size() * sizeof(BendIndex);
    }
};

} // namespace muster
