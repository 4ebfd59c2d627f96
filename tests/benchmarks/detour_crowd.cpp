#include "tests/benchmarks/detour_crowd.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace muster::bench {
namespace {

void require(bool succeeded, const std::string& what) {
    if (!succeeded) {
        throw std::runtime_error("DetourCrowd could not " + what);
    }
}

/// Detour's Y is up.
std::array<float, 3> toDetour(Vec2d point) {
    return {static_cast<float>(point.x), 0, static_cast<float>(point.y)};
}

/// One square polygon is the cheapest mesh there is: every path is found at once, and has no corners.
void buildSquare(dtNavMesh& mesh, const Bounds& bounds) {
    constexpr unsigned short wall = 0xffff;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, wall, wall, wall, wall};
    const unsigned short walkable = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = params.nvp = 4;
    params.polys = polygon.data();
    params.polyFlags = &walkable;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.cs = static_cast<float>(std::max(bounds.size().x, bounds.size().y));
    params.ch = params.walkableHeight = params.walkableClimb = 1;
    std::ranges::copy(toDetour(bounds.min), params.bmin);
    std::ranges::copy(toDetour(bounds.min + Vec2d{params.cs, params.cs}), params.bmax);

    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
            "build its mesh");
}

/// The "low" preset of Recast's demo: 11 sampled velocities, where "high" has 66.
void useLowestQuality(dtCrowd& crowd) {
    dtObstacleAvoidanceParams params = *crowd.getObstacleAvoidanceParams(0);
    params.velBias = 0.5F;
    params.adaptiveDivs = 5;
    params.adaptiveRings = 2;
    params.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &params);
}

} // namespace

DetourCrowd::DetourCrowd(const Scenario& scenario)
    : timeStep_(1 / static_cast<float>(scenario.sim.tickRate)),
      mesh_(dtAllocNavMesh(), dtFreeNavMesh),
      crowd_(dtAllocCrowd(), dtFreeCrowd) {
    buildSquare(*mesh_, scenario.map.bounds.value());
    double widest = 0;
    for (const Archetype& archetype : scenario.archetypes) {
        widest = std::max(widest, archetype.collider.radius);
    }
    require(crowd_->init(static_cast<int>(scenario.agents.size()), static_cast<float>(widest), mesh_.get()),
            "start");
    useLowestQuality(*crowd_);
    for (const Placement& agent : scenario.agents) {
        addAgent(agent, scenario.archetypeOf(agent));
    }
}

void DetourCrowd::step() {
    crowd_->update(timeStep_, nullptr);
}

std::vector<Vec2d> DetourCrowd::positions() const {
    std::vector<Vec2d> positions;
    for (int index = 0; index < crowd_->getAgentCount(); ++index) {
        const float* position = crowd_->getAgent(index)->npos;
        positions.push_back({position[0], position[2]});
    }
    return positions;
}

void DetourCrowd::addAgent(const Placement& agent, const Archetype& archetype) {
    dtCrowdAgentParams params{};
    params.radius = static_cast<float>(archetype.collider.radius);
    params.height = static_cast<float>(archetype.collider.height);
    params.maxAcceleration = static_cast<float>(archetype.move.acceleration);
    params.maxSpeed = static_cast<float>(archetype.move.speed);
    params.collisionQueryRange = static_cast<float>(archetype.avoidance.range);
    // No separation, turn anticipation or path optimisation.
    params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;

    const int index = crowd_->addAgent(toDetour(agent.position.xy).data(), &params);
    require(index >= 0 && crowd_->getAgent(index)->state == DT_CROWDAGENT_STATE_WALKING, "place an agent");
    const dtPolyRef square = crowd_->getAgent(index)->corridor.getFirstPoly();
    require(crowd_->requestMoveTarget(index, square, toDetour(agent.goal.value().xy).data()), "set a goal");
}

} // namespace muster::bench
