#include "tests/scenes/battle.h"

#include "core/bake/bake.h"

namespace muster::scenes {

std::shared_ptr<const Battle> battleOf(Scenario scenario) {
    auto world = std::make_shared<const World>(bakeWorld(scenario.map));
    return std::make_shared<const Battle>(Battle{.scenario = std::move(scenario), .world = std::move(world)});
}

std::vector<Vec2d> positionsIn(const Simulation& simulation) {
    std::vector<AgentPose> poses;
    simulation.readPoses(poses);
    std::vector<Vec2d> points(poses.size());
    std::ranges::transform(poses, points.begin(), [](const AgentPose& pose) { return pose.position.xy(); });
    return points;
}

} // namespace muster::scenes
