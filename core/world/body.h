// What moves through the world: the size that has to fit, what it can climb, and whose side it is on.
#pragma once

#include "core/math/fixed.h"
#include "core/math/ids.h"

#include <cstdint>
#include <optional>

namespace muster {

/// Two bytes, so that a body has no padding and is built in registers.
enum class Stance : std::uint16_t { // NOLINT(performance-enum-size)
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
    /// For the gates that are open to some teams alone.
    std::optional<TeamId> team = std::nullopt;

    friend bool operator==(const Body&, const Body&) = default;
};

} // namespace muster
