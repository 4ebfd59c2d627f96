// A spawner's agents stand on the ground that it stands on.
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

/// A tower 8 m wide and 6 m high stands on the origin.
Scenario byATower(int count, const Generator& generator, NavigationMode mode = NavigationMode::FlowField) {
    Scenario scenario = stage({30, 30}, mode);
    scenario.map.boxes.push_back({{0, 0, 0}, {8, 8, 6}});
    scenario.spawners.push_back({.count = count, .archetypes = {{}}, .generators = {generator}});
    return scenario;
}

/// How many were placed, and how many of them meet the condition.
std::pair<int, int> placedAnd(const Scenario& scenario, const auto& holds) {
    const std::vector<AgentPose> poses = posesOf(Trial(scenario, currentMath()).simulation());
    return {static_cast<int>(poses.size()),
            static_cast<int>(std::ranges::count_if(poses, holds, &AgentPose::position))};
}

bool isOnRoof(Vec3d feet) {
    return feet.z > 5.9;
}

bool isInPen(Vec3d feet) {
    return feet.x > 10 && feet.x < 16 && std::abs(feet.y) < 3;
}

Scenario withPen(Scenario scenario) {
    addWall(scenario, {9.8, -3.2}, {10, 3.2});
    addWall(scenario, {16, -3.2}, {16.2, 3.2});
    addWall(scenario, {10, -3.2}, {16, -3});
    addWall(scenario, {10, 3}, {16, 3.2});
    return scenario;
}

} // namespace

class SpawnAreaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void nobodyIsPutOnTheRoofBesideIt() {
        for (const auto mode : {NavigationMode::FlowField, NavigationMode::Direct}) {
            for (const auto shape : {GeneratorShape::Grid, GeneratorShape::Area, GeneratorShape::Ring}) {
                for (const auto height : {std::optional<double>(), std::optional(0.0)}) {
                    const Generator beside{.shape = shape, .position = {{-6, 0}, height}, .radius = 8};
                    QCOMPARE(placedAnd(byATower(60, beside, mode), isOnRoof), std::pair(60, 0));
                }
            }
        }
    }

    void notEvenIfStairsLeadUpFromTheFarSide() {
        Scenario scenario = byATower(100, {.position = {{-6, 0}}});
        scenario.map.ramps.push_back({{20, 0, 0}, {4, 0, 6}});
        QCOMPARE(placedAnd(scenario, isOnRoof), std::pair(100, 0));
    }

    void aPatternThatLiesRoundATowerStaysOnTheGround() {
        QCOMPARE(placedAnd(byATower(20, {.shape = GeneratorShape::Ring}), isOnRoof), std::pair(20, 0));
        QCOMPARE(placedAnd(byATower(400, {}), isOnRoof), std::pair(400, 0));
        QCOMPARE(placedAnd(byATower(81, {.position = {{0, 0}, 0}}), isOnRoof), std::pair(81, 0));
        QCOMPARE(placedAnd(byATower(9, {.position = {{-2, 0}, 0}}), isOnRoof), std::pair(9, 0));
    }

    void oneOnTheRoofKeepsToTheRoof() {
        QCOMPARE(placedAnd(byATower(16, {}), isOnRoof), std::pair(16, 16));
        const auto [placed, onRoof] = placedAnd(byATower(400, {.position = {{0, 0}, 6}}), isOnRoof);
        QVERIFY(placed >= 25 && placed == onRoof);
    }

    void nobodyIsPutInASealedRoomOrOutOfOne() {
        QCOMPARE(placedAnd(withPen(byATower(200, {.position = {{13, 6}}})), isInPen), std::pair(200, 0));
        const auto [placed, inPen] = placedAnd(withPen(byATower(200, {.position = {{13, 0}}})), isInPen);
        QVERIFY(placed >= 16 && placed == inPen);
    }

    void aLargeAreaIsNotCaughtInAYardAtItsCentre() {
        const Generator wide{.shape = GeneratorShape::Area, .position = {{13, 0}}, .radius = 16};
        QCOMPARE(placedAnd(withPen(byATower(100, wide)), isInPen), std::pair(100, 0));
    }

    void ranksWithTheirBackToAWallSpreadOutInFrontOfIt() {
        Scenario scenario = byATower(100, {.position = {{-19, 0}}});
        addWall(scenario, {-21, -30}, {-20, 30});
        QCOMPARE(placedAnd(scenario, [](Vec3d feet) { return feet.x > -20; }), std::pair(100, 100));
    }

    void aPatternSpreadsOverAHill() {
        Scenario scenario = byATower(400, {.position = {{-17, 0}}});
        scenario.map.sculpting.push_back({.path = {{-17, 0}}, .radius = 12, .amount = 4});
        const auto inBlock = [](Vec3d feet) { return std::abs(feet.x + 17) < 11.5; };
        QCOMPARE(placedAnd(scenario, inBlock), std::pair(400, 400));
    }
};

const tests::Suite spawnAreaSuite(tests::run<SpawnAreaTest>);
#include "spawn_area_test.moc"
