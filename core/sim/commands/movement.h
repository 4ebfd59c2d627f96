// The commands that move agents, or say who controls them.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/move_fields.h"
#include "core/sim/agent_list.h"
#include "core/sim/command_values.h"
#include "core/sim/commands/goal_grid.h"
#include "core/sim/commands/stage.h"

#include <limits>

namespace muster {

struct MoveCommand {
    static constexpr std::string_view name = "move";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    /// Only `snappedToGrid(goal)` has any effect, so every form of the command gives the same run.
    Point goal;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&MoveCommand::agents, "agents").required();
        field(&MoveCommand::goal, "goal", Unit::Metres, coordinateRange).onGrid().required();
        field(&MoveCommand::note, "note");
    }
};

/// Sends each back to where it spawned.
struct ReturnCommand {
    static constexpr std::string_view name = "return";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&ReturnCommand::agents, "agents").required();
        field(&ReturnCommand::note, "note");
    }
};

/// Each stands where it is until its next order.
struct StopCommand {
    static constexpr std::string_view name = "stop";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&StopCommand::agents, "agents").required();
        field(&StopCommand::note, "note");
    }
};

/// A game's own AI gives them an intent, which lasts until their next command: either velocities or goals.
struct SteerCommand {
    static constexpr std::string_view name = "steer";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    ValueList<Vec2d> velocities{};
    ValueList<Point> goals{};
    /// For goals. Without them, each goes at its archetype's speed.
    ValueList<double> speeds{};
    /// Without them, each faces the way that it goes.
    ValueList<double> yaws{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&SteerCommand::agents, "agents").required();
        field(&SteerCommand::velocities, "velocities", Unit::MetresPerSecond, {-speedLimit, speedLimit})
            .count(0, limits::agents);
        field(&SteerCommand::goals, "goals", Unit::Metres, coordinateRange).count(0, limits::agents);
        field(&SteerCommand::speeds, "speeds", Unit::MetresPerSecond, {0, speedLimit})
            .count(0, limits::agents);
        field(&SteerCommand::yaws, "yaws", Unit::Degrees, {-3600, 3600}).count(0, limits::agents);
        field(&SteerCommand::note, "note");
    }
};

/// Knocks them back. The launches of one tick add up.
struct LaunchCommand {
    static constexpr std::string_view name = "launch";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Vec3d velocity;
    AgentId instigator = noAgent;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&LaunchCommand::agents, "agents").required();
        field(&LaunchCommand::velocity, "velocity", Unit::MetresPerSecond, coordinateRange).required();
        field(&LaunchCommand::instigator, "instigator");
        field(&LaunchCommand::note, "note");
    }
};

/// Puts each at the nearest place where it fits. It keeps its orders.
struct TeleportCommand {
    static constexpr std::string_view name = "teleport";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    ValueList<Point> positions;
    ValueList<double> yaws{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&TeleportCommand::agents, "agents").required();
        field(&TeleportCommand::positions, "positions", Unit::Metres, coordinateRange)
            .count(0, limits::agents)
            .required();
        field(&TeleportCommand::yaws, "yaws", Unit::Degrees, {-3600, 3600}).count(0, limits::agents);
        field(&TeleportCommand::note, "note");
    }
};

/// Hands agents that move by themselves to a player, or takes them back. Either way they drop their goals.
struct PossessCommand {
    static constexpr std::string_view name = "possess";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    bool possessed = true;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&PossessCommand::agents, "agents").required();
        field(&PossessCommand::possessed, "possessed");
        field(&PossessCommand::note, "note");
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

/// Hands them to the game's own physics, which then drives them, or takes them back. They keep their orders.
struct PuppetCommand {
    static constexpr std::string_view name = "puppet";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    bool puppet = true;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&PuppetCommand::agents, "agents").required();
        field(&PuppetCommand::puppet, "puppet");
        field(&PuppetCommand::note, "note");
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

} // namespace muster
