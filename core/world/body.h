// What moves through the world: the size that has to fit, what it can climb, and the gates open to it.
#pragma once

#include "core/math/fixed.h"

#include <cstdint>

namespace muster {

/// Four bytes, so that a body has no padding and is built in registers.
enum class Stance : std::uint32_t { // NOLINT(performance-enum-size)
    Walking,                        ///< Keeps to ground that it can stand on: a ledge is a wall.
    IgnoringLedges,                 ///< On the ground, but walks off ledges.
    Airborne,                       ///< Flying, launched or falling: only what reaches its height is a wall.
};

struct Body {
    Fixed radius = 0.4;
    Fixed height = 1.8;
    Fixed step = 0.5;
    Fixed slope = 1; ///< The steepest rise for each metre of run: the tangent of the angle.
    Stance stance = Stance::Walking;

    friend bool operator==(const Body&, const Body&) = default;
};

/// A gate's place in the map's list. A destructible wall is a gate that starts shut.
enum class GateId : std::uint8_t { None = 255 };

constexpr int maxGates = 64;

/// The gates that stand open.
struct GateSet {
    std::uint64_t bits = 0;

    static constexpr GateSet all() { return {~std::uint64_t{0}}; }

    constexpr bool has(GateId gate) const {
        return gate != GateId::None && ((bits >> static_cast<int>(gate)) & 1U) != 0;
    }
    constexpr GateSet with(GateId gate, bool open) const {
        const std::uint64_t bit = gate == GateId::None ? 0 : std::uint64_t{1} << static_cast<int>(gate);
        return {open ? bits | bit : bits & ~bit};
    }
    friend constexpr GateSet operator&(GateSet a, GateSet b) { return {a.bits & b.bits}; }
    friend constexpr bool operator==(GateSet, GateSet) = default;

    static constexpr void describeState(auto& field) { field(&GateSet::bits, "bits"); }
};

} // namespace muster
