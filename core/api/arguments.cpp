#include "core/api/arguments.h"

#include <cstring>
#include <fmt/format.h>

namespace muster::api {

namespace {

static_assert(MUSTER_TAGGED(0) == firstTaggedName && MUSTER_MAX_TAG == largestTag);

bool isTagged(muster_agent agent) {
    return agent > MUSTER_TAGGED(MUSTER_NO_TAG) && agent <= MUSTER_TAGGED(MUSTER_MAX_TAG);
}

AgentId selectedBelow(AgentId next, muster_agent agent) {
    if (AgentId{agent} >= next && !isTagged(agent)) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND, fmt::format("there has never been an agent {}", agent));
    }
    return AgentId{agent};
}

} // namespace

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
    return std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360);
}

std::string textOf(const char* text, std::size_t longest, std::string_view name) {
    const std::size_t length = strnlen(&required(text, name), longest + 1);
    if (length > longest) {
        refuseArgument(name, fmt::format("is longer than the limit of {} bytes", longest));
    }
    return {text, length};
}

std::string squadOf(const char* name) {
    constexpr std::size_t longest = 256;
    return textOf(name, longest, "squad");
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

VariableId variableOf(const Scenario& scenario, std::int32_t variable) {
    return static_cast<VariableId>(oneOf(variable, scenario.variables.size(), "variable"));
}

void refuseReserved(const std::int32_t& reserved) {
    refuseNewerFields(std::as_bytes(std::span(&reserved, 1)));
}

AgentId living(GameRun& run, muster_agent agent) {
    if (isTagged(agent) || run.isAboutToAppear(AgentId{agent})) {
        return AgentId{agent};
    }
    const std::optional<AgentPose> pose = run.view().pose(AgentId{agent});
    if (!pose || pose->behavior == Behavior::Die) {
        throw Refusal(MUSTER_ERROR_NOT_FOUND,
                      fmt::format("agent {} is dead, gone or not yet spawned", agent));
    }
    return pose->id;
}

AgentId selectedOrNone(const GameRun& run, muster_agent agent) {
    return agent == MUSTER_NO_AGENT ? noAgent : selectedBelow(run.nextAgent(), agent);
}

std::vector<AgentId> selectionOf(const GameRun& run, const muster_agent* agents, std::size_t count) {
    const std::span given = arrayOf(agents, count, limits::agents, "agents");
    std::vector<AgentId> selection(given.size());
    std::ranges::transform(given, selection.begin(), [next = run.nextAgent()](muster_agent agent) {
        return selectedBelow(next, agent);
    });
    return selection;
}

void checkValueCount(std::size_t given, std::size_t selected, std::string_view name) {
    if (given != 1 && given != selected) {
        refuseArgument(name, fmt::format("is {}, and must be 1 or the count of agents", given));
    }
}

} // namespace muster::api
