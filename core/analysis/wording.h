// The words that explanations share.
#pragma once

#include "core/base/spelling.h"
#include "core/behavior/agent_record.h"

#include <string>

namespace muster {

/// In m/s. Less would be written as 0.0, and so is not worth a word.
inline constexpr double leastShownSpeed = 0.05;

/// "keep right", "moving": lower-case names for people.
std::string_view nameOf(AttackPhase phase);
std::string_view nameOf(Behavior behavior);
std::string_view nameOf(CollisionPass pass);
std::string_view nameOf(MoveEventKind event);
std::string_view nameOf(MoveState state);
std::string_view nameOf(NavigationMode mode);
std::string_view nameOf(Rank rank);
std::string_view nameOf(Solver solver);
std::string_view nameOf(Support support);
std::string_view nameOf(TrafficRule rule);

/// "north-east". North is +Y.
std::string_view compassPoint(Vec2d direction);

/// "3.0 m/s east", or "0 m/s".
std::string describeVelocity(Vec2d velocity);

/// From one velocity to another, as what the agent does: "turns 12° left and slows to 1.3 m/s".
std::string describeChange(Vec2d before, Vec2d after);

/// "agent 212", or "a wall".
std::string describeAgentOrWall(std::optional<AgentId> agent);

/// With a capital and a full stop.
std::string sentence(std::string clause);

/// Counter-clockwise from +X.
double yawDegreesOf(Vec2d direction);

} // namespace muster
