#include "core/sim/placed_agents.h"

#include "core/agents/spawning.h"

namespace muster {

Placement placementAt(const AgentPose& pose) {
    return {.archetype = pose.archetype,
            .team = pose.team,
            .position = {pose.position.xy(), pose.position.z},
            .yaw = pose.yawDegrees(),
            .goal = std::nullopt,
            .scale = pose.scale};
}

std::optional<SpawnerId> spawnerOf(const Simulation& simulation, AgentId agent) {
    const auto* spawned = findState<Spawned>(simulation.fragmentsOf(agent));
    return spawned != nullptr ? std::optional(spawned->spawner) : std::nullopt;
}

} // namespace muster
