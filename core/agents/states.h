// The named states that an agent can be in.
#pragma once

#include <cstdint>

namespace muster {

/// What it is about. Each behaviour has its own goal, acceptance radius and speed.
enum class Behavior : std::uint8_t {
    Idle,
    Travel,
    Return,
    Stop,
    Appear,
    Sleep,
    Patrol,
    Hold,
    Die,
    /// From here on, the goal moves from tick to tick.
    Formation,
    /// From here on, the goal is a target.
    Reinforce,
    Chase,
    /// The wind-up and the swing.
    Attack,
    Cooldown,
    AimFailed,
};
inline constexpr int behaviorCount = static_cast<int>(Behavior::AimFailed) + 1;

constexpr bool tracksGoal(Behavior behavior) {
    return behavior >= Behavior::Formation;
}

constexpr bool hasTarget(Behavior behavior) {
    return behavior >= Behavior::Reinforce;
}

/// The part of an attack that it is in.
enum class AttackPhase : std::uint8_t { None, WindUp, Swing, FollowThrough, Cooldown, AimFailed };

enum class MoveState : std::uint8_t { Arrived, Moving, Returning };

/// Its standing in traffic. The lower rank of two yields more.
enum class Rank : std::uint8_t {
    Resting,
    /// Has somewhere to go, but stands until the way opens.
    Waiting,
    /// Backs out of a lane for another.
    GivingWay,
    Moving,
    /// On its way back to a post that is still far off.
    Homing,
    /// A player, whom others make room for.
    Leading,
    /// Stands its ground, and is gone round.
    Fighting,
    /// Disabled, or driven from outside: it yields nothing.
    Unyielding,
};

enum class Support : std::uint8_t { Grounded, Falling, Flying };

enum class Gear : std::int8_t { Reverse = -1, Forward = 1 };

} // namespace muster
