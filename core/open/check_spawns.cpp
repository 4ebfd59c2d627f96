#include "core/open/check_spawns.h"

#include "core/agents/traveller.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::size_t mostSpawnWarnings = 100;

std::optional<std::string> spawnFault(const Battle& battle, const Placement& agent) {
    const World& world = *battle.world;
    const Vec2d origin = world.origin().xy();
    const Bounds bounds{origin + as<double>(world.bounds().low), origin + as<double>(world.bounds().high)};
    const Vec2d at = agent.position.xy;
    if (!bounds.contains(at)) {
        return fmt::format("({}, {}) is off the map", at.x, at.y);
    }
    const Archetype& archetype = battle.scenario.archetypeOf(agent);
    if (archetype.move.model == MoveModel::Aircraft) {
        return std::nullopt;
    }
    const Body body = bodyOf(archetype, agent.scale);
    const Vec3x feet = placePoint(world, agent.position, body);
    const std::optional<Vec3x> free = world.nearestStandingPlace(feet, body, world.initialGates());
    if (!free) {
        return "there is nowhere on the map where it fits";
    }
    // One that only leans on a wall is eased out in its first tick, and needs no warning.
    if (const Fixed away = length(free->xy() - feet.xy()); away > body.radius) {
        return fmt::format(
            "({}, {}) is in a wall, or on ground where it cannot stand; it would fit {:.1f} m away", at.x,
            at.y, as<double>(away));
    }
    return std::nullopt;
}

} // namespace

Problems checkSpawns(const Battle& battle) {
    Problems problems;
    const std::vector<Placement>& agents = battle.scenario.agents;
    for (std::size_t id = 0; id < agents.size(); ++id) {
        if (std::optional<std::string> fault = spawnFault(battle, agents[id])) {
            if (problems.size() == mostSpawnWarnings) {
                problems.push_back({{},
                                    "agents",
                                    fmt::format("checking stopped after {} warnings", mostSpawnWarnings),
                                    Severity::Warning});
                break;
            }
            problems.push_back(
                {{}, fmt::format("agents[{}].position", id), std::move(*fault), Severity::Warning});
        }
    }
    return problems;
}

} // namespace muster
