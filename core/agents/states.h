// The choices that an intent holds, and the states that a move leaves an agent in.
#pragma once

#include "core/base/enums.h"
#include <cstdint>

namespace muster {

enum class GoalKind : std::uint8_t {
    None,
    /// A fixed place. The agent arrives once, and rests there among the others with that goal.
    Point,
    /// A fixed place that it is going back to. While that is far off, others make way for it.
    Post,
    /// A place that moves, which it keeps up with.
    Slot,
    /// A body that moves, which it closes with. The distance is the gap between their surfaces.
    Target,
    /// A direction to keep going in, as a unit vector.
    Heading,
};

constexpr std::string_view enumName(GoalKind kind) {
    switch (kind) {
    case GoalKind::None:
        return "none";
    case GoalKind::Point:
        return "point";
    case GoalKind::Post:
        return "post";
    case GoalKind::Slot:
        return "slot";
    case GoalKind::Target:
        return "target";
    case GoalKind::Heading:
        return "heading";
    }
    return {};
}

constexpr bool isMoving(GoalKind kind) {
    return kind == GoalKind::Slot || kind == GoalKind::Target || kind == GoalKind::Heading;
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

/// How its neighbours treat it in traffic. Each move sets it for the next.
enum class Rank : std::uint8_t {
    /// Stands, and makes way for those who move.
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
    Holding,
    /// Cannot move itself at all, so even those at rest step out of its way.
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
    case Rank::Holding:
        return "holding";
    case Rank::Unyielding:
        return "unyielding";
    }
    return {};
}

enum class Support : std::uint8_t { Grounded, Falling, Flying, OnLink };

constexpr std::string_view enumName(Support support) {
    switch (support) {
    case Support::Grounded:
        return "grounded";
    case Support::Falling:
        return "falling";
    case Support::Flying:
        return "flying";
    case Support::OnLink:
        return "onLink";
    }
    return {};
}

enum class Gear : std::int8_t { Reverse = -1, Forward = 1 };

/// Why section 2 gave no direction.
enum class Halt : std::uint8_t {
    None,
    NoGoal,
    ToldToStand,
    Player,
    Stunned,
    Launched,
    Falling,
    Reacting,
    NoRoute
};

} // namespace muster
