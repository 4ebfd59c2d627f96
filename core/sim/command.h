// The only input to a run. Points are in world coordinates. Numbers are clamped to what a run can hold; a
// command for an agent that is gone, or with a number that is not finite, does nothing.
#pragma once

#include "core/scenario/field_types.h"
#include "core/world/body.h"

#include <variant>

namespace muster {

struct MoveCommand {
    AgentId agent{};
    Point goal;
};

/// Back to the post where it spawned.
struct ReturnCommand {
    AgentId agent{};
};

/// Stands where it is until its next order.
struct StopCommand {
    AgentId agent{};
};

struct LaunchCommand {
    AgentId agent{};
    Vec3d velocity;
    AgentId instigator{};
};

/// Slows stack: each multiplies the speed by 1 - strength.
struct SlowCommand {
    AgentId agent{};
    double strength = 0;
    double seconds = 0;
};

/// One tick of input for an agent that a player controls. Inputs of one tick add up.
struct InputCommand {
    AgentId agent{};
    Vec2d input;
};

/// Sets the position of an agent whose control is external.
struct DriveCommand {
    AgentId agent{};
    Vec3d position;
    double yawDegrees = 0;
};

/// Opens or shuts one of the map's gates. Whoever it shuts on is put out on the nearer side.
struct GateCommand {
    GateId gate{};
    bool open = true;
};

using Command = std::variant<MoveCommand, ReturnCommand, StopCommand, LaunchCommand, SlowCommand,
                             InputCommand, DriveCommand, GateCommand>;

} // namespace muster
