#include "core/export/engine_battle.h"

#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/spawning.h"
#include "core/bake/mesh_file.h"
#include "core/ecs/registry.h"
#include "core/math/decimals.h"
#include "core/sim/map_bounds.h"
#include "core/sim/placed_agents.h"
#include "core/sim/simulation.h"
#include "core/world/surfaces.h"

namespace muster {
namespace {

/// To 0.1 mm, which hides the steps of fixed point.
Point roundedPoint(Vec3d point) {
    return {{toFourDecimals(point.x), toFourDecimals(point.y)}, toFourDecimals(point.z)};
}

Obstacle obstacleOf(const Solid& solid, const World& world) {
    Obstacle obstacle{{},
                      toFourDecimals(as<double>(solid.top - solid.bottom)),
                      toFourDecimals(as<double>(solid.bottom) + world.origin().z)};
    for (const Vec2x corner : solid.outline) {
        obstacle.polygon.push_back(roundedPoint(world.origin() + withHeight(as<double>(corner), 0)).xy);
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

/// Names each file from the deepest folder that holds them all, so that no machine's paths are exported.
void placeMeshes(std::vector<MeshSource>& meshes, double modelTurn) {
    if (meshes.empty()) {
        return;
    }
    std::filesystem::path folder = meshes.front().file.path.parent_path();
    for (const MeshSource& mesh : meshes) {
        while (folder.has_relative_path() &&
               std::ranges::mismatch(folder, mesh.file.path).in1 != folder.end()) {
            folder = folder.parent_path();
        }
    }
    for (MeshSource& mesh : meshes) {
        mesh.file.path = mesh.file.path.lexically_proximate(folder);
        mesh.rotation = std::remainder(mesh.rotation + modelTurn, 360);
        // Only an FBX names its own unit and axis, and an engine's importer reads those too.
        if (extensionOf(mesh.file.path) != ".fbx") {
            mesh.up = mesh.up.value_or(UpAxis::Y);
            mesh.scale = mesh.scale.value_or(1);
        }
    }
}

/// An agent that was put in a wall, or where it cannot stand, starts beside it.
void moveToStarts(Scenario& scenario, const World& world) {
    for (Placement& agent : scenario.agents) {
        const Body body = bodyOf(scenario.archetypeOf(agent), agent.scale);
        const auto inScenario = [&](Vec3x local) { return roundedPoint(world.origin() + as<double>(local)); };
        agent.position = inScenario(placeSpawn(world, scenario.archetypeOf(agent), agent, scenario.sim.math));
        if (agent.goal) {
            agent.goal->z = inScenario(placePoint(world, *agent.goal, body)).z;
        }
    }
}

std::vector<Placement> firstWaves(const Battle& battle) {
    const Scenario& scenario = battle.scenario;
    if (scenario.spawners.empty()) {
        return {};
    }
    const std::unique_ptr simulation = Simulation::create(std::make_shared<Battle>(battle));
    std::vector<AgentPose> poses;
    simulation->readPoses(poses);
    std::vector<Placement> placements;
    for (const AgentPose& pose : poses) {
        if (const std::optional<SpawnerId> spawner = spawnerOf(*simulation, pose.id)) {
            Placement& agent = placements.emplace_back(placementAt(pose));
            agent.position = roundedPoint(pose.position);
            agent.yaw = toFourDecimals(pose.yawDegrees());
            agent.goal = pose.goal ? std::optional(roundedPoint(*pose.goal)) : std::nullopt;
            agent.squad = scenario.spawners[indexOf(*spawner)].squad;
        }
    }
    return placements;
}

/// A cell of the terrain has the terrain's height at its centre. That of a box or a mesh on it does not.
bool standsOnTerrain(const World& world, Vec3x feet) {
    constexpr float sameHeight = 0.001F;
    const Heightmap& terrain = world.data().scenery->terrain;
    const CellId cell = world.surfaces().nearestCell(feet);
    if (terrain.empty() || cell == CellId::None) {
        return false;
    }
    const Vec3<float> centre = as<float>(world.surfaces().centreOf(cell));
    return std::abs(centre.z - terrain.heightAt(centre.xy())) < sameHeight;
}

std::vector<std::string> omittedFromEngines(const Scenario& scenario) {
    std::vector<std::string> lines{
        "the simulation: these are its settings, and only a pack moves and fights as the editor shows",
        "map.navMesh, map.cellSize: they shape the navmesh, which the detour target exports"};
    if (!scenario.map.meshes.empty()) {
        lines.emplace_back(
            "the files of imported meshes: only their places and their baked triangles are here");
    }
    if (!scenario.spawners.empty()) {
        lines.emplace_back("where agents that spawn after tick 0 stand: spawners give only their patterns");
    }
    if (!scenario.expect.empty()) {
        lines.emplace_back("expect: only muster check reads it");
    }
    const auto hasInfo = [](const auto& objects) {
        return std::ranges::any_of(objects, [](const auto& object) { return object.editor != EditorInfo{}; });
    };
    if (const MapSpec& map = scenario.map; !scenario.agentSets.empty() || !map.obstacles.empty() ||
                                           hasInfo(map.sculpting) || hasInfo(map.painting)) {
        lines.emplace_back("agentSets, map.obstacles.editor, map.sculpting.editor, map.painting.editor: only "
                           "the editor reads them");
    }
    if (scenario.schemaLink) {
        lines.emplace_back("$schema: only text editors read it");
    }
    return lines;
}

} // namespace

EngineBattle::EngineBattle(const Battle& battle, const MapFormat& format)
    : scenario(battle.scenario), world(battle.world), map(battle, format) {
    scenario.map.bounds = mapBoundsOf(*world);
    scenario.map.areas = scenario.map.allAreas();
    scenario.map.areaKinds = scenario.map.allAreaKinds();
    takeSolids(scenario.map, *world);
    placeMeshes(scenario.map.meshes, format.modelTurn);
    moveToStarts(scenario, *world);
    spawned.agents = firstWaves(battle);
}

Vec3d EngineBattle::onGround(const Point& point) const {
    const Vec3x feet = placePoint(*world, point, {});
    auto height = as<double>(feet.z);
    if (const std::optional<Ground> kerb = world->ground(feet, {}); kerb && kerb->height > feet.z) {
        height = as<double>(kerb->height);
    } else if (map.ground && standsOnTerrain(*world, feet)) {
        // A run stands on cells, whose planes only approximate rough terrain.
        height = map.ground->grid.heightAt(as<float>(feet.xy()));
    }
    return withHeight(point.xy, toFourDecimals(height + world->origin().z));
}

Export EngineBattle::exportWith(std::vector<ExportFile> files) const {
    std::ranges::copy(map.files, std::back_inserter(files));
    return {std::move(files), omittedFromEngines(scenario), map.warnings};
}

} // namespace muster
