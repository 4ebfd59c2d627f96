#include "core/export/engine_battle.h"

#include "core/agents/traveller.h"
#include "core/sim/simulation.h"

namespace muster {
namespace {

/// To 0.1 mm or 0.0001 degrees, which hides the steps of fixed point.
double toFourDecimals(double value) {
    return std::round(value * 1e4) / 1e4;
}

Point toFourDecimals(Vec3d point) {
    return {{toFourDecimals(point.x), toFourDecimals(point.y)}, toFourDecimals(point.z)};
}

Obstacle obstacleOf(const Solid& solid, const World& world) {
    Obstacle obstacle{{},
                      toFourDecimals(as<double>(solid.top - solid.bottom)),
                      toFourDecimals(as<double>(solid.bottom) + world.origin().z)};
    for (const Vec2x corner : solid.outline) {
        obstacle.polygon.push_back(toFourDecimals(world.origin() + withHeight(as<double>(corner), 0)).xy);
    }
    return obstacle;
}

void takeSolids(MapSpec& map, const World& world) {
    map.obstacles.clear();
    for (const Solid& solid : world.data().solids) {
        Obstacle obstacle = obstacleOf(solid, world);
        if (solid.gate == GateId::None) {
            map.obstacles.push_back(std::move(obstacle));
        } else if (indexOf(solid.gate) < map.gates.size()) {
            map.gates[indexOf(solid.gate)].base = obstacle.base;
            map.gates[indexOf(solid.gate)].height = obstacle.height;
        }
    }
}

std::vector<Placement> firstWaves(const Battle& battle) {
    std::vector<AgentPose> poses;
    if (!battle.scenario.spawners.empty()) {
        Simulation::create(std::make_shared<Battle>(battle))->readPoses(poses);
    }
    std::vector<Placement> placements;
    for (const AgentPose& pose : poses) {
        if (indexOf(pose.id) >= battle.scenario.agents.size()) {
            placements.push_back({pose.archetype, pose.team, toFourDecimals(pose.position),
                                  toFourDecimals(pose.yawDegrees()),
                                  pose.goal ? std::optional(toFourDecimals(*pose.goal)) : std::nullopt});
        }
    }
    return placements;
}

} // namespace

EngineBattle::EngineBattle(const Battle& battle) : scenario(battle.scenario), world(battle.world) {
    const Vec2d centre = world->origin().xy();
    scenario.map.bounds = {centre + as<double>(world->bounds().low),
                           centre + as<double>(world->bounds().high)};
    scenario.map.areaKinds = scenario.map.allAreaKinds();
    takeSolids(scenario.map, *world);
    spawned.agents = firstWaves(battle);
}

Vec3d EngineBattle::onGround(const Point& point) const {
    return withHeight(point.xy,
                      toFourDecimals(as<double>(placePoint(*world, point, {}).z) + world->origin().z));
}

std::vector<std::string> EngineBattle::omitted() const {
    std::vector<std::string> lines{
        "the simulation: these are its settings, and only a pack moves and fights as the editor shows",
        "the navmesh: export it with the detour target"};
    if (scenario.map.terrain) {
        lines.emplace_back("map.terrain: import the heightmap itself; positions already have its heights");
    }
    if (!scenario.map.meshes.empty()) {
        lines.emplace_back(
            "map.meshes: import the level's files themselves; positions already have their heights");
    }
    if (std::ranges::any_of(scenario.spawners,
                            [](const Spawner& spawner) { return spawner.waves != 1 || spawner.start > 0; })) {
        lines.emplace_back("where the agents of later waves stand: spawners give only their patterns");
    }
    return lines;
}

} // namespace muster
