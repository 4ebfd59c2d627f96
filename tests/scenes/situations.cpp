#include "tests/scenes/situations.h"

#include "tests/scenes/stage.h"

#include <stdexcept>

namespace muster::scenes {
namespace {

using enum NavigationMode;

void send(Scenario& scenario, const std::vector<Vec2d>& starts, std::optional<Vec2d> goal,
          ArchetypeId kind = {}) {
    for (const Vec2d start : starts) {
        place(scenario, start, goal, kind);
    }
}

ArchetypeId addGiant(Scenario& scenario) {
    const ArchetypeId giant = addArchetype(scenario);
    archetype(scenario, giant).collider = {.radius = 1.2, .height = 3, .mass = std::nullopt};
    return giant;
}

Scenario vehicleStage(Vec2d half) {
    Scenario scenario = stage(half, AStar);
    archetype(scenario).move.model = MoveModel::Vehicle;
    archetype(scenario).move.speed = 4;
    archetype(scenario).collider.radius = 1;
    return scenario;
}

Scenario headOn() {
    Scenario scenario = stage({12, 6}, AStar);
    place(scenario, {-9, 0}, Vec2d{9, 0});
    place(scenario, {9, 0}, Vec2d{-9, 0});
    return scenario;
}

Scenario pillar() {
    Scenario scenario = stage({12, 8}, AStar);
    scenario.map.obstacles.emplace_back().polygon = ring(12, 2.5);
    place(scenario, {-9, 0}, Vec2d{9, 0});
    return scenario;
}

Scenario circle() {
    Scenario scenario = stage({24, 24}, AStar);
    for (const Vec2d start : ring(80, 18)) {
        place(scenario, start, -start);
    }
    return scenario;
}

Scenario counterflow() {
    Scenario scenario = stage({42, 12}, FlowField);
    addWallWithGap(scenario, -18, 18, 8);
    send(scenario, block({-11, 0}, 10, 6), Vec2d{30, 0});
    send(scenario, block({11, 0}, 10, 6), Vec2d{-30, 0});
    return scenario;
}

Scenario crossroads() {
    Scenario scenario = stage({26, 26}, AStar);
    for (const Vec2d centre : ring(4, 18)) {
        for (const Vec2d start : block(centre, 5, 5)) {
            place(scenario, start, start - centre * 2);
        }
    }
    for (const Vec2d corner : block({}, 2, 2, 18)) {
        addWall(scenario, corner - Vec2d{4.5, 4.5}, corner + Vec2d{4.5, 4.5});
    }
    return scenario;
}

Scenario gate() {
    Scenario scenario = stage({30, 15}, FlowField);
    addWallWithGap(scenario, 0, 0.3, 3);
    send(scenario, block({-11, 0}, 12, 12), Vec2d{18, 0});
    return scenario;
}

Scenario twoWayGate() {
    Scenario scenario = stage({24, 12}, FlowField);
    addWallWithGap(scenario, -0.5, 0.5, 3);
    send(scenario, block({-8, 0}, 6, 6), Vec2d{16, 0});
    send(scenario, block({8, 0}, 6, 6), Vec2d{-16, 0});
    return scenario;
}

Scenario gather() {
    Scenario scenario = stage({24, 24}, FlowField);
    for (const double radius : {16, 18, 20}) {
        send(scenario, ring(60, radius), Vec2d{});
    }
    return scenario;
}

Scenario throughIdle() {
    Scenario scenario = stage({20, 5});
    place(scenario, {-15, 0}, Vec2d{15, 0}, addGiant(scenario));
    send(scenario, block({}, 14, 8), std::nullopt);
    return scenario;
}

Scenario trap() {
    Scenario scenario = stage({26, 16}, FlowField);
    addWall(scenario, {3, -8}, {4, 8});
    addWall(scenario, {-10, 7}, {3, 8});
    addWall(scenario, {-10, -8}, {3, -7});
    send(scenario, block({-3, 0}, 7, 9), Vec2d{16, 0});
    return scenario;
}

Scenario narrowGap() {
    Scenario scenario = stage({18, 18}, FlowField);
    addWall(scenario, {0, -18}, {1, -0.7});
    addWall(scenario, {0, 0.7}, {1, 11});
    send(scenario, block({-7, -3}, 4, 4), Vec2d{10, -6});
    send(scenario, block({-9, 4}, 1, 2, 3), Vec2d{10, 6}, addGiant(scenario));
    return scenario;
}

Scenario mixedSizes() {
    Scenario scenario = stage({26, 26}, AStar);
    const ArchetypeId giant = addGiant(scenario);
    const ArchetypeId hound = addArchetype(scenario);
    archetype(scenario, hound).collider.radius = 0.25;
    archetype(scenario, hound).move.speed = 6;
    const std::array<ArchetypeId, 4> kinds{ArchetypeId{}, hound, ArchetypeId{}, giant};
    for (const Vec2d start : ring(48, 20)) {
        place(scenario, start, -start, kinds[scenario.agents.size() % kinds.size()]);
    }
    return scenario;
}

Scenario pile() {
    Scenario scenario = stage({22, 10}, FlowField);
    send(scenario, std::vector<Vec2d>(40, {-5, 0}), Vec2d{12, 0});
    return scenario;
}

Scenario bend() {
    Scenario scenario = stage({30, 30}, FlowField);
    addWall(scenario, {-30, -25}, {0, 30});
    addWall(scenario, {5, -30}, {30, 0});
    send(scenario, block({-15, -27.5}, 20, 4, 1.1), Vec2d{14, 12});
    return scenario;
}

Scenario thinWall() {
    Scenario scenario = stage({12, 12}, FlowField);
    addWall(scenario, {0.2, -12}, {0.3, 6});
    send(scenario, block({-5, -6}, 5, 5), Vec2d{5, -6});
    return scenario;
}

Scenario sealedGoal() {
    Scenario scenario = stage({26, 18}, FlowField);
    addWall(scenario, {8, -4}, {16, 4});
    send(scenario, block({-10, 0}, 10, 12), Vec2d{12, 0});
    return scenario;
}

Scenario overlappingGoals() {
    Scenario scenario = stage({24, 14});
    for (const Vec2d start : block({-10, 0}, 9, 9)) {
        place(scenario, start, Vec2d{12, 0} + start * 0.15);
    }
    return scenario;
}

Scenario wallInTheWay() {
    Scenario scenario = stage({20, 16});
    addWall(scenario, {5, -16}, {6, 16});
    send(scenario, block({-5, 0}, 8, 10), Vec2d{15, 0});
    return scenario;
}

Scenario footLane() {
    Scenario scenario = stage({22, 8}, AStar);
    addWallWithGap(scenario, -5, 5, 1.3);
    for (const double start : {-10, -8, 8, 10}) {
        place(scenario, {start, 0}, Vec2d{start > 0 ? start - 26 : start + 26, 0});
    }
    return scenario;
}

Scenario vehicleLane() {
    Scenario scenario = vehicleStage({30, 12});
    addWallWithGap(scenario, -8, 8, 3);
    place(scenario, {-14, 0}, Vec2d{24, 0});
    place(scenario, {14, 0}, Vec2d{-24, 0});
    return scenario;
}

Scenario vehicleAlley() {
    Scenario scenario = vehicleStage({18, 16});
    addWallWithGap(scenario, -3, 3, 3);
    place(scenario, {-11, 7}, Vec2d{11, -7}).yaw = 0;
    return scenario;
}

Scenario vehicleCircle() {
    Scenario scenario = vehicleStage({28, 28});
    for (const Vec2d start : ring(10, 20)) {
        place(scenario, start, -start);
    }
    return scenario;
}

constexpr std::array all{
    Situation{"head on", headOn, 7},
    Situation{"pillar", pillar, 7.5},
    Situation{"circle", circle, 24},
    Situation{"counterflow", counterflow, 24},
    Situation{"crossroads", crossroads, 26},
    Situation{"gate", gate, 30},
    Situation{"two-way gate", twoWayGate, 26},
    Situation{"gather", gather, 6},
    Situation{"through idle", throughIdle, 17},
    Situation{"trap", trap, 22},
    Situation{"narrow gap", narrowGap, 16},
    Situation{"mixed sizes", mixedSizes, 24},
    Situation{"pile", pile, 9},
    Situation{"bend", bend, 30},
    Situation{"thin wall", thinWall, 17},
    Situation{"sealed goal", sealedGoal},
    Situation{"overlapping goals", overlappingGoals},
    Situation{"wall in the way", wallInTheWay},
    Situation{"foot lane", footLane, 25},
    Situation{"vehicle lane", vehicleLane, 25},
    Situation{"vehicle alley", vehicleAlley, 10},
    Situation{"vehicle circle", vehicleCircle, 25},
};

} // namespace

std::span<const Situation> situations() {
    return all;
}

Scenario situation(std::string_view name) {
    const auto* found = std::ranges::find(all, name, &Situation::name);
    if (found == all.end()) {
        throw std::invalid_argument("no such situation");
    }
    return found->make();
}

} // namespace muster::scenes
