// Orders finish, and keep off forbidden ground on the way.
#include "tests/core/behavior/turned_trial.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

class FinishingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addMathsAndTurns(); }

    void noBehaviorWades() {
        const std::array<Order, 3> orders{
            {{.squad = "a", .goal = Point{{16, 0}}, .formation = FormationSpec{FormationShape::Line}},
             {.kind = OrderKind::Attack, .squad = "a", .target = AgentId{12}},
             {.kind = OrderKind::AttackMove, .squad = "a", .goal = Point{{-4, -4}}}}};
        for (const Order& order : orders) {
            Scenario scenario = arenaOf({24, 16});
            scenario.map.areaKinds = {{"water", 1, true}};
            scenario.map.areas = {{"water", {{-3, -16}, {3, -16}, {3, 4}, {-3, 4}}},
                                  {"water", {{-3, 8}, {3, 8}, {3, 16}, {-3, 16}}}};
            placeSquad(scenario, block({-12, 0}, 3, 4), fighter, "a");
            placeEnemy(scenario, {4.5, -4});
            scenario.orders = {order};
            TurnedTrial run(scenario);
            for (int tick = 0; tick < 750; tick += 5) {
                run.run(5.0 / 30);
                QCOMPARE(
                    run.count(12, [](Vec2d at) { return std::abs(at.x) < 1.5 && std::abs(at.y - 6) > 3.5; }),
                    0);
            }
            QVERIFY(!run.lives(12) || order.kind == OrderKind::Move);
        }
    }

    void aLineNarrowsToItsStreetAndSpreadsOutAfterIt() {
        Scenario scenario = arenaOf({40, 14});
        addWallWithGap(scenario, -40, 10, 7);
        placeSquad(scenario, block({-28, 0}, 8, 4), dummy, "a");
        scenario.orders = {
            {.squad = "a", .goal = Point{{-5, 0}}, .formation = FormationSpec{FormationShape::Line}},
            {.squad = "a",
             .goal = Point{{28, 0}},
             .formation = FormationSpec{FormationShape::Line},
             .when = {.time = 25}}};
        TurnedTrial run(scenario);
        run.run(24);
        // Four or five abreast at 1.4 m are seven or eight ranks deep, and the first and last are over 4 m
        // out.
        QCOMPARE(run.count(32, [](Vec2d at) { return std::abs(at.x + 5) < 5.5; }), 32);
        QCOMPARE_GE(run.count(32, [](Vec2d at) { return std::abs(at.x + 5) > 3; }), 6);
        run.run(30);
        QCOMPARE(run.count(32, [](Vec2d at) { return std::abs(at.x - 28) < 1.5; }), 32);
    }

    void neitherATakenSlotNorAStillMemberStallsAQueueOfOrders() {
        Scenario scenario = arenaOf({30, 16});
        placeSquad(scenario, block({-20, 0}, 4, 4), dummy, "a");
        const ArchetypeId post = addArchetype(scenario);
        archetype(scenario, post).move.speed = 0;
        placeSquad(scenario, {{-20, 10}}, post, "a");
        placeSquad(scenario, block({0, 2}, 2, 2, 1), dummy, "b");
        addWall(scenario, {-4, -5}, {4, -1.8});
        scenario.orders = {
            {.kind = OrderKind::Hold, .squad = "b"},
            {.squad = "a", .goal = Point{{0, 0}}, .formation = FormationSpec{FormationShape::Box}},
            {.squad = "a",
             .goal = Point{{22, 0}},
             .formation = FormationSpec{FormationShape::Box},
             .queued = true}};
        TurnedTrial run(scenario);
        run.run(50);
        QCOMPARE(run.count(16, [](Vec2d at) { return at.x > 18; }), 16);
    }

    void aQueuedPatrolBeginsWhereTheMoveEnded() {
        Scenario scenario = arenaOf({16, 16});
        placeSquad(scenario, {{-10, 0}}, dummy, "a");
        scenario.orders = {{.squad = "a", .goal = Point{{10, 0}}},
                           {.kind = OrderKind::Patrol, .squad = "a", .goal = Point{{10, 8}}, .queued = true}};
        TurnedTrial run(scenario);
        run.run(8);
        for (int second = 0; second < 20; ++second) {
            run.run(1);
            COMPARE_NEAR(run.at().x, 10, 1);
        }
    }

    void aGroupPassesAWaypointWithoutEachTouchingIt() {
        for (const MoveModel model : {MoveModel::Creature, MoveModel::Aircraft}) {
            Scenario scenario = arenaOf({36, 30});
            archetype(scenario, dummy).move.model = model;
            placeSquad(scenario, block({-22, -12}, 8, 8, 1.8), dummy, "a");
            scenario.orders = {{.squad = "a", .goal = Point{{24, -12}}, .via = {{0, 10}}}};
            TurnedTrial run(scenario);
            // The last has 42 m to the waypoint, and 17 m from there to x = 12.
            run.run(59.0 / 3 * 1.5);
            QCOMPARE(run.count(64, [](Vec2d at) { return at.x > 12; }), 64);
        }
    }
};

const muster::tests::Suite finishingSuite(muster::tests::run<FinishingTest>);
#include "finishing_test.moc"
