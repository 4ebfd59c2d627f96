// `muster check`, `muster sweep` and `muster merge`, as a studio's scripts run them.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QXmlStreamReader>

using namespace muster::tests;

class TrialsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { space_.write("skirmish.json", skirmish()); }

    void judgesEachKind_data() {
        QTest::addColumn<QByteArray>("expectation");
        QTest::addColumn<bool>("passes");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* expectation, bool passes, const char* found) {
            QTest::newRow(expectation) << QByteArray(expectation) << passes << found;
        };
        row(R"("kind": "arrives", "team": 0, "by": 7)", true, "1 of 1 arrived, enough by 5.");
        row(R"("kind": "arrives", "team": 0, "by": 4)", false, "0 of 1 arrived; agent 0");
        row(R"("kind": "arrives", "by": 20)", false, "3 of 4 arrived; agent 1");
        row(R"("kind": "arrives", "by": 20, "share": 0.75)", true, "3 of 4");
        row(R"("kind": "arrives", "team": 2, "by": 3)", false, "0 of 2");
        row(R"("kind": "arrives", "agents": [9], "by": 1)", false, "there is no agent 9");
        row(R"("kind": "noIncident", "by": 10)", false, "unreachable");
        row(R"("kind": "noIncident", "by": 10, "incident": "fell")", true, "none");
        row(R"("kind": "noIncident", "by": 10, "team": 0)", true, "none");
        row(R"("kind": "noIncident", "by": 1, "team": 7)", false, "team 7 has no agents");
        row(R"("kind": "wins", "team": 0, "by": 1)", false, "nobody won");
    }
    void judgesEachKind() {
        QFETCH(const QByteArray, expectation);
        QFETCH(const bool, passes);
        QFETCH(const QString, found);
        space_.write("walk.json", walkExpecting('{' + expectation + '}'));
        const Finished check = space_.muster("check walk.json --json");
        VERIFY_EXIT(check, passes ? 0 : 1);
        VERIFY_HAS(check["checks"][0]["found"].toString(), found);
    }

    void aFormationThatIsWalledOffHasNotArrived() {
        space_.write(
            "walk.json",
            walkExpecting(R"({"kind": "arrives", "team": 2, "by": 40})").replace("18, 21", "38, 21"));
        VERIFY_HAS(space_.muster("check walk.json").out, "0 of 2 arrived");
    }

    void pinsAHash() {
        space_.write("walk.json", walkExpecting(""));
        const QString hash = space_.muster("run walk.json --ticks 40 --json")["hash"].toString();
        const QString pin = QString(R"({"kind": "hash", "hash": "%1", "tick": %2})").arg(hash);
        space_.write("walk.json", walkExpecting((pin.arg(40) + ',' + pin.arg(41)).toUtf8()));
        const Finished check = space_.muster("check walk.json --json");
        QCOMPARE(check["checks"][0]["passed"], true);
        QCOMPARE(check["checks"][1]["passed"], false);
        const Finished replay = space_.muster("replay --json " + check["checks"][1]["recording"].toString());
        QCOMPARE(replay["hash"], check["checks"][1]["found"]);
    }

    void reportsManyFilesAsJUnit() {
        const QByteArray weakBlue =
            skirmish().replace(R"("blue": {"attack": {"damage": 20)", R"("blue": {"attack": {"damage": 2)");
        space_.write("a/<&>.json", weakBlue);
        space_.write("b/<&>.json", weakBlue);
        space_.write("won.json",
                     QByteArray(weakBlue).replace(R"("wins", "team": 0)", R"("wins", "team": 1)"));
        space_.write("idle.json", walkExpecting(""));
        const Finished check = space_.muster(
            "check a/<&>.json b/<&>.json won.json idle.json gone.json --junit j.xml --failures f");
        VERIFY_EXIT(check, 2);
        VERIFY_HAS(check.out, "1 passed, 2 failed.");
        VERIFY_HAS(check.err, "gone.json: cannot be read");
        QCOMPARE(QDir(space_.path("f")).entryList(QDir::Files, QDir::Name),
                 (QStringList{"<&>-2.rec", "<&>.rec"}));

        QStringList elements;
        QXmlStreamReader xml(space_.read("j.xml"));
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() != u"testsuite") {
                elements.append(xml.name().toString() + xml.attributes().value("classname").toString());
            }
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(elements.join(' '), "testsuites testcasea/<&>.json failure testcaseb/<&>.json failure "
                                     "testcasewon.json testcaseidle.json skipped testcasegone.json error");
        VERIFY_EXIT(space_.muster("check idle.json"), 2);
    }

    void theSamplesMeetTheirExpectations() {
        QString command = "check --json";
        for (const QFileInfo& file :
             QDir(MUSTER_SOURCE_DIR "/resources/scenarios").entryInfoList({"*.json"})) {
            command += " \"" + file.filePath() + '"';
        }
        const Finished check = space_.muster(command);
        VERIFY_EXIT(check, 0);
        QCOMPARE(check["passed"], 12);
    }

    // Wilson's interval for 0 of 10 ends at z^2 / (10 + z^2) = 0.2775.
    void sweepsToWinRates() {
        const QString sweep = "sweep skirmish.json --ticks 1800 --vary archetypes.blue.attack.damage=2,200 ";
        const QStringList rows = space_.muster(sweep + "--csv").out.split('\n');
        QCOMPARE(rows.size(), 6);
        VERIFY_HAS(rows[0], "archetypes.blue.attack.damage,team,runs,wins,winRate,low,high,");
        VERIFY_HAS(rows[1], "2,0,10,0,0,0,0.2775,0,0,");
        VERIFY_HAS(rows[3], "200,0,10,10,1,0.7225,1,");

        const QJsonValue run = space_.muster(sweep + "--json")["runs"][13];
        space_.write("one.json", skirmish().replace(R"("blue": {"attack": {"damage": 20)",
                                                    R"("blue": {"attack": {"damage": 200)"));
        QCOMPARE(space_.muster(
                     QString("run one.json --json --seed 4 --ticks %1").arg(run["ticks"].toInt()))["hash"],
                 run["hash"]);
    }

    void alliesWinTogetherInChecksAndSweeps() {
        space_.write("allies.json",
                     R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 30, 9]},
          "archetypes": {"sword": {"attack": {"damage": 100}}, "dummy": {}}, "alliances": [[0, 2]],
          "agents": [{"archetype": "sword", "position": [1, 4]}, {"archetype": "dummy", "team": 1, "position": [3, 4]},
                     {"archetype": "dummy", "team": 2, "position": [25, 4]}],
          "expect": [{"kind": "wins", "team": 0, "by": 5}, {"kind": "wins", "team": 2, "by": 5},
                     {"kind": "wins", "team": 1, "by": 5}]})");
        const Finished check = space_.muster("check allies.json --json");
        QCOMPARE(check["passed"], 2);
        QCOMPARE(check["checks"][2]["found"], "team 0 and team 2 won");

        const Finished sweep =
            space_.muster("sweep allies.json --ticks 150 --seeds 2 --json --out allies.out");
        for (const int team : {0, 1, 2}) {
            QCOMPARE(sweep["points"][0]["teams"][team]["wins"], team == 1 ? 0 : 2);
        }
        QCOMPARE(space_.muster("merge allies.out --json").out, sweep.out);
    }

    void playsMatchups() {
        space_.write("units.json",
                     R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 1, 1]},
          "archetypes": {"sword": {"cost": 4, "attack": {"damage": 100}}, "stick": {"cost": 1, "attack": {"damage": 0}},
                         "club": {"attack": {}}, "monk": {}}})");
        const Finished matchups = space_.muster("matchups units.json --seeds 1 --size 2 --json");
        VERIFY_EXIT(matchups, 0);
        QCOMPARE(matchups["archetypes"][2]["cost"], 2.5);
        QCOMPARE(matchups["matchups"].toArray().size(), 6);
        const QJsonValue first = matchups["matchups"][0];
        QVERIFY(first["archetype"] == "sword" && first["enemy"] == "stick" && first["count"] == 1 &&
                first["enemyCount"] == 4 && first["wins"] == 2 && first["margin"] == 1);
        const QString table = space_.muster("matchups units.json --seeds 1 --size 2").out;
        VERIFY_HAS(table, "100% +100");
        VERIFY_HAS(table, "mean of 2.5: club");

        space_.write("walk.json", walkExpecting(""));
        const Finished refused = space_.muster("matchups walk.json");
        VERIFY_EXIT(refused, 2);
        VERIFY_HAS(refused.err, "walk.json: archetypes: matchups need two that have an attack");
    }

    void refusesABadSweepAtOnce_data() {
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* axis, const char* message) {
            QTest::newRow(axis) << axis << message;
        };
        row("archetypes.blue.move.sped=1", "did you mean \"speed\"");
        row("archetypes.blue.move.speed=1,-4", "archetypes.blue.move.speed: ");
        row("spawners[2].count=1", "expected an index below 2");
        row("sim.gravity=1:200:0", "a range is FIRST:LAST:STEP");
        row("sim.gravity=5,9 --vary sim.Gravity=1,2", "is varied twice");
        row("sim.gravity", "expected PATH=VALUES");
    }
    void refusesABadSweepAtOnce() {
        QFETCH(const QString, axis);
        QFETCH(const QString, message);
        const Finished sweep = space_.muster("sweep skirmish.json --ticks 9 --vary " + axis);
        VERIFY_EXIT(sweep, 2);
        VERIFY_HAS(sweep.err, message);
    }

    void anHeirHasItsSweptValueWhateverItsParentIsGiven() {
        const QByteArray base =
            R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 30, 9]},
          "archetypes": {"soldier": {"move": {"speed": 3}}, "archer": {"inherits": "soldier"}},
          "agents": [{"archetype": "archer", "position": [1, 4], "goal": [29, 4]}]})";
        space_.write("heir.json", base);
        const QJsonValue runs =
            space_.muster("sweep heir.json --ticks 60 --seeds 1 --json --vary "
                          "archetypes.archer.move.speed=3 --vary archetypes.soldier.move.speed=3,6")["runs"];
        const QJsonValue atThree = space_.muster("run heir.json --ticks 60 --json")["hash"];
        QVERIFY(atThree.isString());
        QCOMPARE(runs[0]["hash"], atThree);
        QCOMPARE(runs[1]["hash"], atThree);
    }

    void resultsLoadAgainButTwoReleasesAreNeverMixed() {
        const QString sweep = "sweep skirmish.json --ticks 2 --seeds 3 ";
        VERIFY_EXIT(space_.muster(sweep + "--journal new.journal --out new.json"), 0);
        // Qt sorts the keys, which puts the runs before the seeds.
        space_.write("sorted.json", space_.readJson("new.json").toJson());
        QCOMPARE(space_.muster("merge sorted.json --json").out, space_.read("new.json"));

        const QByteArray old = space_.read("new.journal").replace(",\"release\":\"" MUSTER_VERSION "\"", "");
        space_.write("old.journal", old);
        QCOMPARE(space_.muster("merge old.journal --json")["release"], "0.1.0");
        VERIFY_HAS(space_.muster("merge new.journal old.journal").err, R"(has runs of Muster "0.1.0")");
        VERIFY_HAS(space_.muster(sweep + "--journal old.journal").err, R"(has runs of Muster "0.1.0")");
        QCOMPARE(space_.read("old.journal"), old);
    }

    void shardsMergeToTheSameBytesAfterAKill() {
        const QString sweep = "\"" MUSTER_PROGRAM "\" sweep skirmish.json --ticks 600 --seeds 20 "
                              "--vary archetypes.blue.attack.damage=16:24:4 --vary spawners[0].count=4,5 ";
        VERIFY_EXIT(space_.run(sweep + "--out whole.json"), 0);

        QProcess victim;
        space_.start(victim, sweep + "--threads 1 --shards 4 --shard 3 --journal 3.journal");
        while (space_.read("3.journal").count('\n') < 3 && !victim.waitForFinished(1)) {
        }
        victim.kill();
        victim.waitForFinished();
        // As if the kill had come in the middle of a line, before the shard's end.
        space_.write("3.journal", space_.read("3.journal").split('\n').first(3).join('\n').chopped(9));
        VERIFY_HAS(space_.muster("merge 3.journal").err, "lack 119 of the sweep's 120 runs");

        const Finished parallel =
            space_.run(QString(R"(env "HOME=%1" parallel --quote )").arg(space_.path("")) + sweep +
                       "--shards 4 --shard {} --journal {}.journal ::: 1 2 3 4");
        VERIFY_EXIT(parallel, 0);
        VERIFY_HAS(parallel.err, "Resuming after 1 run, with 29 to go.");
        VERIFY_EXIT(space_.muster("merge 4.journal 2.journal 3.journal 1.journal --out merged.json"), 0);
        QCOMPARE(space_.readJson("whole.json")["runs"].toArray().size(), 120);
        QVERIFY(space_.read("merged.json") == space_.read("whole.json"));

        VERIFY_HAS(space_.muster("sweep skirmish.json --ticks 5 --journal 1.journal").err, "another sweep");
    }

private:
    /// Agent 0 has 15 m to walk at 3 m/s, and agent 1 a goal that is walled off. Team 2 marches in formation.
    QByteArray walkExpecting(const QByteArray& expectations) const {
        return space_.read(MUSTER_SOURCE_DIR "/tests/studio/walk.json")
            .replace("[]", '[' + expectations + ']');
    }

    /// Four against four, who differ only if a sweep makes them.
    QByteArray skirmish() const { return space_.read(MUSTER_SOURCE_DIR "/tests/studio/skirmish.json"); }

    Workspace space_;
};

const Suite trialsSuite(run<TrialsTest>);
#include "trials_test.moc"
