// `muster explain` on a duel that can be worked out: blows of 20 against armour 4 land at ticks 11, 41 and so
// on, and the seventh kills.
#include "tests/suite.h"
#include "tests/workspace.h"

using namespace muster;

class ExplainFightTest : public QObject {
    Q_OBJECT

    tests::Workspace space_;

private Q_SLOTS:
    void initTestCase() {
        space_.write("duel.json", R"({
          "format": "muster.scenario", "version": 1, "map": {"bounds": [-9, -9, 9, 9]},
          "archetypes": {"knight": {"attack": {"damage": 20, "range": 1, "cooldown": 1}},
                         "squire": {"health": {"maximum": 100, "armor": 4}}},
          "agents": [{"archetype": "knight", "position": [0, 0]},
                     {"archetype": "squire", "team": 1, "position": [1.2, 0]}]})");
    }

    void givesTheChoiceAndEachBlow() {
        const QJsonValue fight = space_.muster("explain duel.json --agent 0 --tick 60 --json")["fight"];
        QCOMPARE(fight["behavior"], "cooldown");
        QCOMPARE(fight["choice"]["reason"], "bestInView");
        QCOMPARE(fight["choice"]["candidates"][0]["agent"], 1);
        QCOMPARE(fight["blows"].toArray().size(), 2);
        QCOMPARE(fight["blows"][1]["damage"], 16);
        QCOMPARE(fight["blows"][1]["healthAfter"], 68);
        QVERIFY(fight["killingBlow"].isNull());
        VERIFY_HAS(space_.muster("explain duel.json --agent 0 --tick 60").out, "Dealt: 32 HP in 2 hits.");
    }

    void saysWhatKilledTheDyingAndTheGone() {
        const QJsonValue blow =
            space_.muster("explain duel.json --agent 1 --tick 195 --json")["fight"]["killingBlow"];
        QCOMPARE(blow["tick"], 191);
        QCOMPARE(blow["attacker"], 0);
        const tests::Finished gone = space_.muster("explain duel.json --agent 1 --tick 400");
        VERIFY_EXIT(gone, 2);
        VERIFY_HAS(gone.err, "agent 0 killed it at tick 191");
    }
};

const tests::Suite explainFightSuite(tests::run<ExplainFightTest>);
#include "explain_fight_test.moc"
