// Commands, which are a run's only input. Points are in world coordinates.
//
// Each has a `name` for the JSON form, the `stage` of a tick that applies it, and a `describe` that lists its
// fields as a scenario's structs do. The check, the JSON form and the binary form all follow from those.
//
// Recordings store a command by its place in `Command`, and a field by its place in `describe`. So add both
// at the end, and give a new field a default that keeps the old meaning.
#pragma once

#include "core/math/hash.h"
#include "core/scenario/lod_fields.h"
#include "core/scenario/orders.h"
#include "core/scenario/placement.h"
#include "core/scenario/spawner.h"
#include "core/sim/agent_list.h"
#include "core/world/body.h"
#include "core/world/gate_set.h"

#include <limits>
#include <variant>

namespace muster {

/// Where in a tick a command takes effect. The commands of one stage are applied in the order given.
enum class CommandStage : std::uint8_t { Verify, Direct, Despawn, Place, Spawn, Orders, Camera };

/// A goal is used to this many steps a metre. That is as fine as a run holds it, and far shorter to send.
inline constexpr double gridSteps = Fixed::one;

/// `metres` must be within `coordinateRange`.
inline std::int64_t toGrid(double metres) {
    return static_cast<std::int64_t>(metres * gridSteps + std::copysign(0.5, metres));
}

inline double fromGrid(std::int64_t steps) {
    return static_cast<double>(steps) / gridSteps;
}

inline Point snappedToGrid(const Point& point) {
    const auto snap = [](double metres) { return fromGrid(toGrid(metres)); };
    return {{snap(point.xy.x), snap(point.xy.y)}, point.z ? std::optional(snap(*point.z)) : std::nullopt};
}

struct MoveCommand {
    static constexpr std::string_view name = "move";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    /// Only `snappedToGrid(goal)` has any effect, so every form of the command gives the same run.
    Point goal;

    static constexpr void describe(auto& field) {
        field(&MoveCommand::agents, "agents").required();
        field(&MoveCommand::goal, "goal", Unit::Metres, coordinateRange).onGrid().required();
    }
};

/// Sends each back to where it spawned.
struct ReturnCommand {
    static constexpr std::string_view name = "return";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;

    static constexpr void describe(auto& field) { field(&ReturnCommand::agents, "agents").required(); }
};

/// Each stands where it is until its next order.
struct StopCommand {
    static constexpr std::string_view name = "stop";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;

    static constexpr void describe(auto& field) { field(&StopCommand::agents, "agents").required(); }
};

/// Knocks them back. The launches of one tick add up.
struct LaunchCommand {
    static constexpr std::string_view name = "launch";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Vec3d velocity;
    AgentId instigator = noAgent;

    static constexpr void describe(auto& field) {
        field(&LaunchCommand::agents, "agents").required();
        field(&LaunchCommand::velocity, "velocity", Unit::MetresPerSecond, coordinateRange).required();
        field(&LaunchCommand::instigator, "instigator");
    }
};

/// Slows stack: each multiplies the speed by 1 - strength.
struct SlowCommand {
    static constexpr std::string_view name = "slow";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double strength = 0;
    double seconds = 0;

    static constexpr void describe(auto& field) {
        field(&SlowCommand::agents, "agents").required();
        field(&SlowCommand::strength, "strength", Unit::None, {0, 1}).required();
        field(&SlowCommand::seconds, "seconds", Unit::Seconds, {0, 1e6}).required();
    }
};

/// One tick of input for agents that a player controls. The inputs of one tick add up.
struct InputCommand {
    static constexpr std::string_view name = "input";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Vec2d input;

    static constexpr void describe(auto& field) {
        field(&InputCommand::agents, "agents").required();
        field(&InputCommand::input, "input", Unit::None, coordinateRange).required();
    }
};

/// Sets the position of agents whose control is external.
struct DriveCommand {
    static constexpr std::string_view name = "drive";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Vec3d position;
    double yawDegrees = 0;

    static constexpr void describe(auto& field) {
        constexpr double largest = std::numeric_limits<double>::max();
        field(&DriveCommand::agents, "agents").required();
        field(&DriveCommand::position, "position", Unit::Metres, coordinateRange).required();
        field(&DriveCommand::yawDegrees, "yaw", Unit::Degrees, {-largest, largest});
    }
};

/// Hands agents that move by themselves to a player, or takes them back. Either way they drop their goals.
struct PossessCommand {
    static constexpr std::string_view name = "possess";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    bool possessed = true;

    static constexpr void describe(auto& field) {
        field(&PossessCommand::agents, "agents").required();
        field(&PossessCommand::possessed, "possessed");
    }
};

/// Opens or shuts a gate. Whoever it shuts on is moved out to the nearer side. A fallen gate stays open.
struct GateCommand {
    static constexpr std::string_view name = "gate";
    static constexpr CommandStage stage = CommandStage::Direct;

    GateId gate{};
    bool open = true;
    /// It opens for this team and its allies alone.
    std::optional<TeamId> team = std::nullopt;

    static constexpr void describe(auto& field) {
        field(&GateCommand::gate, "gate").required();
        field(&GateCommand::open, "open");
        field(&GateCommand::team, "team", Unit::None, {0, 255});
    }
};

struct OrderCommand {
    static constexpr std::string_view name = "order";
    static constexpr CommandStage stage = CommandStage::Orders;

    /// It has no `when`. It is shared so that every command stays small.
    std::shared_ptr<const Order> order;

    static constexpr void describe(auto& field) { field(&OrderCommand::order, "order").required(); }
};

/// Makes one agent. Placed agents take a tick's first new ids, in the order given.
struct PlaceCommand {
    static constexpr std::string_view name = "place";
    static constexpr CommandStage stage = CommandStage::Place;

    /// Its scale is 1.
    std::shared_ptr<const Placement> placement;

    static constexpr void describe(auto& field) { field(&PlaceCommand::placement, "placement").required(); }
};

/// Takes them out of the run, which does not count as a death.
struct RemoveCommand {
    static constexpr std::string_view name = "remove";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;

    static constexpr void describe(auto& field) { field(&RemoveCommand::agents, "agents").required(); }
};

/// Spawns one more wave now.
struct SpawnCommand {
    static constexpr std::string_view name = "spawn";
    static constexpr CommandStage stage = CommandStage::Spawn;

    SpawnerId spawner{};

    static constexpr void describe(auto& field) { field(&SpawnCommand::spawner, "spawner").required(); }
};

/// Removes all that the spawner has made, and forgets those that wait for room. Later waves still come.
struct DespawnCommand {
    static constexpr std::string_view name = "despawn";
    static constexpr CommandStage stage = CommandStage::Despawn;

    SpawnerId spawner{};

    static constexpr void describe(auto& field) { field(&DespawnCommand::spawner, "spawner").required(); }
};

/// Places one of the viewers that logic levels of detail are measured from or, with none, removes it.
struct ViewerCommand {
    static constexpr std::string_view name = "viewer";
    static constexpr CommandStage stage = CommandStage::Camera;

    ViewerId id{};
    std::optional<Viewer> viewer;

    static constexpr void describe(auto& field) {
        field(&ViewerCommand::id, "id", Unit::None, {0, limits::viewers - 1});
        field(&ViewerCommand::viewer, "viewer");
    }
};

/// A server's hash after `tick`, which clients get with the commands of the next. It changes no state.
struct ChecksumCommand {
    static constexpr std::string_view name = "checksum";
    static constexpr CommandStage stage = CommandStage::Verify;

    Tick tick = 0;
    Hash hash{};

    static constexpr void describe(auto& field) {
        field(&ChecksumCommand::tick, "after", Unit::None, {0, std::numeric_limits<Tick>::max()}).required();
        field(&ChecksumCommand::hash, "hash").required();
    }
};

using Command =
    std::variant<MoveCommand, ReturnCommand, StopCommand, LaunchCommand, SlowCommand, InputCommand,
                 DriveCommand, PossessCommand, GateCommand, OrderCommand, PlaceCommand, RemoveCommand,
                 SpawnCommand, DespawnCommand, ViewerCommand, ChecksumCommand>;

} // namespace muster
