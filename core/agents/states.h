// The named states that an agent can be in.
#pragma once

#include "core/base/enums.h"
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

constexpr std::string_view enumName(Behavior behavior) {
    switch (behavior) {
    case Behavior::Idle:
        return "idle";
    case Behavior::Travel:
        return "travel";
    case Behavior::Return:
        return "return";
    case Behavior::Stop:
        return "stop";
    case Behavior::Appear:
        return "appear";
    case Behavior::Sleep:
        return "sleep";
    case Behavior::Patrol:
        return "patrol";
    case Behavior::Hold:
        return "hold";
    case Behavior::Die:
        return "die";
    case Behavior::Formation:
        return "formation";
    case Behavior::Reinforce:
        return "reinforce";
    case Behavior::Chase:
        return "chase";
    case Behavior::Attack:
        return "attack";
    case Behavior::Cooldown:
        return "cooldown";
    case Behavior::AimFailed:
        return "aimFailed";
    }
    return {};
}
inline constexpr int behaviorCount = enumCount<Behavior>;

constexpr bool tracksGoal(Behavior behavior) {
    return behavior >= Behavior::Formation;
}

constexpr bool hasTarget(Behavior behavior) {
    return behavior >= Behavior::Reinforce;
}

/// The part of an attack that it is in.
enum class AttackPhase : std::uint8_t { None, WindUp, Swing, FollowThrough, Cooldown, AimFailed };

constexpr std::string_view enumName(AttackPhase phase) {
    switch (phase) {
    case AttackPhase::None:
        return "none";
    case AttackPhase::WindUp:
        return "windUp";
    case AttackPhase::Swing:
        return "swing";
    case AttackPhase::FollowThrough:
        return "followThrough";
    case AttackPhase::Cooldown:
        return "cooldown";
    case AttackPhase::AimFailed:
        return "aimFailed";
    }
    return {};
}

enum class MoveState : std::uint8_t { Arrived, Moving, Returning };

constexpr std::string_view enumName(MoveState state) {
    switch (state) {
    case MoveState::Arrived:
        return "arrived";
    case MoveState::Moving:
        return "moving";
    case MoveState::Returning:
        return "returning";
    }
    return {};
}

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

constexpr std::string_view enumName(Rank rank) {
    switch (rank) {
    case Rank::Resting:
        return "resting";
    case Rank::Waiting:
        return "waiting";
    case Rank::GivingWay:
        return "givingWay";
    case Rank::Moving:
        return "moving";
    case Rank::Homing:
        return "homing";
    case Rank::Leading:
        return "leading";
    case Rank::Fighting:
        return "fighting";
    case Rank::Unyielding:
        return "unyielding";
    }
    return {};
}

enum class Support : std::uint8_t { Grounded, Falling, Flying };

constexpr std::string_view enumName(Support support) {
    switch (support) {
    case Support::Grounded:
        return "grounded";
    case Support::Falling:
        return "falling";
    case Support::Flying:
        return "flying";
    }
    return {};
}

enum class Gear : std::int8_t { Reverse = -1, Forward = 1 };

} // namespace muster
