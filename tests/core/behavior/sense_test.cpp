// Pursuit, and the choices that a player expects of a fighter.
#include "tests/core/behavior/turned_trial.h"
#include "tests/suite.h"

#include <QTest>
#include <ranges>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Agent 0 guards the origin on a leash of 10 m. Agent 1 holds 16 m east of it, and shoots 18 m.
Scenario guardUnderFire() {
    Scenario scenario = arenaOf({20, 8});
    archetype(scenario, fighter).returning.leash = 10;
    archetype(scenario, dummy).attack = Attack{.damage = 1, .range = 18};
    weapon(scenario, dummy).projectile.emplace();
    place(scenario, {0, 0});
    placeEnemy(scenario, {16, 0});
    scenario.orders = {{.kind = OrderKind::Hold, .agents = {1}}};
    return scenario;
}

} // namespace

class SenseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addMathsAndTurns(); }

    void aFasterChaserStrikesOnTheRun() {
        for (const double flight : {3, 10}) {
            Scenario scenario = arenaOf({60, 4});
            archetype(scenario, fighter).move.speed = flight * 1.5;
            archetype(scenario, dummy).move.speed = flight;
            archetype(scenario, dummy).health = Health{.maximum = 1000};
            place(scenario, {-58, 0});
            placeEnemy(scenario, {-54, 0}, Vec2d{58, 0});
            scenario.orders = {{.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}}};
            TurnedTrial run(scenario);
            run.fight(10);
            QCOMPARE_GE(run.wounds(1), 7 * 20);
        }
    }

    void aChaseGoesOnDownARampThatLeadsOutOfSight() {
        Scenario scenario = arenaOf({26, 12});
        scenario.map.bridges.push_back({{-10, 0, 3}, {0, 0, 3}, 8});
        scenario.map.ramps.push_back({{-20, 0, 0}, {-10, 0, 3}});
        place(scenario, {-1, 0}).position.z = 3;
        placeEnemy(scenario, {4, 0});
        TurnedTrial run(scenario);
        for (int step = 0; step < 100 && run.lives(1); ++step) {
            QVERIFY(run.pose().behavior != Behavior::Return);
            run.run(0.25);
        }
        QVERIFY(!run.lives(1));
    }

    void aScoutDrawsAnAttackMoveNoFurtherThanItsLeash() {
        Scenario scenario = arenaOf({30, 45});
        archetype(scenario, fighter).returning.leash = 20;
        placeSquad(scenario, block({-22, -35}, 2, 2), fighter, "a");
        placeEnemy(scenario, {-14, -30}, Vec2d{-14, 44});
        scenario.orders = {{.kind = OrderKind::AttackMove, .squad = "a", .goal = Point{{24, -35}}}};
        TurnedTrial run(scenario);
        for (int second = 0; second < 28; ++second) {
            run.run(1);
            QCOMPARE(run.count(4, [](Vec2d at) { return at.y < -35 + 21; }), 4);
        }
        QCOMPARE(run.count(4, [](Vec2d at) { return at.x > 20; }), 4);
    }

    void thoseAtAGateTurnOnWhoStrikesThemAndThenGoBackToIt() {
        Scenario scenario = arenaOf({16, 8});
        addWallWithGap(scenario, 0, 1, 6);
        scenario.map.gates.push_back(
            {.name = "door", .polygon = {{0, -3}, {1, -3}, {1, 3}, {0, 3}}, .health = 1e6});
        placeSquad(scenario, block({-2, 0}, 1, 4), fighter, "a");
        archetype(scenario, dummy).attack = Attack{.damage = 5};
        placeEnemy(scenario, {-15, 0}, Vec2d{-2, 0});
        scenario.orders = {{.kind = OrderKind::Attack, .squad = "a", .gate = "door"}};
        TurnedTrial run(scenario);
        run.fight(20);
        QVERIFY(!run.lives(4));
        for (int agent = 0; agent < 4; ++agent) {
            QCOMPARE_GT(run.ticksOf(BattleEventKind::HitGate, agent).back(), 18 * 30);
        }
    }

    void aGuardAnswersAShooterBeyondItsLeashOrElseLeavesItsRange() {
        for (const bool isCutOff : {false, true}) {
            Scenario scenario = guardUnderFire();
            if (isCutOff) {
                scenario.map.obstacles.push_back({{{8, -8}, {9, -8}, {9, 8}, {8, 8}}, 0.9});
            }
            TurnedTrial run(scenario);
            run.fight(25);
            QCOMPARE(run.lives(1), isCutOff);
            QCOMPARE_LE(run.wounds(0), 14);
        }
    }

    void aGuardAnswersAShotFromASecondWeapon() {
        Scenario scenario = guardUnderFire();
        archetype(scenario, dummy).secondAttack = weapon(scenario, dummy);
        weapon(scenario, dummy) = {.damage = 1, .range = 1};
        TurnedTrial run(scenario);
        run.fight(25);
        QVERIFY(!run.lives(1));
    }

    void aStanceKeepsAGuardAtItsPost() {
        for (const CombatStance stance : {CombatStance::Defensive, CombatStance::HoldFire}) {
            Scenario scenario = guardUnderFire();
            placeEnemy(scenario, {-3, 0}, {}, addArchetype(scenario));
            scenario.archetypes.back().attack.reset();
            TurnedTrial run(scenario);
            run.give(StanceCommand{AgentId{0}, stance});
            run.fight(20);
            QCOMPARE(run.lives(2), stance == CombatStance::HoldFire);
            QCOMPARE(run.wounds(1), 0);
            COMPARE_NEAR(length(run.at()), 0, 1.1);
        }
    }

    void aVolleyIsSharedAmongItsTargets() {
        Scenario scenario = arenaOf({20, 10});
        weapon(scenario) = {.damage = 100, .range = 30, .cooldown = 5};
        weapon(scenario).projectile.emplace();
        placeSquad(scenario, block({-10, 0}, 2, 4), fighter, "guns");
        for (const Vec2d prey : block({10, 0}, 8, 1, 1.5)) {
            placeEnemy(scenario, prey);
        }
        TurnedTrial run(scenario);
        run.fight(3);
        QCOMPARE_GE(run.simulation().results().teams.at(1).dead, 7U);
    }

    /// A box of 36 is six ranks of six, 1.4 m apart.
    void twoFormationsMeetFrontToFrontAndKeepTheirRanks() {
        Scenario scenario = arenaOf({24, 12});
        weapon(scenario).damage = 0.1;
        for (const double side : {-1, 1}) {
            const std::string squad = side < 0 ? "a" : "b";
            for (const Vec2d each : block({side * 16, 0}, 6, 6)) {
                Placement& agent = place(scenario, each);
                agent.squad = squad;
                agent.team = side < 0 ? TeamId{0} : TeamId{1};
            }
            scenario.orders.push_back({.kind = OrderKind::AttackMove,
                                       .squad = squad,
                                       .goal = Point{{-side * 20, 0}},
                                       .formation = FormationSpec{FormationShape::Box}});
        }
        TurnedTrial run(scenario);
        run.run(20);
        run.fight(3);
        const auto strikes = [&](int agent) { return !run.ticksOf(BattleEventKind::Struck, agent).empty(); };
        const auto keepsRank = [&](int agent) { return run.watch(agent).decision.keepsRank; };
        QCOMPARE_GE(std::ranges::count_if(std::views::iota(0, 36), strikes), 6);
        QCOMPARE_GE(std::ranges::count_if(std::views::iota(0, 36), keepsRank), 18);
        // The outer files are 3.5 m from the middle, and one may step 2 m out to strike.
        QCOMPARE(run.count(72, [](Vec2d at) { return std::abs(at.y) < 5.5; }), 72);
    }

    void aFormationBreaksRanksForAnEnemyBesideIt() {
        Scenario scenario = arenaOf({24, 12});
        placeSquad(scenario, block({-16, 0}, 4, 4), fighter, "a");
        placeEnemy(scenario, {0, 8});
        scenario.orders = {{.kind = OrderKind::AttackMove,
                            .squad = "a",
                            .goal = Point{{18, 0}},
                            .formation = FormationSpec{FormationShape::Box}}};
        TurnedTrial run(scenario);
        run.run(30);
        QVERIFY(!run.lives(16));
        QCOMPARE(run.count(16, [](Vec2d at) { return length(at - Vec2d{18, 0}) < 3.5; }), 16);
    }

    void shootersMakeWayUntilAllHaveALineOfFire() {
        Scenario scenario = arenaOf({18, 18});
        addWall(scenario, {0, -7}, {1, 7});
        weapon(scenario) = {.damage = 0.1, .range = 15};
        weapon(scenario).projectile.emplace();
        placeSquad(scenario, block({-6, 0}, 4, 5), fighter, "a");
        placeEnemy(scenario, {5, 0});
        scenario.orders = {{.kind = OrderKind::Attack, .squad = "a", .target = AgentId{20}}};
        TurnedTrial run(scenario);
        run.run(28);
        run.fight(3);
        for (int agent = 0; agent < 20; ++agent) {
            QVERIFY(!run.ticksOf(BattleEventKind::Struck, agent).empty());
        }
    }
};

const muster::tests::Suite senseSuite(muster::tests::run<SenseTest>);
#include "sense_test.moc"
