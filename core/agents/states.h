// The named states that an agent can be in.
#pragma once

#include <cstdint>

namespace muster {

/// What it is about. Each behaviour has its own goal, acceptance radius and speed.
enum class Behavior : std::uint8_t { Idle, Travel, Return, Stop };
inline constexpr int behaviorCount = 4;

enum class MoveState : std::uint8_t { Arrived, Moving, Returning };

/// Its standing in traffic. The lower rank of two yields more.
enum class Rank : std::uint8_t {
    Resting,
    /// Has somewhere to go, but stands until the way opens.
    Waiting,
    /// Backs out of a lane for another.
    GivingWay,
    Moving,
    /// A player, whom others make room for.
    Leading,
    /// Disabled, or driven from outside: it yields nothing.
    Unyielding,
};

enum class Support : std::uint8_t { Grounded, Falling, Flying };

enum class Gear : std::int8_t { Reverse = -1, Forward = 1 };

} // namespace muster
