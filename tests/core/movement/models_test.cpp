// Sections 10 and 11: creatures, vehicles and aircraft.
#include "core/math/trig.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/verdict.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

Scenario modelStage(MoveModel model) {
    Scenario scenario = promptStage();
    archetype(scenario).move.model = model;
    archetype(scenario).move.speed = 6;
    archetype(scenario).collider.radius = 0.6;
    return scenario;
}

struct Drive {
    double totalTurn = 0;
    /// In radians a metre.
    double sharpestTurn = 0;
    double fastestSlide = 0;
    double seconds = 0;
    bool reversed = false;
};

/// Until agent 0 arrives, or 20 s have passed.
Drive driveTo(Scenario scenario, Vec2d goal) {
    place(scenario, {}, goal).yaw = 0;
    Trial trial(scenario, currentMath());
    Drive drive;
    for (MoveState state = MoveState::Moving; state != MoveState::Arrived && drive.seconds < 20;
         drive.seconds += 1.0 / 30) {
        const AgentRecord record = trial.watch();
        const Vec2d step = seenFrom(record.yaw.headingBefore, record.collision.step);
        const double turn = std::abs(std::asin(cross(record.yaw.headingBefore, record.yaw.heading)));
        drive.totalTurn += turn;
        drive.sharpestTurn = max(drive.sharpestTurn, turn / max(length(step), 0.02));
        drive.fastestSlide = max(drive.fastestSlide, std::abs(step.y) * 30);
        drive.reversed = drive.reversed || step.x < -0.01;
        state = record.state.after;
    }
    return drive;
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void creatureTurnsAtItsRate() {
        Scenario scenario = promptStage();
        archetype(scenario).move.turnRate = 90;
        place(scenario, {}, Vec2d{0, 50}).yaw = 0;
        Trial trial(scenario, currentMath());
        trial.run(0.5);
        COMPARE_NEAR(trial.pose().yawDegrees(), 45, 0.2);
        trial.run(1);
        COMPARE_NEAR(trial.pose().yawDegrees(), 90, 0.2);
    }

    void creatureFacesItsMovementOrItsPath() {
        for (const Facing facing : {Facing::Movement, Facing::Path}) {
            Scenario scenario = promptStage();
            archetype(scenario).move.facing = facing;
            place(scenario, {-5, 0}, Vec2d{50, 0});
            place(scenario, {5, 0}, Vec2d{-50, 0});
            Trial trial(scenario, currentMath());
            trial.run(1.5);
            const AgentRecord record = trial.watch();
            QCOMPARE_LT(record.velocityAfter.y, -0.5);
            const Vec2d expected =
                facing == Facing::Path ? record.direction.direction : unit(record.velocityAfter.xy());
            QCOMPARE_LT(length(record.yaw.heading - expected), 0.01);
        }
    }

    void gripRemovesACreaturesSlide() {
        const auto overshoot = [](double grip) {
            Scenario scenario = modelStage(MoveModel::Creature);
            archetype(scenario).move.acceleration = archetype(scenario).move.deceleration = 4;
            archetype(scenario).move.grip = grip;
            place(scenario, {-50, 0}, Vec2d{50, 0});
            Trial trial(scenario, currentMath());
            trial.run(3);
            const double turnAt = trial.place().x;
            trial.give(MoveCommand{AgentId{0}, {{turnAt, 55}}});
            trial.run(1.5);
            return trial.place().x - turnAt;
        };
        // Grip alone would stop a slide of 6 m/s within 6 / 8 m; braking alone needs 6^2 / (2 * 4).
        QCOMPARE_LT(overshoot(8), 0.75);
        QCOMPARE_GT(overshoot(0), 4);
    }

    void vehicleReachesGoalsBesideAndBehindWithoutSliding() {
        for (const Vec2d goal :
             {Vec2d{0, 3}, Vec2d{-4, 0}, Vec2d{-2, -3}, Vec2d{3, 2.5}, Vec2d{0, -1}, Vec2d{-30, 1}}) {
            const Drive drive = driveTo(modelStage(MoveModel::Vehicle), goal);
            QCOMPARE_LT(drive.seconds, 10);
            QCOMPARE_LT(drive.totalTurn, 1.3 * pi<double>);
            QCOMPARE_LT(drive.sharpestTurn, 0.255);
            QCOMPARE_LT(drive.fastestSlide, 0.05);
        }
    }

    void vehicleReversesOnlyWhenThatIsQuicker() {
        QVERIFY(driveTo(modelStage(MoveModel::Vehicle), {-8, 0}).reversed);
        QVERIFY(!driveTo(modelStage(MoveModel::Vehicle), {-50, 0}).reversed);
    }

    void steeringAngleIsLimitedInSizeAndRate() {
        Scenario scenario = modelStage(MoveModel::Vehicle);
        archetype(scenario).vehicle.steeringRate = 30;
        place(scenario, {}, Vec2d{-40, 40}).yaw = 0;
        Trial trial(scenario, currentMath());
        for (int tick = 1; tick <= 40; ++tick) {
            COMPARE_NEAR(toDegrees(trial.watch().yaw.steeringAngle), std::min(tick, 35), 0.05);
        }
    }

    void vehicleBacksAwayFromAWall() {
        Scenario scenario = modelStage(MoveModel::Vehicle);
        addWall(scenario, {1, -60}, {2, 60});
        const Drive drive = driveTo(scenario, {-50, 5});
        QVERIFY(drive.reversed);
        QCOMPARE_LT(drive.seconds, 15);
    }

    void aircraftReachesAGoalInsideItsTurnWithoutOrbiting() {
        for (const Vec2d goal : {Vec2d{0, 3}, Vec2d{-4, 0}, Vec2d{-2, -3}, Vec2d{3, 2.5}, Vec2d{0, 6}}) {
            const Drive drive = driveTo(modelStage(MoveModel::Aircraft), goal);
            QCOMPARE_LT(drive.seconds, 9);
            QCOMPARE_LT(drive.totalTurn, 2 * pi<double>);
            QCOMPARE_LT(drive.sharpestTurn, 1.02 / 6);
        }
    }

    void twoFlightsCrossWithoutTouching() {
        Scenario scenario = modelStage(MoveModel::Aircraft);
        scenario.sim.math = currentMath();
        archetype(scenario).move.speed = 10;
        archetype(scenario).aircraft.hoverHeight = {3, 3};
        for (const Vec2d start : block({-40, 0}, 4, 5, 3)) {
            place(scenario, start, start + Vec2d{80, 0});
            place(scenario, leftOf(start), leftOf(start) + Vec2d{0, 80});
        }
        const Verdict verdict = judge(scenario, 30);
        QCOMPARE_LT(verdict.overlap, 0);
        QCOMPARE(verdict.arrived, 1);
        QCOMPARE_LT(verdict.restlessness, 0.02);
    }

    void aircraftHoversOverWalkersAndBanksIntoTurns() {
        Scenario scenario = modelStage(MoveModel::Aircraft);
        archetype(scenario).aircraft.hoverHeight = {3, 4};
        const ArchetypeId walker = addArchetype(scenario);
        archetype(scenario, walker).move.model = MoveModel::Creature;
        place(scenario, {}, Vec2d{-50, 1}).yaw = 0;
        place(scenario, {1, 0}, std::nullopt, walker);
        Trial trial(scenario, currentMath());
        QVERIFY(trial.watch().avoidance.encounters.empty());
        trial.run(2);
        const AgentRecord record = trial.watch();
        QVERIFY(record.position.z >= 3 && record.position.z <= 4);
        COMPARE_NEAR(record.position.z, record.tilt.hoverHeight, 0.01);
        COMPARE_NEAR(toDegrees(std::asin(cross(record.yaw.heading, record.tilt.up.xy()))), 35, 1);
        // A capsule 1.8 m tall and 0.6 m round has a half shaft of 0.3 m.
        COMPARE_NEAR(record.tilt.centreHeight, 0.3 * std::cos(toRadians(35)) + 0.6, 0.01);
    }

    void leansForwardWhileSpeedingUp() {
        Scenario scenario = promptStage();
        archetype(scenario).move.acceleration = 1;
        place(scenario, {}, Vec2d{50, 0});
        Trial trial(scenario, currentMath());
        trial.run(2);
        COMPARE_NEAR(trial.pose().up.x, std::sin(toRadians(6)), 0.003);
        trial.run(3);
        COMPARE_NEAR(trial.pose().up.x, 0, 0.003);
    }
};

const tests::Suite modelsSuite(tests::run<ModelsTest>);
#include "models_test.moc"
