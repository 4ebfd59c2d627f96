#include "tests/benchmarks/detour_crowd.h"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <array>
#include <set>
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

/// The map, cut along every obstacle's edges into rectangles. Open ground is one polygon, the cheapest mesh
/// there is: every path is found at once, and has no corners.
class Rectangles {
public:
    static constexpr double unit = 0.05;

    Rectangles(const MapSpec& map, double radius) : bounds_(map.bounds.value()) {
        cutAlong(bounds_);
        for (const Obstacle& obstacle : map.obstacles) {
            const auto [west, east] = std::ranges::minmax(obstacle.polygon, {}, &Vec2d::x);
            const auto [south, north] = std::ranges::minmax(obstacle.polygon, {}, &Vec2d::y);
            cutAlong(walls_.emplace_back(
                Bounds{{west.x - radius, south.y - radius}, {east.x + radius, north.y + radius}}));
        }
        for (auto x = xs_.begin(); std::next(x) != xs_.end(); ++x) {
            for (auto y = ys_.begin(); std::next(y) != ys_.end(); ++y) {
                addIfOpen({{*x, *y}, {*std::next(x), *std::next(y)}});
            }
        }
    }

    /// Four of x, height and y for each rectangle, clockwise from its south-west corner.
    std::vector<unsigned short> corners() const {
        std::vector<unsigned short> corners;
        for (const auto& [low, high] : open_) {
            for (const Vec2d corner : {low, Vec2d{low.x, high.y}, high, Vec2d{high.x, low.y}}) {
                const Vec2d units = (corner - bounds_.min) / unit;
                corners.insert(corners.end(), {static_cast<unsigned short>(std::lround(units.x)), 0,
                                               static_cast<unsigned short>(std::lround(units.y))});
            }
        }
        return corners;
    }

    /// Each rectangle's corners, then its neighbours to the west, north, east and south.
    std::vector<unsigned short> polygons() const {
        std::vector<unsigned short> polygons;
        for (const auto& [low, high] : open_) {
            const std::size_t first = polygons.size() / 2;
            for (std::size_t corner = first; corner < first + 4; ++corner) {
                polygons.push_back(static_cast<unsigned short>(corner));
            }
            const Vec2d middle = (low + high) / 2;
            for (const Vec2d beyond : {Vec2d{low.x - unit, middle.y}, Vec2d{middle.x, high.y + unit},
                                       Vec2d{high.x + unit, middle.y}, Vec2d{middle.x, low.y - unit}}) {
                const auto found =
                    std::ranges::find_if(open_, [&](const Bounds& box) { return holds(box, beyond); });
                polygons.push_back(found == open_.end() ? 0xffff
                                                        : static_cast<unsigned short>(found - open_.begin()));
            }
        }
        return polygons;
    }

private:
    static bool holds(const Bounds& box, Vec2d point) {
        return point.x > box.min.x && point.x < box.max.x && point.y > box.min.y && point.y < box.max.y;
    }

    void cutAlong(const Bounds& box) {
        for (const Vec2d corner : {box.min, box.max}) {
            xs_.insert(clamp(corner.x, bounds_.min.x, bounds_.max.x));
            ys_.insert(clamp(corner.y, bounds_.min.y, bounds_.max.y));
        }
    }

    void addIfOpen(const Bounds& box) {
        if (std::ranges::none_of(walls_,
                                 [&](const Bounds& wall) { return holds(wall, (box.min + box.max) / 2); })) {
            open_.push_back(box);
        }
    }

    Bounds bounds_;
    std::set<double> xs_;
    std::set<double> ys_;
    std::vector<Bounds> walls_;
    std::vector<Bounds> open_;
};

void buildMesh(dtNavMesh& mesh, const MapSpec& map, double radius) {
    const Rectangles rectangles(map, radius);
    const std::vector<unsigned short> corners = rectangles.corners();
    const std::vector<unsigned short> polygons = rectangles.polygons();
    const std::vector<unsigned short> walkable(polygons.size() / 8, 1);
    const std::vector<unsigned char> areas(walkable.size());

    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = static_cast<int>(corners.size() / 3);
    params.nvp = 4;
    params.polys = polygons.data();
    params.polyFlags = walkable.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(walkable.size());
    params.cs = static_cast<float>(Rectangles::unit);
    params.ch = params.walkableHeight = params.walkableClimb = 1;
    std::ranges::copy(toDetour(map.bounds.value().min), params.bmin);
    std::ranges::copy(toDetour(map.bounds.value().max), params.bmax);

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
    double widest = 0;
    for (const Archetype& archetype : scenario.archetypes) {
        widest = std::max(widest, archetype.collider.radius);
    }
    buildMesh(*mesh_, scenario.map, widest);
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
    const std::array<float, 3> goal = toDetour(agent.goal.value().xy);
    dtPolyRef polygon = 0;
    crowd_->getNavMeshQuery()->findNearestPoly(goal.data(), crowd_->getQueryExtents(), crowd_->getFilter(0),
                                               &polygon, nullptr);
    require(crowd_->requestMoveTarget(index, polygon, goal.data()), "set a goal");
}

} // namespace muster::bench
