// The rules that make units differ, each against a value that is worked out beside it.
#include "core/analysis/fight_explanation.h"
#include "core/analysis/fight_wording.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

/// A dummy that stays where it is, and faces the way that it was put.
Scenario fighterAndPost(Vec2d place) {
    Scenario scenario = fighterAndDummy(place);
    archetype(scenario, dummy).move.enabled = false;
    return scenario;
}

Scenario bowmanAndPost(Vec2d place) {
    Scenario scenario = fighterAndPost(place);
    weapon(scenario) = {
        .damage = 20, .range = 20, .cooldown = 10, .projectile = ProjectileSpec{.speed = 100}};
    return scenario;
}

/// 600 kg at 7 m/s, from 25 m, against a file of men of 80 kg who face it.
/// It rides east or, with a `way` of -1, west.
Scenario riderAndFile(int men, double way = 1) {
    Scenario scenario = arena();
    Archetype& rider = archetype(scenario, fighter);
    rider.collider = {.radius = 0.7, .height = 2.6, .mass = 600};
    rider.move.speed = 7;
    rider.perception.radius = 40;
    rider.health = Health{.maximum = 1000};
    rider.charge = Charge{.minimumSpeed = 4, .damage = 50};
    weapon(scenario).damage = 0;
    place(scenario, {-25 * way, 0}, Vec2d{20 * way, 0}).yaw = 90 - 90 * way;
    for (int man = 0; man < men; ++man) {
        placeEnemy(scenario, {2.2 * man * way, 0}).yaw = 90 + 90 * way;
    }
    scenario.orders.push_back({.kind = OrderKind::Hold, .team = TeamId{1}});
    return scenario;
}

Scenario withMorale(Morale morale, Vec2d enemyPlace) {
    Scenario scenario = fighterAndPost(enemyPlace);
    archetype(scenario, fighter).morale = morale;
    archetype(scenario, fighter).chase.stance = CombatStance::HoldFire;
    archetype(scenario, dummy).attack = Attack{.damage = 0, .range = 0.1};
    return scenario;
}

Scenario allRulesAtOnce() {
    Scenario scenario = riderAndFile(0);
    archetype(scenario, fighter).morale = Morale{};
    weapon(scenario) = {.damage = 30, .range = 1, .flankBonus = 1.5};
    Archetype& foot = archetype(scenario, dummy);
    foot.attack = Attack{.damage = 10, .range = 15, .projectile = ProjectileSpec{}, .minimumRange = 3};
    foot.secondAttack = Attack{.damage = 30, .range = 1};
    foot.morale = Morale{.wounds = 2};
    const ArchetypeId healer = addArchetype(scenario);
    archetype(scenario, healer).heal = Heal{};
    archetype(scenario, healer).attack.reset();
    archetype(scenario, healer).charge.reset();
    placeEnemy(scenario, {7, 0}, {}, healer);
    for (int nth = 0; nth < 24; ++nth) {
        placeEnemy(scenario, {1.2 * (nth % 4), 0.3 * nth - 3}).yaw = 180;
    }
    for (int nth = 1; nth < 6; ++nth) {
        place(scenario, {-25, 2.0 * nth - 5.5}, Vec2d{20, 0});
    }
    scenario.orders.clear();
    return scenario;
}

} // namespace

class UnitRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void bonusesMultiplyBeforeArmour() {
        Scenario scenario = fighterAndPost({1.3, 0});
        weapon(scenario).bonus = {{"cavalry", 3}, {"heavy", 0.5}, {"flying", 10}};
        archetype(scenario, dummy).health = Health{.armor = 4};
        QCOMPARE(woundsAfter(scenario), 20 - 4);
        archetype(scenario, dummy).tags = {"cavalry"};
        QCOMPARE(woundsAfter(scenario), 20 * 3 - 4);
        archetype(scenario, dummy).tags = {"heavy", "noble", "cavalry"};
        QCOMPARE(woundsAfter(scenario), 20 * 3 * 0.5 - 4);
    }

    void blowsFromTheFlankAndRearHurtMore() {
        Scenario scenario = fighterAndPost({1.3, 0});
        weapon(scenario).flankBonus = 1.5;
        weapon(scenario).rearBonus = 2;
        // The blow comes from the west, so at a yaw of 180 the victim faces it.
        for (const auto& [yaw, damage] :
             {std::pair{180, 20}, {125, 20}, {115, 30}, {-50, 30}, {40, 40}, {0, 40}}) {
            scenario.agents[1].yaw = yaw;
            QCOMPARE(woundsAfter(scenario), damage);
        }
        weapon(scenario).rearBonus = 1;
        QCOMPARE(woundsAfter(scenario), 30);
    }

    void theExplanationShowsEachFactor() {
        Scenario scenario = fighterAndPost({1.3, 0});
        weapon(scenario).bonus = {{"cavalry", 2}};
        weapon(scenario).rearBonus = 1.5;
        archetype(scenario, dummy).tags = {"cavalry"};
        archetype(scenario, dummy).health = Health{.armor = 4};
        Trial trial(scenario, currentMath());
        FightLog log;
        while (log.blows.empty()) {
            const FightListener listener(trial.simulation(), AgentId{1}, log);
            trial.step();
        }
        QCOMPARE(describeBlow(log.blows.front()),
                 "20 \u00d7 2 bonus \u00d7 1.5 from the rear \u2212 4 armor = 56 HP, which leaves 44 HP");
    }

    void aBowmanDrawsHisSwordAtArmsLength() {
        Scenario scenario = bowmanAndPost({10, 0});
        archetype(scenario, fighter).secondAttack = Attack{.damage = 7, .range = 1, .cooldown = 10};
        QCOMPARE(woundsAfter(scenario), 20);
        scenario.agents[1].position = {{1.3, 0}};
        QCOMPARE(woundsAfter(scenario), 7);
        // Too near to shoot and too far to cut, he steps in.
        weapon(scenario).minimumRange = 5;
        scenario.agents[1].position = {{4.5, 0}};
        QCOMPARE(woundsAfter(scenario, 4, 1), 7);
    }

    void aSwordsmanThrowsHisJavelinOnTheWayIn() {
        Scenario scenario = fighterAndPost({8, 0});
        archetype(scenario, fighter).secondAttack =
            Attack{.damage = 3, .range = 10, .cooldown = 4, .projectile = ProjectileSpec{}};
        // One javelin, and the sword once its cooldown of 4 s is over.
        QCOMPARE(woundsAfter(scenario, 4.8, 1), 3 + 20);
    }

    void nobodyInsideTheMinimumRangeIsShot() {
        Scenario scenario = bowmanAndPost({4, 0});
        weapon(scenario).minimumRange = 5;
        placeEnemy(scenario, {12, 3});
        QCOMPARE(woundsAfter(scenario, 1, 1), 0);
        QCOMPARE(woundsAfter(scenario, 1, 2), 20);
    }

    void oneOrderedOntoATargetThatIsTooNearBacksAway() {
        Scenario scenario = bowmanAndPost({2, 0});
        weapon(scenario).minimumRange = 5;
        scenario.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}});
        Chronicle trial(scenario, currentMath());
        trial.fight(5);
        QCOMPARE(trial.wounds(1), 20);
        // 5 m between the two bodies.
        QVERIFY(trial.place().x < 2 - 5.8);
    }

    void heightGivesRange() {
        // From 6 m up, a range of 20 m becomes 20 + 6 * 1. The gap is hypot(x - 0.8, 6 - 1.8).
        for (const auto& [x, bonus, damage] : {std::tuple{26.0, 1.0, 20}, {27.0, 1.0, 0}, {26.0, 0.0, 0}}) {
            Scenario scenario = bowmanAndPost({x, 0});
            weapon(scenario).heightBonus = bonus;
            scenario.map.boxes.push_back({.position = {0, 0, 0}, .size = {2, 2, 6}});
            scenario.agents[0].position.z = 6;
            scenario.orders.push_back({.kind = OrderKind::Hold, .agents = {0}});
            QCOMPARE(woundsAfter(scenario, 2, 1), damage);
        }
    }

    void aParapetGivesCoverFromItsOwnSideOnly() {
        Scenario scenario = bowmanAndPost({15, 0});
        archetype(scenario, dummy).health = Health{.cover = 0.75};
        QCOMPARE(woundsAfter(scenario), 20);
        scenario.map.boxes.push_back({.position = {16, 0, 0}, .size = {0.4, 6, 1.1}});
        QCOMPARE(woundsAfter(scenario), 20);
        scenario.map.boxes.front().position.x = 14;
        QCOMPARE(woundsAfter(scenario), 20 * 0.25);
    }

    void aChargeHitsWithItsMomentum() {
        Scenario scenario = riderAndFile(1);
        Chronicle trial(scenario, currentMath());
        trial.fight(5);
        // 7 m/s * 600 kg * 80 kg / 680 kg is 494 kg m/s.
        QCOMPARE(trial.ticksOf(BattleEventKind::Charged).size(), 1U);
        COMPARE_NEAR(trial.wounds(1), 0.494 * 50, 0.5);
        QVERIFY(std::ranges::count(trial.events(1), MoveEventKind::Launched) > 0);
    }

    void aChargeRidesAsDeepAsItsMassAllows() {
        // Each man leaves it 600 / 680 of its speed, so the fifth takes it from 4.24 to under 4 m/s.
        for (const double way : {1, -1}) {
            Scenario scenario = riderAndFile(8, way);
            // Or one might step back into its way, and be hit again.
            archetype(scenario, dummy).move.speed = 0;
            Chronicle heavy(scenario, currentMath());
            while (heavy.ticksOf(BattleEventKind::Charged).empty() ||
                   heavy.pose().behavior == Behavior::Charge) {
                heavy.fight(1.0 / 30);
            }
            for (int man = 0; man < 8; ++man) {
                COMPARE_NEAR(heavy.wounds(1 + man), man < 5 ? 24.7 * std::pow(600.0 / 680, man) : 0, 1);
            }
            QVERIFY(heavy.place().x * way > 3 * 2.2);
        }
    }

    void aBraceStopsAChargeFromTheFrontAlone() {
        Scenario scenario = riderAndFile(1);
        archetype(scenario, dummy).brace = Brace{.damage = 20};
        Chronicle front(scenario, currentMath());
        front.fight(6);
        // 7 m/s * 600 kg is 4,200 kg m/s.
        COMPARE_NEAR(front.wounds(0), 4.2 * 20, 1);
        QCOMPARE(front.wounds(1), 0);
        QVERIFY(front.place().x < 0);
        QVERIFY(length(front.place(1)) < 0.3);

        scenario.agents[1].yaw = 0;
        QCOMPARE(woundsAfter(scenario, 5, 0), 0);
        COMPARE_NEAR(woundsAfter(scenario, 5, 1), 0.494 * 50, 0.5);
    }

    void aHealerGoesToTheWorstHurtFriend() {
        Scenario scenario = arena();
        archetype(scenario, fighter).attack.reset();
        archetype(scenario, fighter).heal = Heal{.amount = 8, .range = 1, .cooldown = 0.5};
        place(scenario, {0, 0});
        place(scenario, {0, 8}, {}, dummy);
        place(scenario, {0, -8}, {}, dummy);
        placeEnemy(scenario, {1, 0});
        Chronicle trial(scenario, currentMath());
        trial.give(DamageCommand{.agents = AgentId{1}, .amount = 20});
        trial.give(DamageCommand{.agents = AgentId{2}, .amount = 30});
        trial.give(DamageCommand{.agents = AgentId{3}, .amount = 90});
        trial.fight(20);
        // 30 takes four treatments of 8, 15 ticks apart, and 20 takes three.
        const Ticks worse = trial.ticksOf(BattleEventKind::Healed, 2);
        QCOMPARE(worse.size(), 4U);
        QCOMPARE(worse.back() - worse.front(), 45);
        QCOMPARE(trial.ticksOf(BattleEventKind::Healed, 1).size(), 3U);
        QVERIFY(trial.ticksOf(BattleEventKind::Healed, 1).front() > worse.back());
        QCOMPARE(trial.pose(1).hitPoints, 100);
        QCOMPARE(trial.pose(2).hitPoints, 100);
        QCOMPARE(trial.pose(3).hitPoints, 10);
    }

    void woundsAndDeathsCostMorale() {
        Scenario scenario = withMorale({.wounds = 0.8, .deaths = 1.2, .outnumbered = 0}, {5, 0});
        for (const double y : {2, 4, 6, 30}) {
            place(scenario, {0, y});
        }
        Chronicle trial(scenario, currentMath());
        trial.give(DamageCommand{.agents = AgentId{0}, .amount = 25});
        trial.fight(1);
        COMPARE_NEAR(trial.pose().morale, 1 - 0.8 * 0.25, 0.001);
        // One of the four near it dies, and one who is too far off.
        trial.give(DamageCommand{.agents = AgentList(std::vector{AgentId{2}, AgentId{5}}), .amount = 100});
        trial.fight(1);
        COMPARE_NEAR(trial.pose().morale, 0.8 - 1.2 / 4, 0.001);
    }

    void oneWhoIsOutnumberedRoutsAndLaterRallies() {
        Scenario scenario = withMorale({.outnumbered = 0.125, .recovery = 0.1, .rallyAt = 0.48}, {5, 0});
        placeEnemy(scenario, {5, 2});
        placeEnemy(scenario, {5, -2});
        Chronicle trial(scenario, currentMath());
        trial.fight(9);
        // At three to one it loses 2 * 0.125 a second, so it lasts 4 s.
        QCOMPARE(trial.ticksOf(BattleEventKind::Routed), Ticks{120});
        QCOMPARE(trial.pose().behavior, Behavior::Rout);
        QVERIFY(trial.place().x < -12);
        trial.fight(3);
        // It is 10 m from them after about 1.5 s, and then needs 4.8 s to recover.
        COMPARE_NEAR(trial.ticksOf(BattleEventKind::Rallied).at(0) / 30.0, 4 + 1.5 + 4.8, 0.75);
        QCOMPARE(trial.pose().behavior, Behavior::Return);
    }

    void theRulesKeepTheirHashesOnThreadsAndThroughASave() {
        Chronicle straight(allRulesAtOnce(), currentMath());
        Trial threaded(allRulesAtOnce(), currentMath(), {.threads = 3});
        for (int second = 0; second < 14; ++second) {
            straight.fight(1);
            threaded.run(1);
            QCOMPARE(threaded.simulation().hash(), straight.simulation().hash());
            threaded.simulation().restore(*storedAndRead(straight.simulation()));
        }
        for (const BattleEventKind kind :
             {BattleEventKind::Charged, BattleEventKind::Healed, BattleEventKind::Routed}) {
            QVERIFY2(std::ranges::any_of(std::views::iota(0, 31),
                                         [&](int agent) { return !straight.ticksOf(kind, agent).empty(); }),
                     enumName(kind).data());
        }
    }
};

const tests::Suite unitRulesSuite(tests::run<UnitRulesTest>);
#include "unit_rules_test.moc"
