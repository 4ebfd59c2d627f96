#include "core/analysis/wording.h"

#include "core/base/spelling.h"
#include "core/math/trig.h"

#include <fmt/core.h>

#include <array>

namespace muster {

std::string_view nameOf(AttackPhase phase) {
    switch (phase) {
    case AttackPhase::None:
        return "none";
    case AttackPhase::WindUp:
        return "wind-up";
    case AttackPhase::Swing:
        return "swing";
    case AttackPhase::FollowThrough:
        return "follow-through";
    case AttackPhase::Cooldown:
        return "cooldown";
    case AttackPhase::AimFailed:
        return "failed aim";
    }
    return {};
}

std::string_view nameOf(Behavior behavior) {
    return specOf(behavior).label;
}

std::string_view nameOf(CollisionPass pass) {
    switch (pass) {
    case CollisionPass::Push:
        return "push apart";
    case CollisionPass::Project:
        return "project";
    case CollisionPass::Damp:
        return "damp";
    case CollisionPass::Shorten:
        return "shorten";
    case CollisionPass::Confine:
        return "confine";
    }
    return {};
}

std::string_view nameOf(MoveEventKind event) {
    return enumName(event);
}

std::string_view nameOf(MoveState state) {
    return enumName(state);
}

std::string_view nameOf(NavigationMode mode) {
    switch (mode) {
    case NavigationMode::FlowField:
        return "flow field";
    case NavigationMode::AStar:
        return "A* path";
    case NavigationMode::Direct:
        return "straight line";
    }
    return {};
}

std::string_view nameOf(Rank rank) {
    switch (rank) {
    case Rank::Resting:
        return "resting";
    case Rank::Waiting:
        return "waiting";
    case Rank::GivingWay:
        return "giving way";
    case Rank::Moving:
        return "moving";
    case Rank::Homing:
        return "returning from afar";
    case Rank::Leading:
        return "leading";
    case Rank::Holding:
        return "holding its ground";
    case Rank::Unyielding:
        return "unyielding";
    }
    return {};
}

std::string_view nameOf(Solver solver) {
    switch (solver) {
    case Solver::Orca:
        return "ORCA";
    case Solver::ForceField:
        return "force field";
    case Solver::None:
        return "none";
    }
    return {};
}

std::string_view nameOf(Support support) {
    switch (support) {
    case Support::Grounded:
        return "on the ground";
    case Support::Falling:
        return "falling";
    case Support::Flying:
        return "flying";
    case Support::OnLink:
        return "on a link";
    }
    return {};
}

std::string_view nameOf(TrafficRule rule) {
    return enumName(rule);
}

std::string_view compassPoint(Vec2d direction) {
    constexpr std::array<std::string_view, 8> points{"east", "north-east", "north", "north-west",
                                                     "west", "south-west", "south", "south-east"};
    return points[(std::lround(yawDegreesOf(direction) / 45) + 8) % 8];
}

std::string describeChange(Vec2d before, Vec2d after) {
    // Degrees.
    constexpr double leastTurn = 1;
    if (length(before) < leastShownSpeed) {
        return length(after) < leastShownSpeed ? "stays still" : "sets off at " + describeVelocity(after);
    }
    if (length(after) < leastShownSpeed) {
        return "stops";
    }
    const double turn = yawDegreesOf(seenFrom(unit(before), after));
    const double gain = length(after) - length(before);
    std::string change;
    if (std::abs(turn) >= leastTurn) {
        change = fmt::format("turns {:.0f}\u00b0 {}", std::abs(turn), turn > 0 ? "left" : "right");
    }
    if (std::abs(gain) >= leastShownSpeed) {
        change += fmt::format("{}{} to {:.1f} m/s", change.empty() ? "" : " and ",
                              gain > 0 ? "speeds up" : "slows", length(after));
    }
    return change.empty() ? "barely changes course" : change;
}

std::string describeVelocity(Vec2d velocity) {
    return length(velocity) < leastShownSpeed
               ? "0 m/s"
               : fmt::format("{:.1f} m/s {}", length(velocity), compassPoint(velocity));
}

std::string describeAgentOrWall(std::optional<AgentId> agent) {
    return agent ? fmt::format("agent {}", indexOf(*agent)) : "a wall";
}

std::string sentence(std::string clause) {
    clause.front() = upperCase(clause.front());
    return clause + '.';
}

double yawDegreesOf(Vec2d direction) {
    return toDegrees(std::atan2(direction.y, direction.x));
}

} // namespace muster
