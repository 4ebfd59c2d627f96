// `muster shrink` and `muster odds`, as a studio's scripts run them.
#include "tests/suite.h"
#include "tests/workspace.h"

using namespace muster::tests;

class ShrinkAndOddsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        space_.write("maps/cell.map", "type octile\nheight 5\nwidth 8\nmap\n"
                                      "........\n....@@@.\n....@.@.\n....@@@.\n........\n");
        space_.write("maps/cell.json", R"({"format": "muster.scenario", "version": 1,
            "map": {"grid": {"file": "cell.map", "cellSize": 2},
                    "obstacles": [{"polygon": [[0, 0], [1, 0], [1, 1]]}]},
            "archetypes": {"walker": {"navigation": {"mode": "aStar"}}},
            "agents": [{"archetype": "walker", "position": [3, 1], "goal": [15, 1]},
                       {"archetype": "walker", "position": [3, 5], "goal": [11, 5]}]})");
        space_.write("skirmish.json", space_.read(MUSTER_SOURCE_DIR "/tests/studio/skirmish.json"));
    }

    void aShrunkScenarioFindsItsMapFromAnotherFolder() {
        QDir(space_.path(".")).mkpath("tests/bugs");
        const Finished shrink = space_.muster(
            "shrink maps/cell.json --incident unreachable --ticks 90 --out tests/bugs/a.json --json");
        VERIFY_EXIT(shrink, 0);
        QCOMPARE(shrink["before"]["agents"], 2);
        QCOMPARE(shrink["after"].toObject(), (QJsonObject{{"agents", 1}, {"shapes", 0}, {"orders", 0}}));
        QCOMPARE(space_.readJson("tests/bugs/a.json")["map"]["grid"]["file"], "../../maps/cell.map");
        const Finished check = space_.muster("check tests/bugs/a.json");
        VERIFY_EXIT(check, 1);
        VERIFY_HAS(check.out, "unreachable");
    }

    void shrinksARecordingWhoseCommandCausedIt() {
        space_.write("order.jsonl", R"({"tick": 20, "command": "move", "agents": [0], "goal": [11, 5]})");
        VERIFY_EXIT(
            space_.muster("run maps/cell.json --ticks 90 --commands order.jsonl --record a.recording"), 0);
        const Finished shrink =
            space_.muster("shrink a.recording --incident unreachable --agent 0 --ticks 90 --out b.json");
        VERIFY_EXIT(shrink, 0);
        VERIFY_HAS(shrink.out, "starts from the run's tick");
        VERIFY_EXIT(space_.muster("check b.json"), 1);
    }

    void shrinksASave() {
        VERIFY_EXIT(space_.muster("run maps/cell.json --ticks 60 --save 60.save"), 0);
        const Finished shrink =
            space_.muster("shrink 60.save --incident unreachable --ticks 0 --out c.json --json");
        VERIFY_EXIT(shrink, 0);
        QCOMPARE(shrink["after"]["agents"], 1);
        QVERIFY(shrink["restagedAt"].isNull());
    }

    void refuses_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::newRow(arguments) << arguments << message;
        };
        row("shrink maps/cell.json --incident fell --ticks 90 --out none.json",
            R"(cell.json: no "fell" incident happens within 90 ticks; the run has these kinds: unreachable)");
        row("shrink maps/cell.json --incident unreachable --agent 0 --ticks 90 --out none.json",
            "to agent 0");
        row("shrink maps/cell.json --incident stuk --ticks 90 --out none.json", "stuck");
        row("shrink maps/cell.json --incident unreachable --ticks 90 --out maps/../maps/cell.json",
            "the file being read");
        row("shrink maps/cell.json --incident unreachable --ticks 90 --out maps/cell.map",
            "the map is made from");
        row("odds skirmish.json --ticks 100 --every 0", "--every");
        row("odds skirmish.json --ticks 100000 --every 1 --seeds 10", "the limit of 1000000 playouts");
    }
    void refuses() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, message);
        const Finished refusal = space_.muster(arguments);
        VERIFY_EXIT(refusal, 2);
        VERIFY_HAS(refusal.err, message);
        QVERIFY(!QFile::exists(space_.path("none.json")));
    }

    void oddsEndOnTheRunsWinner() {
        const int winner =
            space_.muster("run skirmish.json --ticks 1800 --json")["outcome"]["winner"].toInt(-1);
        const Finished odds = space_.muster("odds skirmish.json --ticks 1800 --every 600 --seeds 6 --json");
        VERIFY_EXIT(odds, 0);
        QCOMPARE(odds["winners"].toArray(), QJsonArray{winner});
        QCOMPARE(odds["points"].toArray().size(), 4);
        QCOMPARE(odds["points"][3]["tick"], 1800);
        QCOMPARE(odds["points"][3]["teams"][winner]["winRate"], 1);
        VERIFY_HAS(space_.muster("odds skirmish.json --ticks 1800 --every 600 --seeds 6").out,
                   "100% (61 to 100)");
    }

    void everyKindOfFileGivesTheSameOdds() {
        VERIFY_EXIT(space_.muster("run skirmish.json --ticks 60 --save 60.save --record 60.recording"), 0);
        VERIFY_EXIT(space_.muster("export skirmish.json --target pack --out a.pack"), 0);
        const auto pointsOf = [this](const QString& file, int ticks) {
            const QString command =
                QString("odds %1 --ticks %2 --every 60 --seeds 5 --json").arg(file).arg(ticks);
            return space_.muster(command)["points"].toArray();
        };
        QJsonArray points = pointsOf("skirmish.json", 900);
        QCOMPARE(points.size(), 16);
        QCOMPARE(pointsOf("a.pack", 900), points);
        QCOMPARE(pointsOf("60.recording", 900), points);
        points.removeFirst();
        QCOMPARE(pointsOf("60.save", 840), points);
    }

private:
    Workspace space_;
};

const Suite shrinkAndOddsSuite(run<ShrinkAndOddsTest>);
#include "shrink_and_odds_test.moc"
