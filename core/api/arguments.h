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

std::string squadOf(const char* name);
TeamId teamOf(std::int32_t team);
ViewerId viewerOf(std::int32_t viewer);
ArchetypeId archetypeOf(const Scenario& scenario, std::int32_t archetype);
SpawnerId spawnerOf(const GameRun& run, std::int32_t spawner);
GateId gateOf(const GameRun& run, std::int32_t gate);

AgentId living(GameRun& run, muster_agent agent);
/// A selection may be a few ticks old, so those of it that have gone are no error.
std::vector<AgentId> selectionOf(const GameRun& run, const muster_agent* agents, std::size_t count);

} // namespace muster::api
