// The commands that add agents, take them out, or change what they are.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/placement.h"
#include "core/scenario/spawner.h"
#include "core/scenario/teams.h"
#include "core/sim/agent_list.h"
#include "core/sim/command_values.h"
#include "core/sim/commands/stage.h"

namespace muster {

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

/// Sizes their colliders and their mass, as multiples of their archetype's.
struct ScaleCommand {
    static constexpr std::string_view name = "scale";
    static constexpr CommandStage stage = CommandStage::Direct;

    AgentList agents;
    double scale = 1;
    Note note{};

    static constexpr void describe(auto& field) {
        field(&ScaleCommand::agents, "agents").required();
        field(&ScaleCommand::scale, "scale", Unit::None, scaleRange).required();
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
        field(&TeamCommand::team, "team", Unit::None, teamRange).required();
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

} // namespace muster
