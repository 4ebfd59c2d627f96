// Ramparts, and the towers, stairs and gatehouses that join them.
#include "core/scenario/check.h"
#include "core/world/world_bytes.h"
#include "tests/core/bake/map_folder.h"
#include "tests/core/movement/both_maths.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// 6 m high and 3 m wide, along y = 0 from x = -20 to 20, with its parapet to the south.
MapSpec straightRampart() {
    MapSpec map = square(30);
    map.ramparts = {{.path = {{-20, 0}, {20, 0}}}};
    return map;
}

/// A ring with a tower on each corner, over the flank of a hill.
MapSpec hillFort(double degrees) {
    MapSpec map = square(45);
    map.sculpting = {{.path = {{12, 8}}, .radius = 35, .amount = 9}};
    const Polygon corners = turnedBy(rectangle(-20, -20, 20, 20), degrees);
    map.ramparts = {{.path = corners, .closed = true}};
    for (const Vec2d corner : corners) {
        map.towers.push_back({corner});
    }
    map.stairs = {{turnedBy(Vec2d{5, -20}, degrees)}};
    map.gatehouses = {{turnedBy(Vec2d{-20, 0}, degrees)}};
    return map;
}

QString problemsOfMap(const MapSpec& map) {
    Scenario scenario;
    scenario.map = map;
    QString lines;
    for (const Problem& problem : checkScenario(scenario)) {
        lines += QString::fromStdString(toString(problem) + "\n");
    }
    return lines;
}

} // namespace

class RampartsTest : public QObject, MapFolder {
    Q_OBJECT

private Q_SLOTS:
    void aWallHasAWalkwayAndAParapetOutside() {
        const World world = bakeWorld(straightRampart());
        COMPARE_NEAR(heightAt(world, 0, 0), 6, 0.01);
        COMPARE_NEAR(heightAt(world, 0, 1.2), 6, 0.01);
        COMPARE_NEAR(heightAt(world, 0, 2.5), 0, 0.01);
        COMPARE_NEAR(heightAt(world, 0, -3), 0, 0.01);
        QVERIFY(!world.isClear(at(0, -5, 3), at(0, 5, 3)));
        // There is a merlon at every even metre, and an embrasure between.
        QVERIFY(!world.isClear(at(0, 0, 7.05), at(0, -5, 7.05)));
        QVERIFY(world.isClear(at(0, 0, 7.15), at(0, -5, 7.15)));
        QVERIFY(world.isClear(at(1, 0, 6.7), at(1, -5, 6.7)));
        QVERIFY(!world.isClear(at(1, 0, 6.6), at(1, -5, 6.6)));
        const Body pushed{.stance = Stance::IgnoringLedges};
        QVERIFY(world.confine(at(1, -0.8, 6), as<Fixed>(Vec2d{0, -0.9}), pushed).y > Fixed(-0.4));
    }

    void aCornerIsMitred() {
        MapSpec map = square(30);
        map.ramparts = {{.path = {{-10, 0}, {0, 0}, {0, 10}}}};
        const World world = bakeWorld(map);
        COMPARE_NEAR(heightAt(world, 1, -1), 6, 0.01);
        COMPARE_NEAR(heightAt(world, 1.75, -1.75), 7.1, 0.03);
        COMPARE_NEAR(heightAt(world, 2.5, -2.5), 0, 0.01);
    }

    void aTowerRisesAndOpensItsParapetToTheWalkway() {
        MapSpec map = straightRampart();
        map.towers = {{{0, 7}}};
        const World world = bakeWorld(map);
        COMPARE_NEAR(heightAt(world, 0, 3), 7.5, 0.01);
        COMPARE_NEAR(heightAt(world, 15, 0), 6, 0.01);
        QVERIFY(world.inSight(at(-15, 0, 6), at(15, 0, 6), Body{}));
        QVERIFY(world.inSight(at(0, 0, 7.5), at(0, -3, 7.5), Body{}));
        QVERIFY(!world.isClear(at(0, 0, 8), at(0, 6, 8)));
    }

    void aGatehouseHasAPassageUnderTheWalkway() {
        MapSpec map = straightRampart();
        map.gatehouses = {{{0, -3}, 5, 7}};
        const World world = bakeWorld(map);
        QVERIFY(world.inSight(at(0, -10), at(0, 10), Body{.radius = 1.5, .height = 5}));
        QVERIFY(about(world.ground(at(0, 0), Body{}).value().ceiling, 7, 0.05));
        COMPARE_NEAR(heightAt(world, 0, 0), 8, 0.01);
        QVERIFY(world.inSight(at(-18, 0, 6), at(18, 0, 6), Body{}));
    }

    void aWalkerClimbsTheStairsAndGoesRoundAHillFort() {
        for (const double degrees : {0, 27, 45}) {
            Scenario scenario = stage({45, 45}, NavigationMode::FlowField);
            scenario.map = hillFort(degrees);
            // A coarser lattice is the harder case.
            scenario.map.cellSize = 0.5;
            QCOMPARE(warningsOf(scenario.map), "");
            const Polygon corners = scenario.map.ramparts.front().path;
            place(scenario, turnedBy(Vec2d{-35, 0}, degrees));
            scenario.orders = {{.kind = OrderKind::Patrol,
                                .agents = {0},
                                .goal = Point{corners[0]},
                                .via = {corners[1], corners[2], corners[3]}}};
            Trial run(scenario, MathMode::Fixed);
            for (const Vec2d corner : {corners[1], corners[2], corners[3], corners[0], corners[1]}) {
                for (int step = 0; step < 300 && length(run.place() - corner) > 1.5; ++step) {
                    run.run(0.2);
                }
                COMPARE_NEAR(length(run.place() - corner), 0, 1.5);
                QVERIFY(run.pose().position.z > 7.4);
            }
        }
    }

    void twoRampartsJoinWhereOneMeetsTheOther() {
        MapSpec map = straightRampart();
        map.ramparts.push_back({.path = {{0, -20}, {0, 0}}});
        QVERIFY(bakeWorld(map).inSight(at(0, -10, 6), at(0, 0, 6), Body{}));
    }

    void aWallStandsOnTheFloorOfAMesh() {
        MapSpec map = straightRampart();
        map.meshes = {{fileWith("slope.obj", "v -30 -30 2\nv 30 -30 8\nv 30 30 8\nv -30 30 2\nf 1 2 3 4\n"),
                       UpAxis::Z}};
        COMPARE_NEAR(heightAt(bakeWorld(map), 10, 0), 12, 0.02);
    }

    void anEditRebakesToTheSameWorldAsAFreshBake() {
        MapSpec map = hillFort(10);
        Baker baker;
        baker.bake(map);
        map.sculpting.push_back({.path = {{-20, -10}}, .radius = 6, .amount = 5});
        map.towers.front().rise = 4;
        QVERIFY(worldToBytes(baker.bake(map)) == worldToBytes(bakeWorld(map)));
    }

    void whatCannotBeBuiltIsNamed() {
        MapSpec map = straightRampart();
        map.ramparts.push_back({.path = {{5, 20}, {5, 20}}, .closed = true});
        map.towers = {{{0, 25}}, {{0, 0}}};
        map.stairs = {{{8, 0}}};
        const QString problems = problemsOfMap(map);
        QVERIFY2(problems.contains("map.ramparts[1].path: has no length"), qPrintable(problems));
        QVERIFY(problems.contains("map.towers[0].position: has no rampart within 10 m"));
        QVERIFY(warningsOf(map).contains("map.stairs[0]: run into a wall or a tower"));
        map.stairs.front().reversed = true;
        QCOMPARE(warningsOf(map), "");
        map.ramparts.front().path.back().x = 1e6;
        QVERIFY(problemsOfMap(map).contains("km long in all, and the limit is 30 km"));
    }

    void degeneratePathsBake() {
        const std::vector<Polygon> paths{{{0, 0}, {10, 0}, {0, 0}},
                                         {{0, 0}, {0.06, 0}, {0.06, 0.06}, {0, 0.001}},
                                         {{-9, -9}, {9, 9}, {9, -9}, {-9, 9}},
                                         {{0, 0}, {0, 0}, {900, 1}, {0, 2}}};
        for (const Polygon& path : paths) {
            for (const bool closed : {false, true}) {
                MapSpec map = square(15);
                map.ramparts = {{.path = path, .closed = closed}};
                map.towers = {{path.front(), 1.5}};
                map.stairs = {{path.back()}};
                map.gatehouses = {{path.back()}};
                QVERIFY(heightAt(bakeWorld(map), path.front().x, path.front().y) >= 7.49);
            }
        }
    }
};

const tests::Suite rampartsSuite(tests::run<RampartsTest>);
#include "ramparts_test.moc"
