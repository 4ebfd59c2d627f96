// What agents do of their own accord, from a single blow to a pitched battle.
#include "core/analysis/explanation.h"
#include "core/math/trig.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <set>

using namespace muster;
using namespace muster::scenes;
using enum BattleEventKind;

namespace {

struct Ending {
    std::size_t west = 0;
    std::size_t east = 0;
    Tick tick = 0;
};

/// Until one side is gone, or 200 s have passed.
Ending fightOut(int west, int east, std::uint64_t seed) {
    Scenario scenario = pitchedBattle(west, east);
    scenario.sim.seed = seed;
    Trial trial(std::move(scenario), currentMath());
    Ending ending;
    do {
        trial.run(1);
        const std::vector<TeamReport> teams = trial.simulation().results().teams;
        ending = {teams[0].alive, teams[1].alive, trial.simulation().tick()};
    } while (ending.west > 0 && ending.east > 0 && ending.tick < 200 * 30);
    return ending;
}

Behavior behaviorAfter(Scenario scenario, double seconds) {
    Trial trial(std::move(scenario), currentMath());
    trial.run(seconds);
    return trial.pose().behavior;
}

Scenario archery(ProjectileSpec projectile, Vec2d dummyPlace) {
    Scenario scenario = fighterAndDummy(dummyPlace);
    weapon(scenario) = {.damage = 20, .range = 30, .cooldown = 5, .projectile = projectile};
    return scenario;
}

} // namespace

class CombatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void duelEndsAsWorkedOut() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        archetype(scenario, fighter).health = Health{.maximum = 150};
        archetype(scenario, dummy).health = Health{.maximum = 100, .armor = 4};
        archetype(scenario, dummy).attack = Attack{.damage = 25, .range = 1, .cooldown = 1.5};
        Chronicle duel(scenario, currentMath());
        duel.fight(10);
        // Seven blows of 20 - 4, one every 30 ticks. The loser's fifth of 25 falls in the same tick.
        QCOMPARE(duel.ticksOf(Hit, 1), (Ticks{11, 41, 71, 101, 131, 161, 191}));
        QCOMPARE(duel.ticksOf(Hit, 0), (Ticks{11, 56, 101, 146, 191}));
        QCOMPARE(duel.ticksOf(Died, 1), Ticks{191});
        COMPARE_NEAR(duel.pose().health * 150, 25, 0.001);
        const ArchetypeReport winner = duel.simulation().results().archetypes.at(0);
        QCOMPARE(winner.damageDealt, 100);
        QCOMPARE(winner.damageTaken, 125);
        QCOMPARE(winner.kills, 1U);
    }

    void equalsKillEachOtherInOneTick() {
        Scenario scenario = arena();
        place(scenario, {-4, 0});
        placeEnemy(scenario, {4, 0}, {}, fighter).yaw = 180;
        Chronicle duel(scenario, currentMath());
        duel.fight(10);
        QCOMPARE(duel.ticksOf(Died, 0).size(), 1U);
        QCOMPARE(duel.ticksOf(Died, 0), duel.ticksOf(Died, 1));
    }

    void windUpAndHitTimeSetTheTickOfTheBlow() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        weapon(scenario) = {.range = 1, .cooldown = 3, .windUp = 1, .swing = 1, .hitTime = 0.5};
        Chronicle trial(scenario, currentMath());
        for (const AttackPhase phase :
             {AttackPhase::WindUp, AttackPhase::Swing, AttackPhase::FollowThrough, AttackPhase::Cooldown}) {
            trial.fight(phase == AttackPhase::WindUp ? 0.7 : 0.5);
            QCOMPARE(trial.pose().phase, phase);
        }
        trial.fight(3);
        QCOMPARE(trial.ticksOf(Hit, 1), (Ticks{46, 136}));
    }

    void aTenthOfABlowPiercesAnyArmour() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        archetype(scenario, dummy).health = Health{.armor = 500};
        Chronicle trial(scenario, currentMath());
        trial.fight(1);
        QCOMPARE(trial.wounds(1), 2);
    }

    void aimHoldsAsOftenAsItsAccuracy() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        weapon(scenario) = {.damage = 0, .cooldown = 0.1, .accuracy = 0.7, .failedAimCooldown = 0.1};
        Chronicle trial(scenario, currentMath());
        trial.fight(100);
        const auto held = static_cast<double>(trial.ticksOf(Struck).size());
        COMPARE_NEAR(held / (held + static_cast<double>(trial.ticksOf(AimFailed).size())), 0.7, 0.05);
    }

    void aimFailsAtOneWhoHasGotAway() {
        Scenario scenario = arena();
        place(scenario, {0, 0});
        placeEnemy(scenario, {1.3, 0}, Vec2d{40, 0});
        weapon(scenario) = {.range = 1, .cooldown = 2, .windUp = 1};
        Chronicle trial(scenario, currentMath());
        trial.fight(2);
        QCOMPARE(trial.ticksOf(AimFailed), Ticks{31});
        QCOMPARE(trial.wounds(1), 0);
    }

    void projectileTakesItsTimeOfFlight() {
        Chronicle trial(archery({.speed = 10}, {20, 0}), currentMath());
        trial.fight(41.0 / 30);
        // It left 0.34 s after the start of tick 1, and has flown for 1.01 s.
        COMPARE_NEAR(trial.simulation().results().projectiles.at(0).position.x, 10.1, 0.01);
        trial.fight(2);
        QCOMPARE(trial.ticksOf(Hit, 1), Ticks{11 + 60});
    }

    void onlyAHomingShotHitsOneWhoDodges() {
        for (const bool homing : {false, true}) {
            Chronicle trial(archery({.speed = 10, .homing = homing}, {20, 0}), currentMath());
            trial.fight(1);
            trial.give(MoveCommand{AgentId{1}, {{20, 10}}});
            trial.fight(2);
            QCOMPARE(trial.wounds(1), homing ? 20 : 0);
        }
    }

    void shotLeadsAWalker() {
        Scenario scenario = archery({.speed = 10}, {20, 0});
        scenario.agents[1].goal = Point{{20, 40}};
        Chronicle trial(scenario, currentMath());
        trial.fight(3);
        QCOMPARE(trial.wounds(1), 20);
    }

    void blastFadesWithDistanceAndSparesFriendsUnlessTold() {
        for (const bool friendlyFire : {false, true}) {
            Scenario scenario = archery({.speed = 100}, {20, 0});
            weapon(scenario).area = muster::Blast{.radius = 4, .falloff = 0.5, .friendlyFire = friendlyFire};
            placeEnemy(scenario, {22.4, 0});
            placeEnemy(scenario, {24.5, 0});
            place(scenario, {20, 2.4}, {}, dummy);
            Chronicle trial(scenario, currentMath());
            trial.fight(1);
            QCOMPARE(trial.wounds(1), 20);
            COMPARE_NEAR(trial.wounds(2), 15, 0.01);
            QCOMPARE(trial.wounds(3), 0);
            COMPARE_NEAR(trial.wounds(4), friendlyFire ? 15 : 0, 0.01);
        }
    }

    void knockbackThrowsAllButTheImmune() {
        for (const double immunity : {0, 1}) {
            Scenario scenario = fighterAndDummy({1.3, 0});
            weapon(scenario).knockback = Knockback{.speed = 6, .lift = 5};
            archetype(scenario, dummy).move.launchImmunity = immunity;
            Trial trial(scenario, currentMath());
            trial.run(0.6);
            // The top of its arc: 5 m/s against 20 m/s², for a quarter of a second.
            COMPARE_NEAR(trial.pose(1).position.z, 0.625 * (1 - immunity), 0.1);
            COMPARE_NEAR(trial.place(1).x, 1.3 + 1.5 * (1 - immunity), 0.25);
        }
    }

    void slowLastsItsTimeAndImmunityWeakensIt() {
        for (const double immunity : {0.0, 0.5}) {
            Scenario scenario = archery({.speed = 300, .homing = true}, {10, 0});
            scenario.agents[1].goal = Point{{10, 40}};
            weapon(scenario).slow = Slow{.strength = 0.6, .duration = 2};
            archetype(scenario, dummy).move.slowImmunity = immunity;
            Trial trial(scenario, currentMath());
            trial.run(2);
            COMPARE_NEAR(trial.speed(1), 3 * (1 - 0.6 * (1 - immunity)), 0.02);
            trial.run(1);
            COMPARE_NEAR(trial.speed(1), 3, 0.02);
        }
    }

    void theDeadLieForTheirDyingTime() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        archetype(scenario, dummy).health = Health{.maximum = 1, .dyingTime = 2};
        Trial trial(scenario, currentMath());
        trial.run(70.0 / 30);
        QCOMPARE(trial.pose(1).behavior, Behavior::Die);
        QCOMPARE(positionsIn(trial.simulation()).size(), 1U);
        trial.step();
        QVERIFY(!trial.simulation().pose(AgentId{1}));
    }

    void oneThatAppearsCanOnlyBeHit() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        archetype(scenario, fighter).appear = Appear{.duration = 2};
        archetype(scenario, dummy).attack = Attack{.damage = 1};
        Chronicle trial(scenario, currentMath());
        trial.fight(2);
        QCOMPARE(trial.pose().behavior, Behavior::Appear);
        QCOMPARE(trial.wounds(0), 2);
        trial.fight(1);
        QCOMPARE(trial.ticksOf(Hit, 1), Ticks{71});
    }

    void sleeperWakesOnlyForANearEnemyAndSleepsAgain() {
        Scenario scenario = fighterAndDummy({6, 0});
        archetype(scenario, fighter).sleep = Sleep{.wakeRadius = 3, .after = 2};
        Chronicle trial(scenario, currentMath());
        trial.fight(3);
        QCOMPARE(trial.pose().behavior, Behavior::Sleep);
        trial.give(MoveCommand{AgentId{1}, {{2.5, 0}}});
        trial.fight(12);
        QCOMPARE(trial.ticksOf(Woke).size(), 1U);
        QCOMPARE(trial.wounds(1), 100);
        QCOMPARE(trial.pose().behavior, Behavior::Sleep);
    }

    void patrolPointsLieOnGroundThatItCanReach() {
        Scenario scenario = arena();
        archetype(scenario).patrol = Patrol{.distance = {4, 8}, .wait = 0.2, .speedMultiplier = 0.8};
        addWall(scenario, {2, -60}, {4, 60});
        place(scenario, {0, 0});
        Chronicle trial(scenario, currentMath());
        double fastest = 0;
        for (int look = 0; look < 300; ++look) {
            trial.fight(0.2);
            const Vec2d goal = trial.pose().goal.value_or(Vec3d{}).xy();
            QVERIFY(goal.x < 1.61 && length(goal) < 8.01);
            fastest = max(fastest, trial.speed());
        }
        QVERIFY(trial.ticksOf(Patrolled).size() > 10);
        COMPARE_NEAR(fastest, 2.4, 0.05);
    }

    void seesWithinItsRadiusAndFieldOfView() {
        QCOMPARE(behaviorAfter(fighterAndDummy({10.7, 0}), 0.1), Behavior::Chase);
        QCOMPARE(behaviorAfter(fighterAndDummy({10.9, 0}), 1), Behavior::Idle);
        for (const double degrees : {40, 50}) {
            Scenario scenario = fighterAndDummy(directionAtDegrees(degrees) * 8);
            archetype(scenario).perception.fieldOfView = 90;
            QCOMPARE(behaviorAfter(scenario, 1), degrees < 45 ? Behavior::Chase : Behavior::Idle);
        }
    }

    void onlyATallWallHidesAnEnemy() {
        Scenario scenario = fighterAndDummy({8, 0});
        addWall(scenario, {4, -3}, {4.2, 3});
        QCOMPARE(behaviorAfter(scenario, 1), Behavior::Idle);
        archetype(scenario).perception.lineOfSight = false;
        QCOMPARE(behaviorAfter(scenario, 1), Behavior::Chase);
        archetype(scenario).perception.lineOfSight = true;
        scenario.map.obstacles.front().height = 1;
        Chronicle trial(scenario, currentMath());
        trial.fight(0.5);
        QCOMPARE(trial.watch().direction.mode, NavigationMode::AStar);
        trial.fight(10);
        QCOMPARE(trial.wounds(1), 100);
    }

    void looksOnlyAtItsInterval() {
        Scenario scenario = fighterAndDummy({30, 0});
        archetype(scenario).perception.interval = 2;
        archetype(scenario).chase.speedMultiplier = 0;
        scenario.agents[1].control = Control::External;
        Chronicle trial(scenario, currentMath());
        for (int visit = 0; visit < 8; ++visit) {
            trial.give(DriveCommand{AgentId{1}, {visit % 2 == 0 ? 30.0 : 8.0, 0, 0}});
            trial.fight(2.3);
        }
        const Ticks sightings = trial.ticksOf(Chased);
        QCOMPARE(sightings.size(), 4U);
        QVERIFY(std::ranges::all_of(sightings, [&](Tick tick) { return tick % 60 == sightings[0] % 60; }));
    }

    void chasesWhereItsTargetStoodAtTheStartOfTheTick() {
        Scenario scenario = fighterAndDummy({8, 0});
        scenario.agents[1].goal = Point{{8, 40}};
        archetype(scenario).chase.speedMultiplier = 1.5;
        Trial trial(scenario, currentMath());
        trial.run(1);
        const Vec2d before = trial.place(1);
        trial.step();
        COMPARE_NEAR(length(trial.pose().goal.value().xy() - before), 0, 0.001);
        COMPARE_NEAR(trial.speed(), 4.5, 0.1);
    }

    void marchesPastOneItCannotGetAt() {
        Scenario scenario = fighterAndDummy({10, 3});
        scenario.map.boxes.push_back({.position = {10, 4, 0}, .size = {3, 3, 4}});
        scenario.agents[0].goal = Point{{25, 0}};
        scenario.agents[1].position.z = 4;
        Trial trial(scenario, currentMath());
        trial.run(10);
        COMPARE_NEAR(trial.pose(1).position.z, 4, 0.01);
        COMPARE_NEAR(trial.place().x, 25, 0.6);
    }

    void reinforcesAFightThatItCannotSee() {
        Scenario scenario = fighterAndDummy({30, 0});
        QCOMPARE(behaviorAfter(scenario, 2), Behavior::Idle);
        place(scenario, {31.3, 0});
        QCOMPARE(behaviorAfter(scenario, 2), Behavior::Reinforce);
        archetype(scenario).reinforce.radius = 25;
        QCOMPARE(behaviorAfter(scenario, 2), Behavior::Idle);
    }

    void leashBringsItBackAndTheReturnSignalsOnce() {
        Scenario scenario = fighterAndDummy({5, 0});
        scenario.agents[1].goal = Point{{55, 0}};
        archetype(scenario).returning.leash = 15;
        Trial trial(scenario, currentMath());
        double furthest = 0;
        int justFinished = 0;
        for (int tick = 0; tick < 450; ++tick) {
            justFinished += trial.watch().state.justFinished ? 1 : 0;
            furthest = max(furthest, trial.place().x);
        }
        QVERIFY(furthest > 10 && furthest < 15.5);
        QCOMPARE(justFinished, 1);
        QCOMPARE(trial.pose().behavior, Behavior::Idle);
        COMPARE_NEAR(length(trial.place()), 0, 0.5);
    }

    void oneFarFromItsPostOutranksOtherMovers() {
        Scenario scenario = arena();
        place(scenario, {0, 0}, Vec2d{30, 0});
        Trial trial(scenario, currentMath());
        trial.run(11);
        trial.give(ReturnCommand{});
        trial.run(1);
        QCOMPARE(trial.watch().avoidance.rank, Rank::Homing);
        trial.run(7);
        QCOMPARE(trial.watch().avoidance.rank, Rank::Moving);
    }

    void rearRanksFlowRoundAndLeaveTheFrontInPlace() {
        Scenario scenario = arena();
        archetype(scenario, dummy).collider.radius = 3;
        archetype(scenario, dummy).move.enabled = false;
        archetype(scenario, dummy).health = Health{.maximum = 1e6};
        placeEnemy(scenario, {0, 0});
        for (const Vec2d start : block({-12, 0}, 5, 4)) {
            place(scenario, start, Vec2d{0, 0});
        }
        Chronicle trial(scenario, currentMath());
        trial.fight(25);
        int striking = 0;
        for (int agent = 1; agent <= 20; ++agent) {
            const Ticks blows = trial.ticksOf(Struck, agent);
            striking += blows.empty() ? 0 : 1;
            const auto missed = [](Tick one, Tick next) { return next - one != 30; };
            QVERIFY(std::ranges::adjacent_find(blows, missed) == blows.end());
        }
        QCOMPARE(striking, 20);
    }

    void explainNamesTheBehaviourAndItsTarget() {
        Trial trial(fighterAndDummy({6, 0}), currentMath());
        const auto summary = [&] {
            return QString::fromStdString(stepAndExplain(trial.simulation(), AgentId{0}).value().summary);
        };
        QCOMPARE(summary().section('.', 0, 0), "Chases agent 1");
        trial.run(1.7);
        QCOMPARE(summary(), "Attacks agent 1.");
    }

    void mirroredBattleIsFoughtOutAndFair() {
        int westWins = 0;
        int eastWins = 0;
        std::set<std::size_t> survivors;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const Ending ending = fightOut(200, 200, seed);
            QVERIFY2(ending.west == 0 || ending.east == 0, qPrintable(QString::number(seed)));
            westWins += ending.west > 0 ? 1 : 0;
            eastWins += ending.east > 0 ? 1 : 0;
            survivors.insert(ending.west + ending.east);
        }
        qInfo("%d wins to %d", westWins, eastWins);
        QCOMPARE_LE(std::max(westWins, eastWins), 28);
        QCOMPARE_GT(survivors.size(), 5U);
    }

    void twiceTheNumbersLoseFewerThanTheyKill() {
        const Ending ending = fightOut(320, 160, 1);
        qInfo("%zu are left", ending.west);
        QCOMPARE(ending.east, 0U);
        QCOMPARE_GT(ending.west, 160U);
    }
};

const tests::Suite combatSuite(tests::run<CombatTest>);
#include "combat_test.moc"
