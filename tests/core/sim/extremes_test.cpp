// Valid scenarios whose numbers, worked out naively, are too large for fixed point.
#include "core/movement/scalar/coasting.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

class ExtremesTest : public QObject {
    Q_OBJECT

    static inline const RunOptions oneLane{.threads = 1, .simd = Simd::Scalar};
    std::uint64_t overflowsBefore_ = 0;

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }
    void init() { overflowsBefore_ = overflowCount(); }
    void cleanup() const { QCOMPARE(overflowCount(), overflowsBefore_); }

    void aSlowShotFliesForMinutes() {
        Scenario scenario = fighterAndDummy({400, 0});
        scenario.map.bounds = Bounds{{-10, -10}, {410, 10}};
        scenario.sim.tickRate = 120;
        weapon(scenario) = {
            .range = 500, .cooldown = 60, .windUp = 0, .swing = 0, .projectile = ProjectileSpec{.speed = 1}};
        Trial trial(scenario, currentMath(), oneLane);
        trial.run(2);
        COMPARE_NEAR(trial.simulation().results().projectiles.at(0).position.x, 2, 0.05);
        QCOMPARE(trial.pose(1).health, 1);
    }

    void aFormationMarchesOnAGoalFarOffTheMap() {
        Scenario scenario = stage({8000, 10});
        place(scenario, {-7990, 0});
        scenario.orders.push_back({.team = TeamId{}, .goal = Point{{1e7, 0}}, .formation = FormationSpec{}});
        Trial trial(scenario, currentMath(), oneLane);
        trial.run(5);
        // A formation keeps to 85% of its slowest's speed.
        COMPARE_NEAR(trial.speed(), 3 * 0.85, 0.1);
    }

    void aVehicleThatCrawlsInReverseGoesForward() {
        Scenario scenario = stage({1000, 300});
        archetype(scenario).move.model = MoveModel::Vehicle;
        archetype(scenario).move.speed = 1;
        archetype(scenario).vehicle.turnRadius = 100;
        archetype(scenario).vehicle.reverseSpeed = 0.05;
        place(scenario, {-990, 0}, Vec2d{990, 0});
        Trial trial(scenario, currentMath(), oneLane);
        trial.run(2);
        COMPARE_NEAR(trial.pose().velocity.x, 1, 0.01);
    }

    void oneThatIsHeldUpDeepInsideItsGoalDoesNotCoast() {
        const MoveSettings<Fixed> settings = makeMoveSettings<Fixed>(Archetype{}, Scenario{});
        UpdateRate rate{.moveInterval = 8};
        Block<Fixed> block{};
        block.count = 1;
        Agent<Fixed> agent{};
        agent.settings = {&settings};
        agent.updateRate = {&rate};
        block.sources.firstOfChunk[0] = &agent;
        block.elapsed[0] = 0.1;
        block.speed[0] = block.distanceLeft[0] = 1;
        block.acceptanceRadius[0] = 100;
        block.clearTicks[0] = 5;
        const auto battle = battleOf(stage({5, 5}));
        const Navigator navigator(*battle->world, {});
        const Physics<Fixed> physics{.timeStep = 0.1};
        const GroundSpeeds speeds(battle->scenario, *battle->world);
        const std::uint64_t overflows = overflowCount();
        planCoasts<Fixed>(block, {*battle->world, navigator, RouteStore(), physics, speeds, 0});
        QCOMPARE(rate.nextMove, 1);
        QCOMPARE(overflowCount(), overflows);
    }

    void aCrushPartsByForcesWithinTheSpeedLimit() {
        Scenario scenario = stage({400, 400});
        scenario.sim.tickRate = 120;
        Archetype& unit = archetype(scenario);
        unit.move.speed = 100;
        unit.move.acceleration = 0.5;
        unit.collision.stiffness = 0;
        unit.avoidance = {.solver = Solver::ForceField, .horizon = 10, .forceStrength = 4};
        unit.pressure = {.repulsion = 2, .relief = 2, .range = 3};
        place(scenario, {-1.6, 0}, Vec2d{-300, 0});
        for (const Vec2d spot : block({}, 4, 4, 0.3)) {
            place(scenario, spot, Vec2d{-300, 0});
        }
        Trial trial(scenario, currentMath(), oneLane);
        for (Tick tick = 0; tick < 60; ++tick) {
            trial.step();
            QCOMPARE_LE(trial.speed(), 1.25 * speedLimit);
        }
    }
};

const tests::Suite extremesSuite(tests::run<ExtremesTest>);
#include "extremes_test.moc"
