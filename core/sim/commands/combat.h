// The commands that give orders, wound, heal and modify.
#pragma once

#include "core/agents/modifiers.h"
#include "core/base/limits.h"
#include "core/scenario/behavior_fields.h"
#include "core/scenario/move_fields.h"
#include "core/scenario/orders.h"
#include "core/sim/agent_list.h"
#include "core/sim/command_values.h"
#include "core/sim/commands/stage.h"

namespace muster {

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
        field(&BlastCommand::spares, "spares", Unit::None, teamRange);
        field(&BlastCommand::note, "note");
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
    static constexpr Interval factorRange{0, Modifiers::largestFactor.toDouble()};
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
        field(&ModifyCommand::speed, "speed", Unit::None, factorRange);
        field(&ModifyCommand::damage, "damage", Unit::None, factorRange);
        field(&ModifyCommand::armor, "armor", Unit::HitPoints, {-1e9, 1e9});
        field(&ModifyCommand::note, "note");
    }
};

} // namespace muster
