// Sections 1 to 6, on one agent, against figures worked out from the formulas.
#include "tests/core/movement/both_maths.h"
#include "tests/suite.h"

#include <set>

using namespace muster;
using namespace muster::scenes;
using enum MoveEventKind;

namespace {

constexpr AgentId first{0};

Scenario loneWalker(NavigationMode mode = NavigationMode::Direct) {
    Scenario scenario = promptStage(mode);
    place(scenario, {0, 0}, Vec2d{30, 40});
    return scenario;
}

Scenario loneIdler(Control control = Control::Own) {
    Scenario scenario = promptStage();
    place(scenario, {0, 0}).control = control;
    return scenario;
}

} // namespace

class IntentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void walksStraightToItsGoalAndRests() {
        Trial trial(loneWalker(), currentMath());
        const AgentRecord start = trial.watch();
        COMPARE_NEAR(start.distance.straightDistance, 50, 1e-3);
        COMPARE_NEAR(start.velocity.velocity.x, 1.8, 1e-3);
        COMPARE_NEAR(start.velocity.velocity.y, 2.4, 1e-3);
        COMPARE_NEAR(trial.speed(), 20.0 / 30, 1e-3);
        trial.run(18);
        QCOMPARE_LT(length(trial.place() - Vec2d{30, 40}), 0.5);
        QCOMPARE(trial.speed(), 0);
        QCOMPARE(trial.events(), (std::vector{Started, Arrived}));
    }

    void brakesFromItsBrakingDistance() {
        Scenario scenario = loneWalker();
        archetype(scenario).move.speed = 10;
        archetype(scenario).move.deceleration = 5;
        Trial trial(scenario, currentMath());
        AgentRecord record;
        while (!record.speed.braking) {
            record = trial.watch();
        }
        COMPARE_NEAR(record.speed.brakingDistance, 10, 1e-2);
        COMPARE_NEAR(record.direction.distanceLeft, 10 - 1.0 / 6, 1.0 / 6 + 0.01);
        trial.run(4);
        QCOMPARE_LT(length(trial.place() - Vec2d{30, 40}), 0.5);
    }

    void reactsAfterItsDelayInEveryMode() {
        for (const auto mode : {NavigationMode::Direct, NavigationMode::AStar, NavigationMode::FlowField}) {
            Scenario scenario = loneWalker(mode);
            archetype(scenario).navigation.reactionTime = {1, 1};
            Trial trial(scenario, currentMath());
            trial.run(0.9);
            QCOMPARE(trial.speed(), 0);
            trial.run(0.6);
            QCOMPARE_GT(trial.speed(), 2);
        }
    }

    void reactionDelaysDifferBetweenAgents() {
        Scenario scenario = promptStage();
        archetype(scenario).navigation.reactionTime = {0, 2};
        for (const Vec2d start : block({}, 1, 20, 5)) {
            place(scenario, start, start + Vec2d{20, 0});
        }
        Trial trial(scenario, currentMath());
        trial.run(1);
        int moving = 0;
        for (int agent = 0; agent < 20; ++agent) {
            moving += trial.speed(agent) > 0 ? 1 : 0;
        }
        QVERIFY(moving > 3 && moving < 17);
    }

    void goalThatMovesDuringTheCooldownPatchesThePath() {
        Scenario scenario = promptStage(NavigationMode::AStar);
        // A new order waits for a quarter of it.
        archetype(scenario).navigation.cooldown = 12;
        addWall(scenario, {5, -10}, {6, 10});
        place(scenario, {0, 0}, Vec2d{20, 0});
        Trial trial(scenario, currentMath());
        trial.run(0.5);
        const std::size_t planned = trial.simulation().pathOf(first).size();
        for (int tick = 1; tick <= 60; ++tick) {
            trial.give(MoveCommand{first, {{20 + tick * 0.04, 0}}});
            QVERIFY(trial.watch().direction.patched);
            QCOMPARE_LE(trial.simulation().pathOf(first).size(), planned + 1);
        }
        trial.run(15);
        QCOMPARE_LT(length(trial.place() - Vec2d{22.4, 0}), 0.5);
    }

    void stopsWhenTold() {
        Trial trial(loneWalker(NavigationMode::AStar), currentMath());
        trial.run(2);
        trial.give(StopCommand{first});
        QCOMPARE(trial.watch().direction.halt, Halt::ToldToStand);
        trial.run(0.2);
        QCOMPARE(trial.speed(), 0);
    }

    void returnsToItsPostAndSignalsOnce() {
        Scenario scenario = loneWalker();
        archetype(scenario).returning = {.speedMultiplier = 2, .acceptanceRadius = 3};
        Trial trial(scenario, currentMath());
        trial.run(5);
        trial.give(ReturnCommand{first});
        AgentRecord record = trial.watch();
        QCOMPARE(record.state.after, MoveState::Returning);
        COMPARE_NEAR(record.speed.speed, 6, 1e-3);
        while (record.state.after == MoveState::Returning) {
            record = trial.watch();
        }
        QVERIFY(record.state.justFinished);
        COMPARE_NEAR(record.distance.straightDistance, 2.9, 0.11);
        record = trial.watch();
        QVERIFY(!record.state.justFinished);
        QCOMPARE(record.decision.behavior, Behavior::Idle);
    }

    void idleAgentFollowsItsField() {
        Scenario scenario = loneIdler();
        addWall(scenario, {5, -5}, {6, 5});
        archetype(scenario).idle = {.follow = Point{{12, 0}}, .speedMultiplier = 0.5, .acceptanceRadius = 1};
        Trial trial(scenario, currentMath());
        trial.run(2);
        QCOMPARE(trial.watch().direction.mode, NavigationMode::FlowField);
        COMPARE_NEAR(trial.speed(), 1.5, 0.01);
        trial.run(12);
        COMPARE_NEAR(length(trial.place() - Vec2d{12, 0}), 0.95, 0.1);
    }

    void onlyAFlyerFallsBackToAStraightLine() {
        Scenario scenario = promptStage(NavigationMode::FlowField);
        addWall(scenario, {5, -60}, {6, 60});
        const ArchetypeId flyer = addArchetype(scenario);
        archetype(scenario, flyer).move.model = MoveModel::Aircraft;
        archetype(scenario, flyer).aircraft.hoverHeight = {10, 10};
        place(scenario, {0, 0}, Vec2d{20, 0});
        place(scenario, {0, 10}, Vec2d{20, 10}, flyer);
        Trial trial(scenario, currentMath());
        trial.run(1);
        QVERIFY(trial.watch(0).direction.unreachable);
        QVERIFY(trial.watch(1).direction.straightFallback);
        trial.run(10);
        QCOMPARE_LT(trial.place(0).x, 5);
        QCOMPARE(trial.pose(0).state, MoveState::Arrived);
        QCOMPARE_LT(length(trial.place(1) - Vec2d{20, 10}), 0.5);
    }

    void slowsStackAndWearOff() {
        Scenario scenario = loneWalker();
        archetype(scenario).move.slowImmunity = 0.25;
        Trial trial(scenario, currentMath());
        trial.give(SlowCommand{first, 0.5, 1});
        trial.give(SlowCommand{first, 0.2, 2});
        COMPARE_NEAR(trial.watch().speed.speed, 3 * (0.4 + 0.6 * 0.25), 1e-3);
        trial.run(1);
        COMPARE_NEAR(trial.watch().speed.speed, 3 * (0.8 + 0.2 * 0.25), 1e-3);
        trial.run(1);
        COMPARE_NEAR(trial.watch().speed.speed, 3, 1e-3);
    }

    void angleAndDistanceMapsScaleTheSpeed() {
        Scenario scenario = promptStage();
        archetype(scenario).move.angleMap = {.fromAngle = 30, .toAngle = 150, .ahead = 1, .behind = 0.2};
        archetype(scenario).move.distanceMap = {
            .nearDistance = 4, .farDistance = 20, .nearFactor = 0.5, .farFactor = 1.5};
        place(scenario, {0, 0}, Vec2d{0, 8}).yaw = 0;
        const SpeedRecord speed = Trial(scenario, currentMath()).watch().speed;
        COMPARE_NEAR(speed.angleMap, 0.6, 1e-3);
        COMPARE_NEAR(speed.distanceMap, 1.5 - 0.75 * 0.75, 1e-3);
        COMPARE_NEAR(speed.speed, 3 * 0.6 * 0.9375, 1e-2);
    }

    void playerInputIsClampedScaledAndUsedUp() {
        Trial trial(loneIdler(Control::Player), currentMath());
        trial.give(InputCommand{first, {0, 0.5}});
        COMPARE_NEAR(trial.watch().velocity.velocity.y, 1.5, 1e-3);
        trial.give(InputCommand{first, {3, 0}});
        trial.give(InputCommand{first, {0, 4}});
        const AgentRecord record = trial.watch();
        QCOMPARE(record.direction.halt, Halt::Player);
        COMPARE_NEAR(record.velocity.velocity.x, 1.8, 1e-3);
        QCOMPARE(length(trial.watch().velocity.velocity), 0);
    }

    void playerHasLessControlInTheAir() {
        Trial trial(loneIdler(Control::Player), currentMath());
        trial.give(LaunchCommand{first, {0, 0, 10}});
        trial.step();
        for (int tick = 0; tick < 15; ++tick) {
            trial.give(InputCommand{first, {1, 0}});
            COMPARE_NEAR(trial.watch().velocity.velocity.x, 3 * 0.2, 1e-3);
        }
        COMPARE_NEAR(trial.speed(), 20 * 0.2 * 0.5, 0.01);
    }

    void drivenAndDisabledAgentsSkipTheMoveAndAreAvoided() {
        Scenario scenario = loneIdler(Control::External);
        const ArchetypeId statue = addArchetype(scenario);
        archetype(scenario, statue).move.enabled = false;
        place(scenario, {10, 5}, Vec2d{20, 20}, statue);
        place(scenario, {-5, 5}, Vec2d{20, 5});
        Trial trial(scenario, currentMath());
        trial.give(DriveCommand{first, {2, 5, 0}, 90});
        trial.give(LaunchCommand{AgentId{1}, {5, 0, 5}});
        QVERIFY(!trial.watch(0).moved);
        COMPARE_NEAR(trial.pose(0).yawDegrees(), 90, 0.01);
        for (int tick = 0; tick < 330; ++tick) {
            trial.step();
            QCOMPARE_GT(std::min(length(trial.place(2) - Vec2d{2, 5}), length(trial.place(2) - Vec2d{10, 5})),
                        0.72);
        }
        QCOMPARE(trial.place(0), (Vec2d{2, 5}));
        QCOMPARE(trial.place(1), (Vec2d{10, 5}));
        QCOMPARE_LT(length(trial.place(2) - Vec2d{20, 5}), 0.5);
    }

    void launchFliesAnArcLandsAndRecovers() {
        Scenario scenario = loneIdler();
        archetype(scenario).move.launchImmunity = 0.5;
        Trial trial(scenario, currentMath());
        trial.give(LaunchCommand{first, {8, 0, 12}});
        trial.give(LaunchCommand{first, {0, 0, 8}});
        const AgentRecord record = trial.watch();
        COMPARE_NEAR(record.launch.added.z, 10, 1e-3);
        COMPARE_NEAR(record.launch.countdown, 3, 1e-3);
        QCOMPARE(trial.watch().direction.halt, Halt::Launched);
        trial.run(13.0 / 30);
        COMPARE_NEAR(trial.pose().position.z, 10.0 * 10 / (2 * 20), 0.01);
        trial.run(1);
        // A second in the air at 4 m/s, and a slide of 4^2 / (2 * 20).
        COMPARE_NEAR(trial.place().x, 4.4, 0.15);
        QCOMPARE(trial.pose().position.z, 0);
        QCOMPARE(trial.events(), (std::vector{MoveEventKind::Launched, Landed}));
        QCOMPARE(trial.watch().direction.halt, Halt::NoGoal);
    }

    void aThrownBodyGainsNoSpeedFromItsNeighbors() {
        Scenario scenario = loneIdler();
        place(scenario, {0.7, 0}).control = Control::External;
        place(scenario, {-0.75, 0}).control = Control::External;
        Trial trial(scenario, currentMath());
        trial.give(LaunchCommand{first, {0.2, 0, 3}});
        // It is in the air for 0.3 s, and then has next to nothing to slide off.
        for (int tick = 0; tick < 12; ++tick) {
            trial.step();
            QCOMPARE_LE(length(trial.pose().velocity.xy()), 0.201);
        }
        QCOMPARE(trial.watch().direction.halt, Halt::NoGoal);
    }

    void launchesSumAlikeInAnyOrder() {
        std::array<LaunchCommand, 4> launches{{{first, {31.7, 0, 1}, AgentId{4}},
                                               {first, {1e-3, 0.1, 0}, AgentId{3}},
                                               {first, {-29.9, 0.7, 0}, AgentId{2}},
                                               {first, {0.1, 1e-3, 0}, AgentId{1}}}};
        std::set<Hash> hashes;
        do {
            Trial trial(loneIdler(), currentMath());
            std::ranges::for_each(launches, [&](const LaunchCommand& launch) { trial.give(launch); });
            trial.step();
            hashes.insert(trial.simulation().hash());
        } while (std::ranges::prev_permutation(launches, {}, &LaunchCommand::instigator).found);
        QCOMPARE(hashes.size(), 1);
    }

    void commandsThatMakeNoSenseDoNothing() {
        Trial commanded(loneIdler(), currentMath());
        commanded.give(MoveCommand{AgentId{7}, {{1, 1}}});
        commanded.give(DriveCommand{first, {1, 1, 0}});
        commanded.step();
        Trial plain(loneIdler(), currentMath());
        plain.step();
        QCOMPARE(commanded.simulation().hash(), plain.simulation().hash());
    }
};

const tests::Suite intentSuite(tests::run<IntentTest>);
#include "intent_test.moc"
