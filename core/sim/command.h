// Commands, which are a run's only input. Points are in world coordinates.
//
// Each has a `name` for the JSON form, the `stage` of a tick that applies it, and a `describe` that lists its
// fields as a scenario's structs do. The check, the JSON form and the binary form all follow from those.
//
// Recordings store a command by its place in `Command`, and a field by its place in `describe`. So add both
// at the end, and give a new field a default that keeps the old meaning.
#pragma once

#include "core/math/hash.h"
#include "core/scenario/behavior_fields.h"
#include "core/scenario/lod_fields.h"
#include "core/scenario/move_fields.h"
#include "core/scenario/orders.h"
#include "core/scenario/placement.h"
#include "core/scenario/spawner.h"
#include "core/scenario/teams.h"
#include "core/sim/agent_list.h"
#include "core/sim/command_values.h"
#include "core/world/body.h"
#include "core/world/gate_set.h"
#include "core/world/link.h"

#include <limits>
#include <variant>

namespace muster {

/// Where in a tick a command takes effect. The commands of one stage are applied in the order given.
enum class CommandStage : std::uint8_t {
    Verify,
    Tune,
    Place,
    Direct,
    Despawn,
    Spawn,
    Strike,
    Orders,
    Camera
};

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

/// Slows stack: each multiplies the speed by 1 - strength.
struct SlowCommand {
    static constexpr std::string_view name = "slow";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double strength = 0;
    double seconds = 0;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&SlowCommand::agents, "agents").required();
        field(&SlowCommand::strength, "strength", Unit::None, {0, 1}).required();
        field(&SlowCommand::seconds, "seconds", Unit::Seconds, {0, 1e6}).required();
        field(&SlowCommand::note, "note");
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
    Note note{};

    static constexpr void describe(auto& field) {
        field(&PossessCommand::agents, "agents").required();
        field(&PossessCommand::possessed, "possessed");
        field(&PossessCommand::note, "note");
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
    Note note{};

    static constexpr void describe(auto& field) {
        field(&GateCommand::gate, "gate").required();
        field(&GateCommand::open, "open");
        field(&GateCommand::team, "team", Unit::None, {0, 255});
        field(&GateCommand::note, "note");
    }
};

struct OrderCommand {
    static constexpr std::string_view name = "order";
    static constexpr CommandStage stage = CommandStage::Orders;

    /// It has no `when`. It is shared so that every command stays small.
    std::shared_ptr<const Order> order;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&OrderCommand::order, "order").required();
        field(&OrderCommand::note, "note");
    }
};

/// Makes one agent. Placed agents take a tick's first new ids, in the order given, and the tick's other
/// commands can name them.
struct PlaceCommand {
    static constexpr std::string_view name = "place";
    static constexpr CommandStage stage = CommandStage::Place;

    std::shared_ptr<const Placement> placement;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&PlaceCommand::placement, "placement").required();
        field(&PlaceCommand::note, "note");
    }
};

/// Takes them out of the run, which does not count as a death.
struct RemoveCommand {
    static constexpr std::string_view name = "remove";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&RemoveCommand::agents, "agents").required();
        field(&RemoveCommand::note, "note");
    }
};

/// Spawns one more wave now.
struct SpawnCommand {
    static constexpr std::string_view name = "spawn";
    static constexpr CommandStage stage = CommandStage::Spawn;

    SpawnerId spawner{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&SpawnCommand::spawner, "spawner").required();
        field(&SpawnCommand::note, "note");
    }
};

/// Removes all that the spawner has made, and forgets those that wait for room. Later waves still come.
struct DespawnCommand {
    static constexpr std::string_view name = "despawn";
    static constexpr CommandStage stage = CommandStage::Despawn;

    SpawnerId spawner{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&DespawnCommand::spawner, "spawner").required();
        field(&DespawnCommand::note, "note");
    }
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

/// Takes exactly that many hit points from each, whatever its armour.
struct DamageCommand {
    static constexpr std::string_view name = "damage";
    static constexpr CommandStage stage = CommandStage::Strike;

    AgentList agents;
    double amount = 0;
    /// It gets the credit, and the victims may turn on it.
    AgentId instigator = noAgent;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&DamageCommand::agents, "agents").required();
        field(&DamageCommand::amount, "amount", Unit::HitPoints, {0, 1e9}).required();
        field(&DamageCommand::instigator, "instigator");
        field(&DamageCommand::note, "note");
    }
};

/// Never past the maximum, and never the dead.
struct HealCommand {
    static constexpr std::string_view name = "heal";
    static constexpr CommandStage stage = CommandStage::Strike;

    AgentList agents;
    double amount = 0;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&HealCommand::agents, "agents").required();
        field(&HealCommand::amount, "amount", Unit::HitPoints, {0, 1e9}).required();
        field(&HealCommand::note, "note");
    }
};

/// An area blow. It hits every body and structure in the radius that nothing solid shields, and armour
/// counts.
struct BlastCommand {
    static constexpr std::string_view name = "blast";
    static constexpr CommandStage stage = CommandStage::Strike;

    /// On the ground, or above it at its z.
    Point position;
    double radius = 1;
    double damage = 0;
    /// The share of the damage and the knockback that is lost at the edge.
    double falloff = 0;
    double knockback = 0;
    AgentId instigator = noAgent;
    /// This team and its allies are not hit.
    std::optional<TeamId> spares = std::nullopt;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&BlastCommand::position, "position", Unit::Metres, coordinateRange).required();
        field(&BlastCommand::radius, "radius", Unit::Metres, {0.1, 100}).required();
        field(&BlastCommand::damage, "damage", Unit::HitPoints, {0, 1e9}).required();
        field(&BlastCommand::falloff, "falloff", Unit::None, {0, 1});
        field(&BlastCommand::knockback, "knockback", Unit::MetresPerSecond, {0, speedLimit});
        field(&BlastCommand::instigator, "instigator");
        field(&BlastCommand::spares, "spares", Unit::None, {0, 255});
        field(&BlastCommand::note, "note");
    }
};

/// They neither move nor strike, and keep their orders.
struct StunCommand {
    static constexpr std::string_view name = "stun";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double seconds = 0;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&StunCommand::agents, "agents").required();
        field(&StunCommand::seconds, "seconds", Unit::Seconds, {0, 1e6}).required();
        field(&StunCommand::note, "note");
    }
};

/// Modifiers stack: factors multiply, and armour adds up.
struct ModifyCommand {
    static constexpr std::string_view name = "modify";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double seconds = 0;
    double speed = 1;
    double damage = 1;
    double armor = 0;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&ModifyCommand::agents, "agents").required();
        field(&ModifyCommand::seconds, "seconds", Unit::Seconds, {0, 1e6}).required();
        field(&ModifyCommand::speed, "speed", Unit::None, {0, 100});
        field(&ModifyCommand::damage, "damage", Unit::None, {0, 100});
        field(&ModifyCommand::armor, "armor", Unit::HitPoints, {-1e9, 1e9});
        field(&ModifyCommand::note, "note");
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

/// Sizes their colliders and their mass, as multiples of their archetype's.
struct ScaleCommand {
    static constexpr std::string_view name = "scale";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double scale = 1;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&ScaleCommand::agents, "agents").required();
        field(&ScaleCommand::scale, "scale", Unit::None, {0.25, 4}).required();
        field(&ScaleCommand::note, "note");
    }
};

/// They change sides, which counts as a loss to their old team.
struct TeamCommand {
    static constexpr std::string_view name = "team";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    TeamId team{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&TeamCommand::agents, "agents").required();
        field(&TeamCommand::team, "team", Unit::None, {0, 255}).required();
        field(&TeamCommand::note, "note");
    }
};

/// They keep their ids, orders, scale and share of health.
struct BecomeCommand {
    static constexpr std::string_view name = "become";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    ArchetypeId archetype{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&BecomeCommand::agents, "agents").required();
        field(&BecomeCommand::archetype, "archetype").required();
        field(&BecomeCommand::note, "note");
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

/// Changes a field of an archetype, and of those that inherit it, from now on.
struct FieldCommand {
    static constexpr std::string_view name = "field";
    static constexpr CommandStage stage = CommandStage::Tune;

    ArchetypeId archetype{};
    /// Such as "move.speed".
    std::string path;
    JsonText value;
    /// For this team's agents alone.
    std::optional<TeamId> team = std::nullopt;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&FieldCommand::archetype, "archetype").required();
        field(&FieldCommand::path, "path").required();
        field(&FieldCommand::value, "value").required();
        field(&FieldCommand::team, "team", Unit::None, {0, 255});
        field(&FieldCommand::note, "note");
    }
};

/// Makes or ends an alliance between two teams.
struct AllianceCommand {
    static constexpr std::string_view name = "alliance";
    static constexpr CommandStage stage = CommandStage::Direct;

    TeamId team{};
    TeamId other{};
    bool allied = true;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&AllianceCommand::team, "team", Unit::None, {0, 255}).required();
        field(&AllianceCommand::other, "other", Unit::None, {0, 255}).required();
        field(&AllianceCommand::allied, "allied");
        field(&AllianceCommand::note, "note");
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

/// Each fights its target until that dies, and then goes on with its task. `noAgent` ends the fight.
struct TargetCommand {
    static constexpr std::string_view name = "target";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    ValueList<AgentId> targets;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&TargetCommand::agents, "agents").required();
        field(&TargetCommand::targets, "targets").count(0, limits::agents).required();
        field(&TargetCommand::note, "note");
    }
};

/// Sets one of the scenario's variables, or adds to it.
struct SetCommand {
    static constexpr std::string_view name = "set";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    VariableId variable{};
    ValueList<double> values;
    bool adds = false;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&SetCommand::agents, "agents").required();
        field(&SetCommand::variable, "variable").required();
        field(&SetCommand::values, "values", Unit::None, variableRange).count(0, limits::agents).required();
        field(&SetCommand::adds, "adds");
        field(&SetCommand::note, "note");
    }
};

struct StanceCommand {
    static constexpr std::string_view name = "stance";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    CombatStance stance{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&StanceCommand::agents, "agents").required();
        field(&StanceCommand::stance, "stance").required();
        field(&StanceCommand::note, "note");
    }
};

/// Puts a link on the map under that number, in place of any that has it. A scenario's own count from 0.
struct AddLinkCommand {
    static constexpr std::string_view name = "addLink";
    static constexpr CommandStage stage = CommandStage::Direct;

    LinkId id{};
    std::shared_ptr<const LinkSpec> link;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&AddLinkCommand::id, "id", Unit::None, {0, limits::links - 1}).required();
        field(&AddLinkCommand::link, "link").required();
        field(&AddLinkCommand::note, "note");
    }
};

/// Those on a ladder's rungs fall. It does nothing if there is no such link.
struct RemoveLinkCommand {
    static constexpr std::string_view name = "removeLink";
    static constexpr CommandStage stage = CommandStage::Direct;

    LinkId id{};
    Note note{};

    static constexpr void describe(auto& field) {
        field(&RemoveLinkCommand::id, "id", Unit::None, {0, limits::links - 1}).required();
        field(&RemoveLinkCommand::note, "note");
    }
};

using Command =
    std::variant<MoveCommand, ReturnCommand, StopCommand, LaunchCommand, SlowCommand, InputCommand,
                 DriveCommand, PossessCommand, GateCommand, OrderCommand, PlaceCommand, RemoveCommand,
                 SpawnCommand, DespawnCommand, ViewerCommand, ChecksumCommand, DamageCommand, HealCommand,
                 BlastCommand, StunCommand, ModifyCommand, TeleportCommand, ScaleCommand, TeamCommand,
                 BecomeCommand, PuppetCommand, FieldCommand, AllianceCommand, SteerCommand, TargetCommand,
                 SetCommand, StanceCommand, AddLinkCommand, RemoveLinkCommand>;

} // namespace muster
