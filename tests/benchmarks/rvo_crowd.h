// RVO2, with Muster's radii, speeds, neighbours and horizons. Debian has no package of it, so it is optional.
#pragma once

#ifdef MUSTER_WITH_RVO

#include "core/scenario/scenario.h"

#include <RVO.h>

namespace muster::bench {

class RvoCrowd {
public:
    RvoCrowd(const Scenario& scenario, Vec2d via) : via_(toRvo(via)) {
        crowd_.setTimeStep(1 / static_cast<float>(scenario.sim.tickRate));
        for (const Placement& agent : scenario.agents) {
            const Archetype& archetype = scenario.archetypeOf(agent);
            const Avoidance& avoidance = archetype.avoidance;
            crowd_.addAgent(
                toRvo(agent.position.xy), static_cast<float>(avoidance.range), avoidance.neighbors,
                static_cast<float>(avoidance.horizon), static_cast<float>(avoidance.contactHorizon),
                static_cast<float>(archetype.collider.radius), static_cast<float>(archetype.move.speed));
            goals_.push_back(toRvo(agent.goal.value().xy));
        }
        for (const Obstacle& obstacle : scenario.map.obstacles) {
            const auto [west, east] = std::ranges::minmax(obstacle.polygon, {}, &Vec2d::x);
            const auto [south, north] = std::ranges::minmax(obstacle.polygon, {}, &Vec2d::y);
            crowd_.addObstacle({toRvo({west.x, south.y}), toRvo({east.x, south.y}), toRvo({east.x, north.y}),
                                toRvo({west.x, north.y})});
        }
        crowd_.processObstacles();
    }

    void step() {
        for (std::size_t agent = 0; agent < goals_.size(); ++agent) {
            const RVO::Vector2 position = crowd_.getAgentPosition(agent);
            const bool sees =
                crowd_.queryVisibility(position, goals_[agent], crowd_.getAgentRadius(agent) / 2);
            const RVO::Vector2 way = (sees ? goals_[agent] : via_) - position;
            crowd_.setAgentPrefVelocity(
                agent, way * (crowd_.getAgentMaxSpeed(agent) / std::max(RVO::abs(way), 1.0F)));
        }
        crowd_.doStep();
    }

    std::vector<Vec2d> positions() const {
        std::vector<Vec2d> positions(goals_.size());
        for (std::size_t agent = 0; agent < goals_.size(); ++agent) {
            positions[agent] = {crowd_.getAgentPosition(agent).x(), crowd_.getAgentPosition(agent).y()};
        }
        return positions;
    }

private:
    static RVO::Vector2 toRvo(Vec2d point) {
        return {static_cast<float>(point.x), static_cast<float>(point.y)};
    }

    RVO::RVOSimulator crowd_;
    RVO::Vector2 via_;
    std::vector<RVO::Vector2> goals_;
};

} // namespace muster::bench

#endif
