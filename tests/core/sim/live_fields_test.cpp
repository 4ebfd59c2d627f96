// Fields that commands change in mid-run.
#include "core/scenario/field_change.h"
#include "core/sim/command_check.h"
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

class LiveFieldsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aChangeReachesHeirsAndOneTeamAlone() {
        Scenario scenario = arena();
        archetype(scenario, dummy) = archetype(scenario, fighter);
        archetype(scenario, dummy).name = "heir";
        archetype(scenario, dummy).parent = fighter;
        place(scenario, {-45, -40}, Vec2d{45, -40});
        place(scenario, {-45, -30}, Vec2d{45, -30}, dummy);
        placeEnemy(scenario, {-45, 40}, Vec2d{45, 40});
        Trial trial(scenario, currentMath());
        const auto speedsAfter = [&](const Command& command) {
            trial.give(command);
            trial.run(1.5);
            return QList{qRound(trial.speed(0)), qRound(trial.speed(1)), qRound(trial.speed(2))};
        };
        QCOMPARE(speedsAfter(FieldCommand{fighter, "move.speed", {"5"}, TeamId{1}}), (QList{3, 3, 5}));
        QCOMPARE(speedsAfter(TeamCommand{AgentId{2}, TeamId{0}}), (QList{3, 3, 3}));
        QCOMPARE(speedsAfter(TeamCommand{AgentId{2}, TeamId{1}}), (QList{3, 3, 5}));
        QCOMPARE(speedsAfter(FieldCommand{fighter, "move.speed", {"2"}}), (QList{2, 2, 2}));
        QCOMPARE(speedsAfter(FieldCommand{dummy, "move.speed", {"4"}}), (QList{2, 4, 4}));
        QCOMPARE(speedsAfter(FieldCommand{fighter, "move.speed", {"1"}}), (QList{1, 4, 4}));
        QCOMPARE(trial.pose(2).archetype, dummy);
    }

    void aFlyerTakesItsNewHeight() {
        Scenario scenario = arena();
        archetype(scenario, dummy).move.model = MoveModel::Aircraft;
        place(scenario, {0, 0}, {}, dummy);
        Trial trial(scenario, currentMath());
        trial.run(5);
        trial.give(FieldCommand{dummy, "aircraft.hoverHeight", {"[12, 12]"}});
        trial.run(8);
        COMPARE_NEAR(trial.pose().position.z, 12, 0.2);
    }

    void anAttackCanBeGivenAndTakenAway() {
        Scenario scenario = arena();
        place(scenario, {0, 0}, {}, dummy);
        placeEnemy(scenario, {4, 0});
        Chronicle run(scenario, currentMath());
        run.fight(1);
        run.give(FieldCommand{dummy, "attack", {R"({"damage": 7, "cooldown": 100})"}, TeamId{0}});
        run.fight(4);
        QCOMPARE((QList{run.wounds(0), run.wounds(1)}), (QList{0.0, 7.0}));
        run.give(FieldCommand{dummy, "attack", {"null"}});
        run.fight(1);
        QVERIFY(!run.pose().target);
    }

    void settingAFieldInEveryTickDoesNotGrowTheState() {
        Trial trial(fighterAndDummy({30, 0}), currentMath());
        for (int tick = 1; tick <= 50; ++tick) {
            trial.give(FieldCommand{fighter, "move.speed", {std::to_string(tick)}});
            trial.step();
        }
        QCOMPARE(trial.simulation().archetypes().tuning->changes.size(), 1U);
    }

    void aBadChangeIsRefused() {
        const Scenario scenario = arena();
        for (const auto& [path, json] : {std::pair{"move.sped", "1"},
                                         {"move.speed", "-1"},
                                         {"move.speed", "null"},
                                         {"move.speed", "1,"},
                                         {"inherits", R"("unit")"},
                                         {"navigation.layer", R"("none")"},
                                         {"", "{}"}}) {
            QVERIFY2(!isValidCommand(FieldCommand{fighter, path, {json}}, scenario), path);
        }
    }

    void matchingAnotherListGivesItsFields() {
        Scenario scenario = arena();
        Scenario retuned = scenario;
        archetype(retuned, fighter).attack.reset();
        archetype(retuned, fighter).sleep.emplace();
        archetype(retuned, dummy).attack = Attack{.damage = 3};
        weapon(retuned, dummy).projectile.emplace();
        archetype(retuned, dummy).collider.radius = 2;
        for (const FieldText& change :
             fieldChangesToMatch(scenario.archetypes, retuned.archetypes, scenario.map)) {
            changeField(scenario.archetypes, change.archetype, change.path, change.json, scenario.map);
        }
        QVERIFY(scenario.archetypes == retuned.archetypes);
    }
};

const muster::tests::Suite liveFieldsSuite(muster::tests::run<LiveFieldsTest>);
#include "live_fields_test.moc"
