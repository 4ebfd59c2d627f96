// Vehicles and aircraft among walls and among each other.
#include "tests/core/behavior/turned_trial.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Its dummy is a vehicle of radius 1 m, with a turn radius of 5 m.
Scenario motorPool(Vec2d half) {
    Scenario scenario = arenaOf(half);
    Archetype& tank = archetype(scenario, dummy);
    tank.collider.radius = 1;
    tank.move.model = MoveModel::Vehicle;
    tank.move.speed = 5;
    tank.vehicle.turnRadius = 5;
    return scenario;
}

} // namespace

class DrivingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addMathsAndTurns(); }

    /// A turn at the mouth would need 5 m of the lane's 3. From all but the first two starts there is no
    /// room to swing wide either, so it has to back up. The long one is 4 m from nose to tail.
    void aVehicleEntersALaneWithoutTouchingIt() {
        const std::vector<std::pair<Vec2d, double>> starts{{{-3, -26}, 90}, {{-10, -14}, 45}, {{-3, -8}, 90},
                                                           {{-3, 0}, 90},   {{-4, 6}, 0},     {{-3, 8}, 180}};
        for (const auto& [mode, overhang] :
             {std::pair{NavigationMode::FlowField, 0.0}, {NavigationMode::AStar, 1.0}}) {
            for (const auto& [start, yaw] : starts) {
                Scenario scenario = motorPool({20, 30});
                archetype(scenario, dummy).navigation.mode = mode;
                archetype(scenario, dummy).avoidance.lengthScale = 1 + overhang;
                addWallWithGap(scenario, 0, 12, 3);
                place(scenario, start, Vec2d{17, 0}, dummy).yaw = yaw;
                TurnedTrial run(scenario);
                bool swung = false;
                for (int step = 0; step < 170; ++step) {
                    run.run(0.07);
                    swung |= run.watch().direction.swings;
                    for (const double along : {-overhang, 0.0, overhang}) {
                        const Vec2d at = run.at() + run.heading() * along;
                        const Vec2d toWall{std::max({-at.x, at.x - 12, 0.0}),
                                           std::max(1.5 - std::abs(at.y), 0.0)};
                        QCOMPARE_GT(length(toWall), 1.1);
                    }
                }
                QVERIFY(swung);
                QCOMPARE_LT(length(run.at() - Vec2d{17, 0}), 0.6);
            }
        }
    }

    void twoConvoysSortOutACauseway() {
        Scenario scenario = motorPool({40, 12});
        addWallWithGap(scenario, -10, 10, 5);
        for (const double side : {-1, 1}) {
            for (const Vec2d each : block({side * 22, 0}, 3, 2, 3.5)) {
                place(scenario, each, Vec2d{-side * 32, 0}, dummy).yaw = 90 + 90 * side;
            }
        }
        TurnedTrial run(scenario);
        run.run(80);
        for (int agent = 0; agent < 12; ++agent) {
            QCOMPARE_GT(run.at(agent).x * (agent < 6 ? 1 : -1), 10);
        }
    }

    /// The last has 7 s to drive.
    void severalSentToOnePointComeToRest() {
        for (const MoveModel model : {MoveModel::Vehicle, MoveModel::Aircraft}) {
            Scenario scenario = motorPool({28, 20});
            archetype(scenario, dummy).move.model = model;
            placeCrowd(scenario, block({-18, 0}, 4, 2, 3.5), {10, 0});
            TurnedTrial run(scenario);
            run.run(22);
            for (int agent = 0; agent < 8; ++agent) {
                QCOMPARE(run.pose(agent).state, MoveState::Arrived);
                QCOMPARE_LT(length(run.at(agent) - Vec2d{10, 0}), 9);
            }
        }
    }

    void thoseParkedAcrossAPassPullOut() {
        Scenario scenario = motorPool({32, 12});
        addWallWithGap(scenario, -3, 3, 6);
        placeCrowd(scenario, block({-18, 0}, 3, 2, 3.5), {24, 0});
        for (const Vec2d each : block({0, 0}, 2, 2, 2.6)) {
            place(scenario, each, {}, dummy).yaw = 90;
        }
        TurnedTrial run(scenario);
        run.run(70);
        QCOMPARE(run.count(6, [](Vec2d at) { return at.x > 3; }), 6);
    }

    /// From over the deck its target is 23 m away, and it shoots 8 m.
    void aFlyerComesDownToATargetBelowARim() {
        Scenario scenario = arenaOf({24, 10});
        scenario.map.bridges.push_back({{-20, 0, 20}, {-2, 0, 20}, 12});
        Archetype& flyer = archetype(scenario, fighter);
        flyer.move.model = MoveModel::Aircraft;
        flyer.aircraft.hoverHeight = {4, 4};
        flyer.navigation.mode = NavigationMode::Direct;
        weapon(scenario).range = 8;
        weapon(scenario).projectile.emplace();
        placeSquad(scenario, {{-12, 0}}, fighter, "a");
        scenario.agents.back().position.z = 20;
        placeEnemy(scenario, {2, 0});
        scenario.orders = {{.kind = OrderKind::Attack, .squad = "a", .target = AgentId{1}}};
        TurnedTrial run(scenario);
        run.run(25);
        QVERIFY(!run.lives(1));
    }

    /// The tower's top holds it out of range, and its target stands 2 m from the edge that it flies over.
    void aFlyerLeavesATowerForATargetBesideIt() {
        Scenario scenario = arenaOf({24, 10});
        scenario.map.boxes.push_back({.position = {-3, 0, 0}, .size = {6, 6, 12}});
        Archetype& flyer = archetype(scenario, fighter);
        flyer.move.model = MoveModel::Aircraft;
        flyer.aircraft.hoverHeight = {14, 14};
        flyer.navigation.mode = NavigationMode::Direct;
        weapon(scenario).range = 24;
        weapon(scenario).projectile.emplace();
        placeSquad(scenario, {{-0.5, 0}}, fighter, "a");
        scenario.agents.back().position.z = 12;
        placeEnemy(scenario, {1.5, 0});
        scenario.orders = {{.kind = OrderKind::Attack, .squad = "a", .target = AgentId{1}}};
        TurnedTrial run(scenario);
        run.run(25);
        QVERIFY(!run.lives(1));
    }

    void aFlyerClimbsAWallThatItCannotGoRound() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::Direct}) {
            Scenario scenario = arenaOf({24, 10});
            Archetype& flyer = archetype(scenario, dummy);
            flyer.move.model = MoveModel::Aircraft;
            flyer.aircraft.hoverHeight = {2, 2};
            flyer.navigation.mode = mode;
            addWall(scenario, {-3, -10}, {3, 10});
            scenario.map.obstacles.back().height = 12;
            place(scenario, {-18, 0}, Vec2d{18, 0}, dummy);
            TurnedTrial run(scenario);
            run.run(22);
            QCOMPARE_LT(length(run.at() - Vec2d{18, 0}), 0.6);
            COMPARE_NEAR(run.pose().position.z, 2, 0.05);
        }
    }
};

const muster::tests::Suite drivingSuite(muster::tests::run<DrivingTest>);
#include "driving_test.moc"
