#include "tests/scenes/stage.h"

#include "core/math/trig.h"
#include "core/scenario/scenario_file.h"

namespace muster::scenes {

Scenario stage(Vec2d half, NavigationMode mode) {
    Scenario scenario;
    scenario.map.bounds = Bounds{-half, half};
    Archetype& unit = scenario.archetypes.emplace_back();
    unit.name = "unit";
    unit.navigation.mode = mode;
    return scenario;
}

ArchetypeId addArchetype(Scenario& scenario) {
    scenario.archetypes.push_back(scenario.archetypes.front());
    scenario.archetypes.back().name += std::to_string(scenario.archetypes.size());
    return static_cast<ArchetypeId>(scenario.archetypes.size() - 1);
}

Placement& place(Scenario& scenario, Vec2d position, std::optional<Vec2d> goal, ArchetypeId kind) {
    Placement& placement = scenario.agents.emplace_back();
    placement.archetype = kind;
    placement.position = {position};
    if (goal) {
        placement.goal = Point{*goal};
        placement.yaw = toDegrees(std::atan2(goal->y - position.y, goal->x - position.x));
    }
    return placement;
}

void addWall(Scenario& scenario, Vec2d corner, Vec2d opposite) {
    scenario.map.obstacles.emplace_back().polygon = {
        corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}};
}

void addWallWithGap(Scenario& scenario, double west, double east, double gap) {
    addWall(scenario, {west, gap / 2}, {east, scenario.map.bounds->max.y});
    addWall(scenario, {west, scenario.map.bounds->min.y}, {east, -gap / 2});
}

std::vector<Vec2d> block(Vec2d centre, int columns, int rows, double spacing) {
    std::vector<Vec2d> points;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            points.push_back(centre + Vec2d{column - (columns - 1) / 2.0, row - (rows - 1) / 2.0} * spacing);
        }
    }
    return points;
}

std::vector<Vec2d> ring(int count, double radius) {
    std::vector<Vec2d> points(count);
    for (int nth = 0; nth < count; ++nth) {
        points[nth] = directionAtDegrees(360.0 * nth / count) * radius;
    }
    return points;
}

Scenario turned(Scenario scenario, double degrees, bool mirrored) {
    const auto [low, high] = *scenario.map.bounds;
    addWall(scenario, low - Vec2d{1, 1}, {high.x + 1, low.y});
    addWall(scenario, {low.x - 1, high.y}, high + Vec2d{1, 1});
    addWall(scenario, {low.x - 1, low.y}, {low.x, high.y});
    addWall(scenario, {high.x, low.y}, {high.x + 1, high.y});
    const double reach = length(high) + 2;
    scenario.map.bounds = Bounds{{-reach, -reach}, {reach, reach}};

    const double side = mirrored ? -1 : 1;
    const auto turn = [&](Vec2d& point) {
        point = rotated({point.x, point.y * side}, directionAtDegrees(degrees));
    };
    for (Obstacle& obstacle : scenario.map.obstacles) {
        std::ranges::for_each(obstacle.polygon, turn);
    }
    for (auto& gate : scenario.map.gates) {
        std::ranges::for_each(gate.polygon, turn);
    }
    for (auto& area : scenario.map.areas) {
        std::ranges::for_each(area.polygon, turn);
    }
    const auto turnEnds = [&](auto& span) {
        for (Vec3d* end : {&span.from, &span.to}) {
            Vec2d level = end->xy();
            turn(level);
            *end = withHeight(level, end->z);
        }
    };
    std::ranges::for_each(scenario.map.ramps, turnEnds);
    std::ranges::for_each(scenario.map.bridges, turnEnds);
    for (Order& order : scenario.orders) {
        std::ranges::for_each(order.via, turn);
        if (order.goal) {
            turn(order.goal->xy);
        }
    }
    for (Placement& agent : scenario.agents) {
        turn(agent.position.xy);
        agent.yaw = agent.yaw * side + degrees;
        if (agent.goal) {
            turn(agent.goal->xy);
        }
    }
    return scenario;
}

Scenario withArchetypes(const std::string& archetypes, const std::filesystem::path& file) {
    return parseScenario(R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 9, 9]},
                             "archetypes": {)" +
                             archetypes + "}}",
                         file);
}

} // namespace muster::scenes
