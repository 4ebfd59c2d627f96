#include "core/api/arguments.h"

#include <cstring>
#include <fmt/format.h>

namespace muster::api {

Vec3d vectorOf(muster_vec3 v) {
    return {v.x, v.y, v.z};
}

Point pointOf(muster_vec3 point) {
    return {{point.x, point.y}, point.z == MUSTER_GROUND ? std::nullopt : std::optional(point.z)};
}

Point checkedPointOf(muster_vec3 point, std::string_view name) {
    positionOf({point.x, point.y, point.z == MUSTER_GROUND ? 0 : point.z}, name);
    return pointOf(point);
}

double wrapped(double degrees) {
    return std::remainder(degrees, 360);
}

std::string squadOf(const char* name) {
    constexpr std::size_t longest = 256;
    std::string squad(name, strnlen(name, longest + 1));
    if (squad.size() > longest) {
        refuseArgument("squad", fmt::format("is longer than the limit of {} bytes", longest));
    }
    return squad;
}

TeamId teamOf(std::int32_t team) {
    return static_cast<TeamId>(within(team, 0, UINT8_MAX, "team"));
}

ViewerId viewerOf(std::int32_t viewer) {
    return static_cast<ViewerId>(within(viewer, 0, limits::viewers - 1, "viewer"));
}

ArchetypeId archetypeOf(const Scenario& scenario, std::int32_t archetype) {
    return scenario.numbers.archetypes.idOf(oneOf(archetype, scenario.archetypes.size(), "archetype"));
}

SpawnerId spawnerOf(const GameRun& run, std::int32_t spawner) {
    return static_cast<SpawnerId>(oneOf(spawner, run.battle().scenario.spawners.size(), "spawner"));
}

GateId gateOf(const GameRun& run, std::int32_t gate) {
    return run.numbers().gates.idOf(oneOf(gate, run.battle().scenario.map.gates.size(), "gate"));
}

AgentId living(GameRun& run, muster_agent agent) {
    const std::optional<AgentPose> pose = run.view().pose(AgentId{agent});
    if (!pose || pose->behavior == Behavior::Die) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND,
                      fmt::format("agent {} is dead, gone or not yet spawned", agent));
    }
    return pose->id;
}

std::vector<AgentId> selectionOf(const GameRun& run, const muster_agent* agents, std::size_t count) {
    std::vector<AgentId> selection;
    const AgentId next = run.nextAgent();
    for (const muster_agent agent : arrayOf(agents, count, limits::agents, "agents")) {
        if (AgentId{agent} >= next) {
            throw Refusal(MUSTER_ERROR_NOT_FOUND, fmt::format("there has never been an agent {}", agent));
        }
        selection.push_back(AgentId{agent});
    }
    return selection;
}

} // namespace muster::api
