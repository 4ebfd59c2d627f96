// The only input to a run. Points are in world coordinates. Numbers are clamped to what a run can hold; a
// command for an agent that is gone, or with a number that is not finite, does nothing.
#pragma once

#include "core/math/hash.h"
#include "core/scenario/lod_fields.h"
#include "core/scenario/orders.h"
#include "core/scenario/placement.h"
#include "core/scenario/spawner.h"
#include "core/world/body.h"

#include <memory>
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

/// One more agent, of scale 1 whatever its placement says. These take a tick's first new ids, in their order.
struct PlaceCommand {
    std::shared_ptr<const Placement> placement;
};

/// Takes it out of the run, which is no death.
struct RemoveCommand {
    AgentId agent{};
};

/// One more wave, now.
struct SpawnCommand {
    SpawnerId spawner{};
};

/// Removes all that the spawner has made, and forgets those that wait for room. Later waves still come.
struct DespawnCommand {
    SpawnerId spawner{};
};

/// Places one of the viewers that logic levels of detail are measured from or, with none, removes it.
struct ViewerCommand {
    ViewerId id{};
    std::optional<Viewer> viewer;
};

/// A server's hash after `tick`, for clients to get with the commands of the next. It changes no state.
struct ChecksumCommand {
    Tick tick = 0;
    Hash hash{};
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

/// Hands an agent that moves by itself to a player's input, or takes it back. Either way it drops its goal.
struct PossessCommand {
    AgentId agent{};
    bool possessed = true;
};

/// Sets the position of an agent whose control is external.
struct DriveCommand {
    AgentId agent{};
    Vec3d position;
    double yawDegrees = 0;
};

/// Gives the order now, whatever its `when`. It is shared so that a command stays small.
struct OrderCommand {
    std::shared_ptr<const Order> order;
};

/// Opens or shuts one of the map's gates. Whoever it shuts on is put out on the nearer side. One that has
/// fallen stays open.
struct GateCommand {
    GateId gate{};
    bool open = true;
};

using Command =
    std::variant<MoveCommand, ReturnCommand, StopCommand, LaunchCommand, SlowCommand, InputCommand,
                 DriveCommand, GateCommand, OrderCommand, RemoveCommand, SpawnCommand, DespawnCommand,
                 ViewerCommand, ChecksumCommand, PlaceCommand, PossessCommand>;

} // namespace muster
