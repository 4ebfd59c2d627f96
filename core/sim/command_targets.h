// What a command names, so that a server can decide whether a player may give it.
#pragma once

#include "core/sim/command.h"

namespace muster {

struct Scenario;

struct CommandTargets {
    /// Those that it acts on.
    std::vector<AgentId> agents;
    /// An attack's target, or a launch's instigator.
    AgentId other = noAgent;
    /// Those of a target command.
    std::vector<AgentId> targets;
    std::optional<TeamId> team;
    /// The second of an alliance.
    std::optional<TeamId> otherTeam;
    std::optional<VariableId> variable;
    /// A new agent's.
    AgentTag tag = AgentTag::None;
    std::optional<std::string> squad;
    std::optional<ArchetypeId> archetype;
    std::optional<GateId> gate;
    std::optional<SpawnerId> spawner;
    std::optional<ViewerId> viewer;
    std::optional<LinkId> link;
};

/// It goes by the types of the command's fields. The command must have passed `checkCommand`.
CommandTargets targetsOf(const Command& command, const Scenario& scenario);

} // namespace muster
