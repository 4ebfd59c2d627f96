// Everything that a designer authors, as plain data in world coordinates.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/archetype.h"
#include "core/scenario/expectation.h"
#include "core/scenario/map_spec.h"
#include "core/scenario/numbering.h"
#include "core/scenario/orders.h"
#include "core/scenario/placement.h"
#include "core/scenario/spawner.h"
#include "core/scenario/teams.h"

namespace muster {

enum class MathMode : std::uint8_t { Float, Fixed };

constexpr std::string_view enumName(MathMode math) {
    switch (math) {
    case MathMode::Float:
        return "float";
    case MathMode::Fixed:
        return "fixed";
    }
    return {};
}

struct SimSettings {
    /// Seeds are below this, so that a JSON number holds any of them exactly.
    static constexpr std::uint64_t seedCount = std::uint64_t{1} << 53U;

    int tickRate = 30;
    MathMode math = MathMode::Float;
    std::uint64_t seed = 1;
    double gravity = 20;
    double killDepth = 50;

    bool operator==(const SimSettings&) const = default;

    static void describe(auto& field) {
        field(&SimSettings::tickRate, "tickRate", Unit::Hertz, {10, 120},
              "Ticks in a simulated second. Below 30, each is computed in several steps.");
        field(&SimSettings::math, "math",
              "Float is faster. Fixed point gives the same run on every compiler and CPU.");
        // Past 2^53 - 1, most JSON tools round a whole number.
        field(&SimSettings::seed, "seed", Unit::None, {0, static_cast<double>(seedCount - 1)},
              "Picks the run's random numbers.");
        field(&SimSettings::gravity, "gravity", Unit::MetresPerSecondSquared, {1, 200},
              "Pulls down whatever falls.");
        field(&SimSettings::killDepth, "killDepth", Unit::Metres, {0, 1000},
              "An agent that falls this far below the map's lowest ground is removed.");
    }
};

struct Scenario {
    SimSettings sim;
    MapSpec map;
    /// Indexed by ArchetypeId. These and the map's gates are in order of name once read or edited.
    std::vector<Archetype> archetypes;
    /// Indexed by SpawnerId.
    std::vector<Spawner> spawners;
    std::optional<LogicLod> logicLod;
    /// Indexed by AgentId.
    std::vector<Placement> agents;
    std::vector<AgentSet> agentSets{};
    std::vector<TeamSpec> teams;
    std::vector<AllianceSpec> alliances;
    /// Indexed by VariableId.
    std::vector<VariableSpec> variables;
    std::vector<Order> orders;
    std::vector<Victory> victory;
    std::vector<Expectation> expect;
    /// For text editors. Muster only keeps it.
    std::optional<std::string> schemaLink;
    /// The order in which the file lists the archetypes and the gates.
    FileNumbers numbers;

    const Archetype& archetypeOf(const Placement& agent) const {
        return archetypes[indexOf(agent.archetype)];
    }

    bool operator==(const Scenario&) const = default;

    static void describe(auto& field) {
        field(&Scenario::schemaLink, "$schema", "Where a text editor finds the JSON Schema.");
        field(&Scenario::sim, "sim", "How the run is stepped.");
        field(&Scenario::map, "map", "The ground and what stands on it.").required();
        field(&Scenario::archetypes, "archetypes", "The unit types, by name.")
            .keyedByName()
            .count(0, limits::archetypes);
        field(&Scenario::spawners, "spawners",
              "They make agents in waves, whose ids follow those of `agents`.")
            .count(0, limits::spawners);
        field(&Scenario::logicLod, "logicLod",
              "Lets agents far from every viewer think less often. Left out: all think in every tick.");
        field(&Scenario::agents, "agents", "The agents. Their ids count from 0 in this order.")
            .count(0, limits::agents);
        field(&Scenario::agentSets, "agentSets", "How the editor lists and shows some of the agents.")
            .cosmetic();
        field(&Scenario::teams, "teams", "Names and colours. A team need not be listed to be used.")
            .count(0, 256);
        field(&Scenario::alliances, "alliances",
              "Lists of teams that do not fight one another, such as `[[0, 2]]`.")
            .bareItems()
            .count(0, 256);
        field(&Scenario::variables, "variables",
              "Numbers that a game keeps on each agent, such as mana or owner. Muster only stores and shows "
              "them.")
            .count(0, limits::variables);
        field(&Scenario::orders, "orders", "Each is given when its trigger fires.");
        field(&Scenario::victory, "victory", "The first of these to fire ends the battle.");
        field(&Scenario::expect, "expect", "What `muster check` holds a run to.");
    }
};

} // namespace muster
