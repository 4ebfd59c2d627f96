// A brain does not think while its last decision holds. Nothing may show that.
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr AgentId duellist{0};
constexpr AgentId opponent{1};

/// The fighter looks round once, so no later look can hide a decision that has gone stale.
Scenario duel(Vec2d dummyPlace) {
    Scenario scenario = fighterAndDummy(dummyPlace);
    archetype(scenario, fighter).perception.interval = 60;
    archetype(scenario, dummy).health = Health{.maximum = 10000};
    return scenario;
}

/// So that each test meets every tick of the half second for which a decision may hold.
template <typename Check>
void afterEachDelay(const Scenario& scenario, int warmUp, const Check& check) {
    for (int delay = 0; delay < 16 && !QTest::currentTestFailed(); ++delay) {
        Chronicle run(scenario, currentMath());
        for (int tick = 0; tick < warmUp + delay; ++tick) {
            run.step();
        }
        check(run);
    }
}

} // namespace

class TrackingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aChaserMakesForWhereItsTargetIsInEveryTick() {
        Scenario scenario = duel({9, 0});
        archetype(scenario, dummy).move.speed = 1;
        scenario.agents[1].goal = Point{{9, 30}};
        Trial run(scenario, currentMath());
        run.run(0.2);
        for (int tick = 0; tick < 40; ++tick) {
            const Vec2d target = run.place(1);
            run.step();
            QCOMPARE(run.pose().behavior, Behavior::Chase);
            COMPARE_NEAR(length(run.pose().goal.value().xy() - target), 0, 0.001);
        }
    }

    void itAttacksInTheTickThatItsTargetComesIntoRange() {
        afterEachDelay(duel({9, 0}), 3, [](Chronicle& run) {
            QCOMPARE(run.pose().behavior, Behavior::Chase);
            run.give(TeleportCommand{opponent, only(Point{run.place() + Vec2d{1.5, 0}})});
            run.step();
            QCOMPARE(run.pose().behavior, Behavior::Attack);
        });
    }

    void itAttacksInTheTickThatItsTargetGrowsIntoRange() {
        // Radii of 0.4 and 1.6 m, and a range of 1 m, reach over 3 m.
        Scenario scenario = duel({2.9, 0});
        archetype(scenario, fighter).move.speed = 0.1;
        afterEachDelay(scenario, 3, [](Chronicle& run) {
            QCOMPARE(run.pose().behavior, Behavior::Chase);
            run.give(ScaleCommand{opponent, 4});
            run.step();
            QCOMPARE(run.pose().behavior, Behavior::Attack);
        });
    }

    void itSetsOffInTheTickThatItsTargetIsLiftedOutOfRange() {
        Scenario scenario = duel({1.7, 0});
        weapon(scenario).cooldown = 5;
        scenario.map.boxes.push_back({.position = {0, 1.7, 0}, .size = {1, 1, 5}});
        afterEachDelay(scenario, 40, [](Chronicle& run) {
            QCOMPARE(run.pose().behavior, Behavior::Cooldown);
            run.give(TeleportCommand{opponent, only(Point{{0, 1.4}, 5})});
            run.step();
            QVERIFY(run.pose().behavior != Behavior::Cooldown);
        });
    }

    void itSetsOffInTheTickThatItsTargetLeaves() {
        Scenario scenario = duel({1.3, 0});
        weapon(scenario).cooldown = 5;
        afterEachDelay(scenario, 40, [](Chronicle& run) {
            QCOMPARE(run.pose().behavior, Behavior::Cooldown);
            run.give(TeleportCommand{opponent, only(Point{{6, 0}})});
            run.step();
            QCOMPARE(run.pose().behavior, Behavior::Chase);
        });
    }

    void aBowmanShootsInTheTickThatHeightBringsItsTargetIntoRange() {
        // The range is 6 m on the level. The bowman walks up a ramp, where each metre adds 10, up to 9 m.
        Scenario scenario = duel({9.5, 0});
        weapon(scenario) = {.range = 6, .projectile = ProjectileSpec{}, .heightBonus = 10};
        archetype(scenario, fighter).perception.radius = 20;
        archetype(scenario, fighter).move.speed = 1;
        scenario.map.ramps.push_back({.from = {0.5, 0, 0}, .to = {4.5, 0, 1}});
        Chronicle run(scenario, currentMath());
        for (int tick = 0; tick < 300 && run.pose().phase == AttackPhase::None; ++tick) {
            run.step();
        }
        // 9.5 - x - 0.8 = 6 + 10 * (x - 0.5) / 4
        COMPARE_NEAR(run.place().x, 1.13, 0.15);
    }

    void itTurnsAfterOneWhoStepsRoundIt() {
        Scenario scenario = duel({1.3, 0});
        weapon(scenario).cooldown = 5;
        afterEachDelay(scenario, 40, [](Chronicle& run) {
            run.give(TeleportCommand{opponent, only(Point{{0, 1.3}})});
            run.run(0.1);
            QCOMPARE_GT(run.pose().heading.y, 0.02F);
        });
    }

    void aStunOrAKnockbackBreaksOffAWindUpAtOnce() {
        Scenario scenario = duel({1.3, 0});
        weapon(scenario).windUp = 3;
        for (const Command& command :
             {Command(StunCommand{duellist, 1}), Command(LaunchCommand{duellist, {0, 0, 4}})}) {
            afterEachDelay(scenario, 5, [&](Chronicle& run) {
                QCOMPARE(run.pose().phase, AttackPhase::WindUp);
                run.give(command);
                run.step();
                QVERIFY(run.pose().phase != AttackPhase::WindUp);
            });
        }
    }

    void aCommandEndsAChaseAtOnce() {
        for (const Command& command :
             {Command(StanceCommand{duellist, CombatStance::HoldFire}), Command(StopCommand{duellist}),
              Command(MoveCommand{duellist, {{-20, 0}}}), Command(RemoveCommand{opponent}),
              Command(TeamCommand{opponent, TeamId{0}}), Command(TeamCommand{duellist, TeamId{1}}),
              Command(AllianceCommand{TeamId{0}, TeamId{1}})}) {
            afterEachDelay(duel({9, 0}), 3, [&](Chronicle& run) {
                run.give(command);
                run.step();
                QVERIFY2(run.pose().behavior != Behavior::Chase,
                         qPrintable(QString::number(command.index())));
            });
        }
    }

    void oneOnTheMarchAnswersABlowAtOnce() {
        Scenario scenario = duel({0, -15});
        scenario.orders = {{.kind = OrderKind::AttackMove, .agents = {0}, .goal = Point{{40, 0}}}};
        afterEachDelay(scenario, 3, [](Chronicle& run) {
            QCOMPARE(run.pose().behavior, Behavior::Travel);
            run.give(DamageCommand{.agents = duellist, .amount = 1, .instigator = opponent});
            run.step();
            run.step();
            QCOMPARE(run.pose().behavior, Behavior::Chase);
        });
    }
};

const muster::tests::Suite trackingSuite(muster::tests::run<TrackingTest>);
#include "tracking_test.moc"
