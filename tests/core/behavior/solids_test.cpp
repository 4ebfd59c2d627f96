// Nothing passes through what is solid: no blow, shot, blast or body.
#include "core/analysis/explanation.h"
#include "core/math/trig.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

enum class Barrier : std::uint8_t { Obstacle, Gate, Box };
constexpr std::array barriers{Barrier::Obstacle, Barrier::Gate, Barrier::Box};

/// Across the whole map, from `x` east.
void addBarrier(Scenario& scenario, Barrier kind, double x, double height, double thickness = 0.2) {
    const Polygon outline = rectangle(x, -60, x + thickness, 60);
    if (kind == Barrier::Obstacle) {
        scenario.map.obstacles.push_back({outline, height});
    } else if (kind == Barrier::Gate) {
        scenario.map.gates.push_back({.name = "door", .polygon = outline, .height = height});
    } else {
        scenario.map.boxes.push_back({{x + thickness / 2, 0, 0}, {thickness, 120, height}});
    }
}

/// One shot of 20, from one who stays where it is and senses through walls.
Scenario oneShot(double speed, Vec2d dummyPlace) {
    Scenario scenario = fighterAndDummy(dummyPlace);
    weapon(scenario) = {
        .damage = 20, .range = 30, .cooldown = 60, .projectile = ProjectileSpec{.speed = speed}};
    archetype(scenario).perception.lineOfSight = false;
    archetype(scenario).move.enabled = false;
    return scenario;
}

} // namespace

class SolidsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    /// At 10 m/s it flies 20 m in 2 s. That would peak at 10 m, so it takes the steepest arc, 5 m above a
    /// line that is 1.24 m high in the middle. At 100 m/s the arc is 0.1 m high.
    void aShotClearsWhatItsArcClears() {
        for (const Barrier kind : barriers) {
            for (const auto& [speed, height, wounds] :
                 {std::tuple(10, 6.0, 20), {10, 7.0, 0}, {100, 1.2, 20}, {100, 2.0, 0}}) {
                Scenario scenario = oneShot(speed, {20, 0});
                addBarrier(scenario, kind, 9.9, height);
                QCOMPARE(woundsAfter(scenario, 4), wounds);
            }
        }
    }

    void aShotIsShownWhereItFlies() {
        Chronicle trial(oneShot(10, {20, 0}), currentMath());
        trial.fight(41.0 / 30);
        COMPARE_NEAR(trial.simulation().results().projectiles.at(0).position.z, 6.24, 0.02);
    }

    void aHillStopsAShot() {
        Scenario scenario = oneShot(100, {20, 0});
        scenario.map.sculpting.push_back({.path = {{10, 0}}, .radius = 5, .amount = 4});
        QCOMPARE(woundsAfter(scenario, 2), 0);
    }

    void aShotGoesFlatUnderARoof() {
        Scenario scenario = oneShot(10, {20, 0});
        scenario.map.boxes.push_back({{10, 0, 2.5}, {30, 10, 0.3}});
        Chronicle trial(scenario, currentMath());
        trial.fight(41.0 / 30);
        COMPARE_NEAR(trial.simulation().results().projectiles.at(0).position.z, 1.24, 0.02);
        trial.fight(2);
        QCOMPARE(trial.wounds(1), 20);
    }

    void aGateThatShutsStopsAShotInFlight() {
        for (const bool homing : {false, true}) {
            Scenario scenario = oneShot(10, {20, 0});
            weapon(scenario).projectile.value().homing = homing;
            addBarrier(scenario, Barrier::Gate, 15, 30);
            scenario.map.gates[0].open = true;
            Chronicle trial(scenario, currentMath());
            trial.fight(1);
            trial.give(GateCommand{GateId{0}, false});
            trial.fight(1);
            QVERIFY(trial.simulation().results().projectiles.empty());
            trial.fight(2);
            QCOMPARE(trial.wounds(1), 0);
        }
    }

    void aBlastStopsAtAWall() {
        for (const Barrier kind : barriers) {
            Scenario scenario = oneShot(100, {20, 0});
            weapon(scenario).area = muster::Blast{.radius = 5, .falloff = 0};
            placeEnemy(scenario, {20, 3});
            placeEnemy(scenario, {23, 0});
            addBarrier(scenario, kind, 21.5, 4);
            QCOMPARE(woundsAfter(scenario, 1, 2), 20);
            QCOMPARE(woundsAfter(scenario, 1, 3), 0);
        }
    }

    void aBlastStopsAtAFloor() {
        Scenario scenario = oneShot(100, {20, 0});
        weapon(scenario).area = muster::Blast{.radius = 5, .falloff = 0};
        scenario.map.boxes.push_back({{22, 0, 2.5}, {12, 12, 0.2}});
        placeEnemy(scenario, {22, 0}).position.z = 2.7;
        QCOMPARE(woundsAfter(scenario, 1, 1), 20);
        QCOMPARE(woundsAfter(scenario, 1, 2), 0);
    }

    void aShotThatAGateStopsBurstsOnItsOwnSide() {
        Scenario scenario = oneShot(10, {20, 0});
        weapon(scenario).area = muster::Blast{.radius = 8, .falloff = 0};
        addBarrier(scenario, Barrier::Gate, 18, 30);
        scenario.map.gates[0].open = true;
        scenario.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}});
        scenario.orders.push_back({.kind = OrderKind::ShutGate, .gate = "door", .when = {.time = 1}});
        placeEnemy(scenario, {16, 3});
        QCOMPARE(woundsAfter(scenario, 4, 1), 0);
        QCOMPARE(woundsAfter(scenario, 4, 2), 20);
    }

    void aGateSetBackBetweenTowersIsShotAtFromAnAngle() {
        Scenario scenario = oneShot(100, {-50, 50});
        scenario.agents[0].position.xy = {0, 8};
        scenario.map.gates.push_back({.name = "door", .polygon = rectangle(20, -3, 21, 3), .health = 100});
        addWall(scenario, {18, 3}, {23, 9});
        addWall(scenario, {18, -9}, {23, -3});
        scenario.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .gate = "door"});
        Trial trial(scenario, currentMath());
        trial.run(2);
        COMPARE_NEAR(trial.simulation().results().gates.at(0).health, 0.8, 0.001);
    }

    void aLongWeaponDoesNotStrikeThroughAWallOrAFloor() {
        Scenario open = fighterAndDummy({2.5, 0});
        weapon(open).range = 3;
        archetype(open).perception.lineOfSight = false;
        for (const bool ordered : {false, true}) {
            if (ordered) {
                open.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}});
            }
            for (const Barrier kind : barriers) {
                Scenario walled = open;
                addBarrier(walled, kind, 1.15, 4);
                QCOMPARE(woundsAfter(walled, 3), 0);
            }
            Scenario beneath = open;
            beneath.map.boxes.push_back({{0, 0, 2.5}, {30, 30, 0.2}});
            beneath.agents[1].position.z = 2.7;
            QCOMPARE(woundsAfter(beneath, 3), 0);
            QCOMPARE(woundsAfter(open, 3), 60);
        }
    }

    void oneThatSensesThroughAWallWalksRoundIt() {
        Scenario scenario = oneShot(100, {6, 0});
        archetype(scenario).move.enabled = true;
        addWall(scenario, {3, -5}, {3.2, 5});
        Chronicle trial(scenario, currentMath());
        trial.fight(1);
        QCOMPARE(trial.wounds(1), 0);
        QVERIFY(stepAndExplain(trial.simulation(), AgentId{0})
                    .value()
                    .summary.starts_with("Chases agent 1, with no line of fire."));
        trial.fight(5);
        QCOMPARE(trial.wounds(1), 20);
    }

    void itPrefersAnEnemyThatItCanHitToANearerOneBehindAWall() {
        Scenario scenario = oneShot(100, {6, 0});
        placeEnemy(scenario, {-20, 0});
        addBarrier(scenario, Barrier::Obstacle, 3, 4);
        QCOMPARE(woundsAfter(scenario, 2, 2), 20);
    }

    void noFlyerEntersABoxThatFloats() {
        for (const double speed : {4, 12, 40}) {
            for (const double thickness : {0.1, 6.0}) {
                for (const double degrees : {0, 35}) {
                    Scenario scenario = promptStage();
                    archetype(scenario).move = {.model = MoveModel::Aircraft, .speed = speed};
                    archetype(scenario).collider = {.radius = 0.5, .height = 0.6};
                    scenario.map.boxes.push_back({{0, 0, 0.5}, {thickness, 200, 30}, degrees});
                    for (const double y : {-9, 0, 9}) {
                        place(scenario, {-25, y}, Vec2d{25, -y});
                    }
                    Trial trial(scenario, currentMath());
                    for (int tick = 0; tick < 300; ++tick) {
                        trial.step();
                        for (int agent = 0; agent < 3; ++agent) {
                            const double across = dot(trial.place(agent), directionAtDegrees(degrees));
                            QVERIFY(across < -thickness / 2 || trial.pose(agent).position.z > 30);
                        }
                    }
                }
            }
        }
    }

    void aFlyerStartsAndStaysUnderARoof() {
        Scenario scenario = promptStage();
        archetype(scenario).move.model = MoveModel::Aircraft;
        archetype(scenario).aircraft.hoverHeight = {5, 5};
        scenario.map.boxes.push_back({{0, 0, 3}, {20, 20, 17}});
        place(scenario, {0, 0});
        Trial trial(scenario, currentMath());
        for (int tick = 0; tick < 60; ++tick, trial.step()) {
            QCOMPARE_LT(trial.pose().position.z + 1.8, 3.01);
        }
    }

    void anObstacleOverheadStopsOneThatIsThrownUp() {
        Scenario scenario = promptStage();
        scenario.map.obstacles.push_back({.polygon = rectangle(-5, -5, 5, 5), .height = 1, .base = 3});
        place(scenario, {0, 0});
        Trial trial(scenario, currentMath());
        trial.give(LaunchCommand{AgentId{0}, {0, 0, 20}});
        for (int tick = 0; tick < 60; ++tick, trial.step()) {
            QCOMPARE_LT(trial.pose().position.z + 1.8, 3.01);
        }
    }

    /// It is in the air for 1.2 s, and comes down 6 m on.
    void oneThrownOntoAShutGateEndsBesideIt() {
        Scenario scenario = promptStage();
        addBarrier(scenario, Barrier::Gate, 3, 1, 8);
        place(scenario, {0, 0});
        Trial trial(scenario, currentMath());
        trial.give(LaunchCommand{AgentId{0}, {5, 0, 12}});
        trial.run(3);
        COMPARE_NEAR(trial.place().x, 2.6, 0.05);
    }

    void aLaunchedAgentIsStoppedByABoxThatFloats() {
        for (const double speed : {15, 90}) {
            Scenario scenario = promptStage();
            scenario.map.boxes.push_back({{6, 0, 2}, {0.2, 40, 30}});
            place(scenario, {0, 0});
            Trial trial(scenario, currentMath());
            trial.give(LaunchCommand{AgentId{0}, {speed, 0, 15}});
            for (int tick = 0; tick < 30; ++tick) {
                trial.step();
                QCOMPARE_LT(trial.place().x, 5.9);
            }
        }
    }
};

const tests::Suite solidsSuite(tests::run<SolidsTest>);
#include "solids_test.moc"
