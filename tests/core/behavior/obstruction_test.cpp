// Agents that stand in the way of others: ranks, doors, queues and piles.
#include "tests/core/behavior/turned_trial.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// A wall along x = 0, with gates 2 m wide at y = 0 and further north.
Scenario twoGates(double north) {
    Scenario scenario = arenaOf({24, 18});
    addWall(scenario, {0, -18}, {1, -1});
    addWall(scenario, {0, 1}, {1, north - 1});
    addWall(scenario, {0, north + 1}, {1, 18});
    return scenario;
}

} // namespace

class ObstructionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addMathsAndTurns(); }

    void walkersGoRoundARankAndOutOfAPocket() {
        for (const bool hasWings : {false, true}) {
            Scenario scenario = arenaOf({26, 16});
            placeCrowd(scenario, block({-14, 0.2}, 3, 3), {20, 0});
            placeSquad(scenario, block({0, 0}, 1, 13, 1), dummy, "rank");
            for (const double y : hasWings ? std::vector{-6.0, 6.0} : std::vector<double>()) {
                placeSquad(scenario, block({-2.5, y}, 4, 1, 1), dummy, "rank");
            }
            scenario.orders.push_back({.kind = OrderKind::Hold, .squad = "rank"});
            TurnedTrial run(scenario);
            run.run(35);
            QCOMPARE(run.count(9, [](Vec2d at) { return at.x > 15; }), 9);
            COMPARE_NEAR(length(run.at(15)), 0, 0.1);
        }
    }

    void oneWhoStandsByACornerIsPassedOnItsOtherSide() {
        Scenario scenario = arenaOf({14, 12});
        addWall(scenario, {0, -12}, {2, 2});
        place(scenario, {-8, -4}, Vec2d{8, -4}, dummy);
        placeSquad(scenario, {{-0.3, 2.7}}, dummy, "post");
        scenario.orders.push_back({.kind = OrderKind::Hold, .squad = "post"});
        TurnedTrial run(scenario);
        run.run(14);
        COMPARE_NEAR(length(run.at() - Vec2d{8, -4}), 0, 0.6);
    }

    void aPluggedGateIsLeftForAnother() {
        Scenario scenario = twoGates(12);
        placeCrowd(scenario, block({-10, 0}, 2, 3), {12, 0});
        placeSquad(scenario, block({0.5, 0}, 1, 2, 0.9), dummy, "plug");
        scenario.orders.push_back({.kind = OrderKind::Hold, .squad = "plug"});
        TurnedTrial run(scenario);
        run.run(35);
        QCOMPARE(run.count(6, [](Vec2d at) { return at.x > 8; }), 6);
    }

    void aLongQueueSpillsOverToASecondGateAndAShortOneDoesNot() {
        for (const int files : {1, 15}) {
            Scenario scenario = twoGates(12);
            placeCrowd(scenario, block({-12, 0}, 14, files), {14, 0});
            TurnedTrial run(scenario);
            int inSecondGate = 0;
            for (int tick = 0; tick < 600; tick += 5) {
                run.run(5.0 / 30);
                inSecondGate +=
                    run.count(14 * files, [](Vec2d at) { return at.x > 0 && at.x < 1 && at.y > 6; });
            }
            QCOMPARE(inSecondGate > 20, files > 1);
            QCOMPARE(inSecondGate == 0, files == 1);
        }
    }

    void aGiantLeavesFreeTheDoorThatShutsItOut() {
        Scenario scenario = arenaOf({22, 10});
        addWallWithGap(scenario, 0, 2, 2.4);
        placeCrowd(scenario, block({-16, 0}, 5, 5), {15, 0});
        const ArchetypeId giant = addArchetype(scenario);
        archetype(scenario, giant).collider.radius = 1.6;
        place(scenario, {-6, 0}, Vec2d{15, 0}, giant);
        TurnedTrial run(scenario);
        run.run(30);
        QCOMPARE(run.count(25, [](Vec2d at) { return at.x > 2; }), 25);
    }

    void thoseWhoHaveArrivedJustInsideADoorMakeRoom() {
        Scenario scenario = arenaOf({22, 14});
        addWallWithGap(scenario, 0, 0.5, 2);
        placeCrowd(scenario, block({-10, 0}, 10, 10), {2.5, 0});
        TurnedTrial run(scenario);
        run.run(60);
        QCOMPARE(run.count(100, [](Vec2d at) { return at.x > 0 && at.x < 14; }), 100);
        for (int agent = 0; agent < 100; ++agent) {
            QCOMPARE_LT(run.speed(agent), 0.05);
        }
    }

    void aPileClears() {
        constexpr int count = 500;
        Scenario scenario = arenaOf({25, 25});
        placeSquad(scenario, std::vector<Vec2d>(count, {1, 2}), dummy, "");
        TurnedTrial run(scenario);
        run.run(12);
        const std::vector<Vec2d> places = positionsIn(run.simulation());
        for (const Vec2d one : places) {
            QCOMPARE(std::ranges::count_if(places, [&](Vec2d other) { return length(other - one) < 0.72; }),
                     1);
        }
    }

    void shootersWhoHoldGoBackToTheirPlaces() {
        Scenario scenario = arenaOf({26, 16});
        weapon(scenario).range = 25;
        weapon(scenario).damage = 0.1;
        weapon(scenario).projectile.emplace();
        const std::vector<Vec2d> places = block({0, 0}, 1, 6, 1.5);
        placeSquad(scenario, places, fighter, "bows");
        placeCrowd(scenario, block({-12, 0}, 7, 7), {20, 0});
        placeEnemy(scenario, {10, 13});
        scenario.orders.push_back({.kind = OrderKind::Hold, .squad = "bows"});
        TurnedTrial run(scenario);
        run.run(40);
        for (int agent = 0; const Vec2d held : places) {
            COMPARE_NEAR(length(run.at(agent++) - held), 0, 0.6);
        }
    }
};

const muster::tests::Suite obstructionSuite(muster::tests::run<ObstructionTest>);
#include "obstruction_test.moc"
