// A game's arguments as the core's types. Each throws Refusal. Numbers that go into a command are checked
// with the command, and so are not checked here.
#pragma once

#include "core/api/boundary.h"
#include "core/api/game_run.h"

namespace muster::api {

Vec3d vectorOf(muster_vec3 v);
/// A z of MUSTER_GROUND means the lowest surface.
Point pointOf(muster_vec3 point);
Point checkedPointOf(muster_vec3 point, std::string_view name);
/// A game's yaw may wind up without end.
double wrapped(double degrees);

/// It reads no further than the limit.
std::string textOf(const char* text, std::size_t longest, std::string_view name);
std::string squadOf(const char* name);
TeamId teamOf(std::int32_t team);
ViewerId viewerOf(std::int32_t viewer);
ArchetypeId archetypeOf(const Scenario& scenario, std::int32_t archetype);
SpawnerId spawnerOf(const GameRun& run, std::int32_t spawner);
GateId gateOf(const GameRun& run, std::int32_t gate);

VariableId variableOf(const Scenario& scenario, std::int32_t variable);
void refuseReserved(const std::int32_t& reserved);

/// One that a command can act on: it lives, is in the queue, or is named by a tag, whose spawn may be on its
/// way.
AgentId living(GameRun& run, muster_agent agent);
/// A selection may be a few ticks old, so those of it that have gone are no error.
std::vector<AgentId> selectionOf(const GameRun& run, const muster_agent* agents, std::size_t count);
AgentId selectedOrNone(const GameRun& run, muster_agent agent);
inline AgentList listOf(const GameRun& run, const muster_agent* agents, std::size_t count) {
    return AgentList(selectionOf(run, agents, count));
}

/// `count` must be 1, for a value that all share, or the count of agents.
void checkValueCount(std::size_t given, std::size_t selected, std::string_view name);

template <typename Given>
auto valuesOf(const Given* values, std::size_t count, std::string_view name, const auto& convert) {
    const std::span given = arrayOf(values, count, limits::agents, name);
    std::vector<std::decay_t<decltype(convert(*values))>> items(given.size());
    std::ranges::transform(given, items.begin(), convert);
    return ValueList(std::move(items));
}

/// Null gives none.
template <typename Given>
auto optionalValuesOf(const Given* values, std::size_t count, std::string_view name, const auto& convert) {
    return valuesOf(values, values != nullptr ? count : 0, name, convert);
}

} // namespace muster::api
