#include "tests/scenes/battle.h"

#include "core/bake/bake.h"

namespace muster::scenes {

std::shared_ptr<const Battle> battleOf(Scenario scenario) {
    auto world = std::make_shared<const World>(bakeWorld(scenario.map));
    return std::make_shared<const Battle>(Battle{.scenario = std::move(scenario), .world = std::move(world)});
}

std::unique_ptr<Simulation> runOf(Scenario scenario, const RunOptions& options) {
    return Simulation::create(battleOf(std::move(scenario)), options);
}

std::vector<AgentPose> posesOf(const Simulation& simulation) {
    std::vector<AgentPose> poses;
    simulation.readPoses(poses);
    return poses;
}

std::vector<Vec2d> positionsIn(const Simulation& simulation) {
    const std::vector<AgentPose> poses = posesOf(simulation);
    std::vector<Vec2d> points(poses.size());
    std::ranges::transform(poses, points.begin(), [](const AgentPose& pose) { return pose.position.xy(); });
    return points;
}

} // namespace muster::scenes
