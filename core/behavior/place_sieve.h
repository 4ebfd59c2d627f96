// Which of some points may lie within reach of another, found in SIMD lanes.
#pragma once

#include "core/math/vec.h"

#include <array>
#include <span>

namespace muster {

struct PlaceEntry {
    Vec2x position;
    Fixed radius;
    /// From the top: its row of the agent index, one bit for whether it is exposed, and its pursuers.
    std::uint32_t packed = 0;

    /// More than this count as so many.
    static constexpr int mostPursuers = 6;
    static constexpr unsigned pursuerBits = 3;
    static constexpr std::uint32_t pursuerMask = (1U << pursuerBits) - 1;

    static PlaceEntry of(Vec2x position, Fixed radius, std::uint32_t row, bool isExposed) {
        return {position, radius, (row << 1U | static_cast<std::uint32_t>(isExposed)) << pursuerBits};
    }
    /// For one that has no pursuers yet.
    std::uint32_t packedWith(int pursuers) const {
        return packed | static_cast<std::uint32_t>(std::min(pursuers, mostPursuers));
    }

    std::uint32_t row() const { return packed >> (pursuerBits + 1); }
    bool isExposed() const { return (packed >> pursuerBits & 1U) != 0; }
    std::uint32_t pursuers() const { return packed & pursuerMask; }
};

/// From a centre to the surface of an entry, by how many pursue that.
using ReachByPursuers = std::array<Fixed, PlaceEntry::mostPursuers + 1>;

inline constexpr std::size_t mostSifted = 64;
/// So many entries must be readable after the last that is sifted.
inline constexpr std::size_t sievePadding = 16;

/// Bit n is set if entry n is within reach. It may be for one just beyond, so the caller checks those again,
/// and no result depends on the instruction set.
std::uint64_t mayBeInReach(std::span<const PlaceEntry> entries, Vec2x centre, Fixed reach);
std::uint64_t mayBeInReach(std::span<const PlaceEntry> entries, Vec2x centre, const ReachByPursuers& reaches);

} // namespace muster
