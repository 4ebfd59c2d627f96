// What a game's commands do to agents: wounds, stuns, modifiers and changes of what they are.
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr AgentId hero{0};
constexpr AgentId enemy{1};

} // namespace

class EffectsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void damageIsExactAndHealingStopsAtTheMaximum() {
        Scenario scenario = fighterAndDummy({30, 0});
        archetype(scenario, dummy).health = Health{.maximum = 100, .armor = 50};
        Trial trial(scenario, currentMath());
        trial.give(DamageCommand{enemy, 30.5});
        trial.step();
        QCOMPARE(trial.pose(1).hitPoints, 69.5);
        trial.give(HealCommand{enemy, 1000});
        trial.step();
        QCOMPARE(trial.pose(1).hitPoints, 100);
        QCOMPARE(trial.simulation().results().events.at(0).amount, 30.5);

        trial.give(DamageCommand{enemy, 100, hero});
        trial.give(HealCommand{enemy, 50});
        trial.step();
        QCOMPARE(trial.pose(1).behavior, Behavior::Die);
        QCOMPARE(trial.simulation().results().events.back().other, hero);
    }

    void aBlastFallsOffSparesATeamAndStopsAtAWall() {
        Scenario scenario = arena();
        addWall(scenario, {-3, -10}, {-2, 10});
        // Their bodies begin at 0, 2.5 and 5.5 m from the centre.
        for (const double x : {0.4, 2.9, 5.9, -4.0}) {
            placeEnemy(scenario, {x, 0});
        }
        place(scenario, {0, 2}, {}, dummy);
        Trial trial(scenario, currentMath());
        trial.give(
            BlastCommand{.position = {{0, 0}}, .radius = 5, .damage = 40, .falloff = 1, .spares = TeamId{0}});
        trial.step();
        for (int agent = 0; const double left : {60, 80, 100, 100, 100}) {
            COMPARE_NEAR(trial.pose(agent++).hitPoints, left, 0.1);
        }
    }

    void theStunnedNeitherMoveNorStrikeAndKeepTheirOrders() {
        Scenario scenario = fighterAndDummy({1.5, 0});
        place(scenario, {0, 20}, Vec2d{12, 20}, dummy);
        Chronicle run(scenario, currentMath());
        run.give(StunCommand{AgentList({hero, AgentId{2}}), 2});
        run.fight(1.9);
        QCOMPARE(run.wounds(1), 0);
        COMPARE_NEAR(run.place(2).x, 0, 1e-3);
        run.fight(5);
        QCOMPARE_GT(run.wounds(1), 0);
        COMPARE_NEAR(run.place(2).x, 12, 0.5);
    }

    void aStunnedChaserMayBecomeOneWithNoWeapon() {
        Trial trial(fighterAndDummy({8, 0}), currentMath());
        trial.run(0.5);
        QCOMPARE(trial.pose().behavior, Behavior::Chase);
        trial.give(StunCommand{hero, 2});
        trial.give(BecomeCommand{hero, dummy});
        trial.step();
        QVERIFY(!trial.simulation().cannotReachGoal(hero));
    }

    void modifiersStackAndEndOneByOne() {
        Scenario scenario = arena();
        place(scenario, {-40, 0}, Vec2d{40, 0}, dummy);
        Trial trial(scenario, currentMath());
        trial.give(ModifyCommand{.agents = hero, .seconds = 2, .speed = 2});
        trial.give(ModifyCommand{.agents = hero, .seconds = 4, .speed = 1.5});
        for (const double speed : {9.0, 4.5, 3.0}) {
            trial.run(1.9);
            COMPARE_NEAR(trial.speed(), speed, 0.01);
        }
    }

    void aBlowTakesBothSidesModifiers() {
        Chronicle run(fighterAndDummy({1.5, 0}), currentMath());
        run.give(ModifyCommand{.agents = hero, .seconds = 9, .damage = 2});
        run.give(ModifyCommand{.agents = enemy, .seconds = 9, .armor = 3});
        run.give(ModifyCommand{.agents = enemy, .seconds = 9, .armor = 4});
        run.fight(1);
        QCOMPARE(run.wounds(1), 20 * 2 - 7);
    }

    void aBodyThatFitsNowhereIsStillTeleportedOntoTheMap() {
        Scenario scenario = stage({10, 10});
        scenario.sim.math = currentMath();
        archetype(scenario).collider.radius = 8;
        place(scenario, {0, 0}).scale = 2;
        const auto run = runOf(scenario);
        run->step(
            std::array<Command, 1>{TeleportCommand{AgentId{0}, ValueList(std::vector{Point{{500, -500}}})}});
        const Vec3d at = run->pose(AgentId{0}).value().position;
        QVERIFY(std::abs(at.x) <= 10 && std::abs(at.y) <= 10);
    }

    void oneThatIsDrivenOffTheMapComesBackWhenItCanMoveAgain() {
        Scenario scenario = stage({10, 10});
        scenario.sim.math = currentMath();
        const ArchetypeId statue = addArchetype(scenario);
        archetype(scenario, statue).move.enabled = false;
        place(scenario, {0, 0}, std::nullopt, statue).control = Control::External;
        const auto run = runOf(scenario);
        run->step(std::array<Command, 1>{DriveCommand{AgentId{0}, {500, 0, 0}, 0}});
        run->step(std::array<Command, 1>{PuppetCommand{AgentId{0}, false}});
        QCOMPARE(run->pose(AgentId{0}).value().position.x, 500.0);
        run->step(std::array<Command, 1>{BecomeCommand{AgentId{0}, ArchetypeId{0}}});
        COMPARE_NEAR(run->pose(AgentId{0}).value().position.x, 10, 0.45);
    }

    void aTeleportKeepsItsOrderAndNeverEndsInAWall() {
        Scenario scenario = arena();
        addWall(scenario, {10, 10}, {14, 14});
        place(scenario, {-40, 0}, Vec2d{20, 12}, dummy);
        Trial trial(scenario, currentMath());
        trial.run(1);
        trial.give(TeleportCommand{hero, only(Point{{10.5, 12}})});
        trial.step();
        COMPARE_NEAR(trial.place().x, 9.5, 0.3);
        trial.run(6);
        COMPARE_NEAR(length(trial.place() - Vec2d{20, 12}), 0, 0.5);
    }

    void oneThatGrowsNoLongerFitsItsDoor() {
        for (const double scale : {1, 3}) {
            Scenario scenario = arena();
            addWallWithGap(scenario, 0, 1, 1.5);
            place(scenario, {-8, 0}, Vec2d{8, 0}, dummy);
            Trial trial(scenario, currentMath());
            trial.run(0.5);
            trial.give(ScaleCommand{hero, scale});
            trial.run(8);
            COMPARE_NEAR(trial.pose().radius, 0.4 * scale, 1e-3);
            QCOMPARE(trial.place().x > 0, scale == 1);
        }
    }

    void aChangeOfTeamOrAnAllianceEndsAFightAndItsEndStartsOne() {
        const std::array<std::pair<Command, Command>, 2> peaceAndWar{
            {{TeamCommand{enemy, TeamId{0}}, TeamCommand{enemy, TeamId{1}}},
             {AllianceCommand{TeamId{0}, TeamId{1}}, AllianceCommand{TeamId{1}, TeamId{0}, false}}}};
        for (const auto& [peace, war] : peaceAndWar) {
            Chronicle run(fighterAndDummy({1.5, 0}), currentMath());
            run.fight(1);
            run.give(peace);
            run.fight(3);
            QCOMPARE(run.wounds(1), 20);
            run.give(war);
            run.fight(2);
            QCOMPARE_GT(run.wounds(1), 20);
        }
    }

    void oneThatBecomesAnotherKeepsItsOrderAndShareOfHealth() {
        Scenario scenario = arena();
        Archetype& bird = archetype(scenario, addArchetype(scenario));
        bird.move.model = MoveModel::Aircraft;
        bird.aircraft.hoverHeight = {6, 6};
        bird.health = Health{.maximum = 400};
        place(scenario, {-20, 0}, Vec2d{20, 0}, dummy);
        Trial trial(scenario, currentMath());
        trial.give(DamageCommand{hero, 25});
        trial.run(1);
        trial.give(BecomeCommand{hero, ArchetypeId{2}});
        trial.run(6);
        QCOMPARE(trial.pose().hitPoints, 300);
        COMPARE_NEAR(trial.pose().position.z, 6, 0.3);
        trial.give(BecomeCommand{hero, dummy});
        trial.run(12);
        COMPARE_NEAR(length(trial.pose().position - Vec3d{20, 0, 0}), 0, 0.5);
    }

    void aPuppetGoesWhereItIsPutAndThenFallsAndWalksOn() {
        Scenario scenario = arena();
        place(scenario, {0, 0}, Vec2d{10, 0}, dummy);
        Trial trial(scenario, currentMath());
        trial.give(PuppetCommand{hero});
        trial.give(DriveCommand{hero, {-5, 5, 4}, 0});
        trial.run(1);
        COMPARE_NEAR(length(trial.pose().position - Vec3d{-5, 5, 4}), 0, 1e-3);
        trial.give(PuppetCommand{hero, false});
        trial.run(8);
        COMPARE_NEAR(length(trial.pose().position - Vec3d{10, 0, 0}), 0, 0.5);
    }

    void aNoteExplainsItsVictim() {
        Scenario scenario = fighterAndDummy({30, 0});
        archetype(scenario, fighter).attack.reset();
        Trial trial(scenario, currentMath());
        trial.give(BlastCommand{.position = {{30, 1}}, .radius = 3, .damage = 10, .note = Note("fireball")});
        const AgentRecord victim = trial.watch(1);
        QCOMPARE(victim.decision.note.value().text, "fireball");
        QCOMPARE(victim.decision.note.value().command, "blast");
        QVERIFY(!trial.watch(0).decision.note);
        trial.run(62);
        QVERIFY(!trial.watch(1).decision.note);
    }
};

const muster::tests::Suite effectsSuite(muster::tests::run<EffectsTest>);
#include "effects_test.moc"
