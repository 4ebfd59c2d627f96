// A game's own AI: velocities, goals and targets.
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr AgentId pawn{0};

} // namespace

class SteeringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aVelocityLastsAndAFacingNeedNotFollowIt() {
        Scenario scenario = arena();
        place(scenario, {-30, 0}, {}, dummy);
        Trial trial(scenario, currentMath());
        for (const Vec2d velocity : {Vec2d{1, 0.5}, Vec2d{7, 0}, Vec2d{0, 0}}) {
            trial.give(SteerCommand{.agents = pawn, .velocities = only(velocity), .yaws = only(90.0)});
            trial.run(2);
            COMPARE_NEAR(length(as<double>(trial.pose().velocity.xy()) - velocity), 0, 0.02);
            COMPARE_NEAR(trial.pose().yawDegrees(), 90, 0.5);
            QCOMPARE(trial.pose().behavior, Behavior::Steered);
        }
        trial.give(MoveCommand{pawn, {{-20, 0}}});
        trial.run(5);
        COMPARE_NEAR(length(trial.place() - Vec2d{-20, 0}), 0, 0.5);
        QCOMPARE_GT(std::abs(trial.pose().yawDegrees()), 150);
    }

    void theSteeredStillAvoidEachOtherAndWalls() {
        Scenario scenario = arena();
        addWall(scenario, {10, -40}, {11, 40});
        place(scenario, {-6, 0}, {}, dummy);
        place(scenario, {6, 0}, {}, dummy);
        Trial trial(scenario, currentMath());
        for (int tick = 0; tick < 240; ++tick) {
            trial.give(SteerCommand{.agents = AgentList({pawn, AgentId{1}}),
                                    .velocities = ValueList(std::vector<Vec2d>{{3, 0}, {-3, 0}})});
            trial.step();
            QCOMPARE_GT(length(trial.place(0) - trial.place(1)), 0.75);
        }
        COMPARE_NEAR(trial.place(0).x, 9.6, 0.2);
        QCOMPARE_LT(trial.place(1).x, -15);
    }

    void aGoalIsReachedByARouteAtTheSpeedAskedFor() {
        Scenario scenario = arena();
        addWall(scenario, {0, -5}, {1, 5});
        place(scenario, {-10, 0}, {}, dummy);
        Trial trial(scenario, currentMath());
        trial.give(SteerCommand{.agents = pawn, .goals = only(Point{{10, 0}}), .speeds = only(1.5)});
        trial.run(3);
        COMPARE_NEAR(trial.speed(), 1.5, 0.01);
        trial.run(15);
        COMPARE_NEAR(length(trial.place() - Vec2d{10, 0}), 0, 0.5);
    }

    void oneThatPicksNoTargetsFightsOnlyThoseItIsGiven() {
        Scenario scenario = fighterAndDummy({1.5, 0});
        archetype(scenario, fighter).perception.picksTargets = false;
        placeEnemy(scenario, {-30, 0});
        Chronicle run(scenario, currentMath());
        run.fight(2);
        run.give(TargetCommand{pawn, only(AgentId{2})});
        run.fight(30);
        QCOMPARE((QList{run.wounds(1), run.wounds(2)}), (QList{0.0, 100.0}));
    }

    void aSteeredFighterStrikesInRangeAndChasesNothing() {
        Scenario scenario = fighterAndDummy({1.5, 0});
        placeEnemy(scenario, {-5, 0});
        Chronicle run(scenario, currentMath());
        run.give(SteerCommand{.agents = pawn, .velocities = only(Vec2d{})});
        run.fight(15);
        QCOMPARE((QList{run.wounds(1), run.wounds(2)}), (QList{100.0, 0.0}));
        COMPARE_NEAR(length(run.place()), 0, 0.1);
    }
};

const muster::tests::Suite steeringSuite(muster::tests::run<SteeringTest>);
#include "steering_test.moc"
