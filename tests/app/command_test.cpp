// The `muster` program, run as a script would run it.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <cmath>

using namespace muster::tests;

namespace {

/// Far from the origin. Agent 0 has a wall to go round, agent 1 open ground, agent 2 no goal, and agent 3 a
/// goal inside the wall.
const QByteArray yard = R"({
  "format": "muster.scenario", "version": 1,
  "map": {"bounds": [980, -20, 1020, 20],
          "obstacles": [{"polygon": [[998, -6], [1002, -6], [1002, 6], [998, 6]]}]},
  "archetypes": {"unit": {"move": {"speed": 3}, "navigation": {"mode": "aStar"}}},
  "agents": [
    {"archetype": "unit", "position": [990, 0], "goal": [1010, 0]},
    {"archetype": "unit", "position": [985, -15], "goal": [1015, -15]},
    {"archetype": "unit", "team": 3, "position": [1015.25, -0.0625], "yaw": 90},
    {"archetype": "unit", "position": [1000, 15], "goal": [1000, 0]}
  ]
})";

const QString siege = MUSTER_SOURCE_DIR "/resources/scenarios/siege.json";

} // namespace

class CommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { space_.write("yard.json", yard); }

    void printsItsVersionAndHelp() {
        QCOMPARE(muster("--version").out, "muster " MUSTER_VERSION "\n");
        const Finished help = muster("run --help");
        QCOMPARE(help.status, 0);
        QVERIFY(help.out.contains("--trace-every"));
    }

    void refusesBadUsageAndInput_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, const char* message) {
            QTest::addRow("muster %s", arguments) << arguments << message;
        };
        row("", "Usage");
        row("fly", "fly");
        row("run yard.json", "--ticks is required");
        row("run yard.json --ticks -1", "--ticks: expected a whole number");
        row("run yard.json --ticks 1 --math fxed", "did you mean \"fixed\"?");
        row("run yard.json --ticks 1 --trace-every 2", "requires --trace");
        row("run yard.json --ticks 1 --trace none/t.csv", "none/t.csv: cannot be written");
        row("run yard.json --ticks 1 --trace ./yard.json", "is the file being read");
        row("run none.json --ticks 1", "none.json: cannot be read");
        row("explain yard.json --agent 4 --tick 1", "yard.json: --agent: there is no agent 4");
        row("export yard.json --target pack --out yard.json", "is the file being read");
        row("replay yard.json", "yard.json: is not a Muster recording");
        row("run yard.json --ticks 1 --record yard.json", "is the file being read");
        row("run yard.json --ticks 1 --record same --trace same", "is also the trace");
        row("export yard.json --target zip --out a", "--target: unknown value");
    }
    void refusesBadUsageAndInput() {
        QFETCH(const QString, arguments);
        QFETCH(const QString, message);
        const Finished outcome = muster(arguments);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.contains(message), qPrintable(outcome.err));
        QCOMPARE(outcome.out, "");
    }

    void validateListsErrors() {
        space_.write("bad.json", QByteArray(yard).replace("speed", "sped"));
        const Finished outcome = muster("validate bad.json --json");
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome["problems"][0]["place"], "archetypes.unit.move.sped");
        QVERIFY(outcome.err.startsWith("error: bad.json: archetypes.unit.move.sped: unknown field"));

        space_.write("lost.json",
                     QByteArray(yard).replace(R"("bounds")", R"("grid": {"file": "gone.map"}, "bounds")"));
        const Finished lost = muster("validate lost.json");
        QCOMPARE(lost.status, 2);
        QVERIFY(lost.err.contains("gone.map"));
    }

    void explainRefusesAnAgentBeforeItBakes() {
        space_.write("waves.json", QByteArray(yard).replace(
                                       R"("map": {)", R"("spawners": [{"count": 10, "waves": 3, "interval": 1,
            "archetypes": [{"archetype": "unit"}], "generators": [{"position": [990, 10]}]}],
            "map": {"grid": {"file": "gone.map"},)"));
        QVERIFY(
            muster("explain waves.json --agent 24 --tick 30").err.contains("have been at most 24 agents"));
        QVERIFY(muster("explain waves.json --agent 23 --tick 30").err.contains("gone.map"));
    }

    void validateWarnsOfBadSpawns() {
        const QJsonArray ofGoal = muster("validate yard.json --json")["problems"].toArray();
        QCOMPARE(ofGoal.size(), 1);
        QCOMPARE(ofGoal[0]["place"], "agents[3].goal");
        space_.write("spawns.json",
                     QByteArray(yard).replace("[990, 0]", "[1000, 1]").replace("[985, -15]", "[0, 0]"));
        const Finished outcome = muster("validate spawns.json --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome["problems"].toArray().size(), 3);
        QVERIFY(outcome.err.contains("warning: spawns.json: agents[0].position: (1000, 1) is in a wall"));
        QVERIFY(outcome.err.contains("agents[1].position: (0, 0) is off the map"));
    }

    void tableGoesOutAndComesBack() {
        QString table = muster("table yard.json").out;
        QVERIFY(table.startsWith("name,") && table.contains(",move.speed,"));
        space_.write("same.csv", table.toUtf8());
        QCOMPARE(muster("table yard.json --apply same.csv --out same.json --json")["changed"], 0);

        space_.write("fast.csv", "name;move.speed\nunit;4,5\n");
        QCOMPARE(muster("table yard.json --apply fast.csv --out fast.json").status, 0);
        QCOMPARE(muster("table fast.json --json")["archetypes"][0]["move.speed"], 4.5);

        space_.write("notes.csv", "name,Notes,move.speed\nunit,too slow?,4\n");
        const Finished noted = muster("table yard.json --apply notes.csv --out noted.json --json");
        QCOMPARE(noted["ignored"], QJsonArray{"Notes"});
        VERIFY_HAS(noted.err, R"(warning: notes.csv: the column "Notes")");

        space_.write("bad.csv", "name,move.speed\nunit,brisk\n");
        const Finished refused = muster("table yard.json --apply bad.csv --out never.json");
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.err.contains("bad.csv: row 2, column 2"), qPrintable(refused.err));
        QVERIFY(!QFile::exists(space_.path("never.json")));
    }

    void runReportsAndTraces() {
        const Finished outcome = muster("run yard.json --ticks 065 --trace t.csv --trace-every 30 --json");
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome["ticks"], 65);
        QVERIFY(outcome["msPerTick"].toDouble() > 0);
        QCOMPARE(outcome["teams"], (QJsonArray{QJsonObject{{"team", 0}, {"alive", 3}, {"dead", 0}},
                                               QJsonObject{{"team", 3}, {"alive", 1}, {"dead", 0}}}));
        QVERIFY(muster("run yard.json --ticks 65").out.contains("Hash: " + outcome["hash"].toString()));

        const QStringList rows = textOf("t.csv").split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 1 + 3 * 4);
        QCOMPARE(rows[0], "tick,id,x,y,z,yaw,speed,team,health");
        QCOMPARE(rows[3], "0,2,1015.2500,-0.0625,0.0000,90.0000,0.0000,3,1.0000");
        // Agent 1 walks at 3 m/s between ticks 30 and 60.
        QVERIFY(std::abs(rows[10].section(',', 2, 2).toDouble() - rows[6].section(',', 2, 2).toDouble() - 3) <
                0.01);
    }

    void mathAndSeedOverrideTheScenario() {
        space_.write("set.json",
                     QByteArray(yard).replace(R"("map")", R"("sim": {"math": "fixed", "seed": 9}, "map")"));
        const QJsonValue wanted = muster("run set.json --ticks 20 --json")["hash"];
        QCOMPARE(muster("run yard.json --ticks 20 --math Fixed --seed 9 --json")["hash"], wanted);
        QVERIFY(muster("run yard.json --ticks 20 --math fixed --json")["hash"] != wanted);
        QVERIFY(muster("run yard.json --ticks 20 --seed 9 --json")["hash"] != wanted);
    }

    void aStoppedRunKeepsTheOldTrace() {
        QVERIFY(QDir(space_.path("")).mkdir("stopped"));
        space_.write("stopped/t.csv", "old");
        const auto files = [&] { return QDir(space_.path("stopped")).entryList(QDir::Files | QDir::Hidden); };
        QProcess process;
        space_.start(process, "\"" MUSTER_PROGRAM
                              "\" run yard.json --ticks 1000000000 --trace stopped/t.csv --trace-every 1000");
        QTRY_COMPARE(files().size(), 2);
        process.terminate();
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(files(), QStringList{"t.csv"});
        QCOMPARE(textOf("stopped/t.csv"), "old");
    }

    void aTraceNeverReplacesTheFileItPrintsTo() {
        space_.write("log.txt", "old");
        QProcess process;
        process.setStandardOutputFile(space_.path("log.txt"), QIODevice::Append);
        space_.start(process, "\"" MUSTER_PROGRAM "\" run yard.json --ticks 1 --trace log.txt");
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        QCOMPARE(textOf("log.txt"), "old");
    }

    void explainAgreesWithTheTrace() {
        muster("run yard.json --ticks 40 --trace e.csv --trace-every 40");
        const QStringList rows = textOf("e.csv").split('\n');
        for (const QStringList& row : {rows.at(1).split(','), rows.at(5).split(',')}) {
            const Finished outcome = muster("explain yard.json --agent 0 --json --tick " + row[0]);
            for (int axis = 0; axis < 3; ++axis) {
                QVERIFY(std::abs(outcome["position"][axis].toDouble(-1) - row[2 + axis].toDouble()) < 6e-5);
            }
            QCOMPARE(outcome["sections"].toArray().size(), 11);
            for (int index = 0; index < 11; ++index) {
                const QJsonValue section = outcome["sections"][index];
                QCOMPARE(section["number"], index + 1);
                QVERIFY(!section["summary"].toString().isEmpty());
                QVERIFY(!section["values"].toObject().isEmpty());
            }
            QVERIFY(muster("explain yard.json --agent 0 --tick " + row[0])
                        .out.contains(outcome["summary"].toString("?")));
        }
    }

    void pathGoesRoundWalls() {
        const QJsonValue paths = muster("path yard.json --json")["paths"];
        QCOMPARE(paths.toArray().size(), 3);
        // Two slants of 8 by 6 m and the wall's 4 m, and a little more for the body.
        QCOMPARE(paths[0]["reached"], true);
        QVERIFY(paths[0]["length"].toDouble() > 24 && paths[0]["length"].toDouble() < 26);
        QCOMPARE(paths[1]["points"], (QJsonArray{QJsonArray{985, -15, 0}, QJsonArray{1015, -15, 0}}));
        QCOMPARE(paths[2]["agent"], 3);
        QCOMPARE(paths[2]["reached"], false);
        QVERIFY(muster("path yard.json").out.endsWith("2 of 3 goals can be reached.\n"));
    }

    /// Ids 4 and 5 have no goal. Then come two waves of three, and one that is not waited for.
    void pathPlansForEveryWaveThatHasAGoal() {
        const QByteArray common = R"("archetypes": [{"archetype": "unit"}], "generators": [{"position": )";
        space_.write("sent.json", QByteArray(yard).replace(R"("map")", R"("spawners": [
            {"count": 2, )" + common + R"([985, 15]}]},
            {"count": 3, "waves": 2, "interval": 2, "goal": [1015, 10], )" +
                                                                           common + R"([985, 10]}]},
            {"start": 700, "goal": [1000, 0], )" + common + R"([1015, -8]}]}], "map")"));
        const Finished outcome = muster("path sent.json --json");
        const QJsonArray paths = outcome["paths"].toArray();
        QCOMPARE(paths.size(), 3 + 6);
        for (int index = 3; index < paths.size(); ++index) {
            QCOMPARE(paths[index]["agent"], index + 3);
            QCOMPARE(paths[index]["reached"], true);
            QVERIFY(std::abs(paths[index]["length"].toDouble() - 30) < 1.5);
        }
        VERIFY_HAS(outcome.err, "spawners[2]: no path for 1 agent");
        const Finished longer = muster("path sent.json --ticks 30000 --json");
        QCOMPARE(longer.err, "");
        QCOMPARE(longer["paths"][9]["reached"], false);

        // A recording that starts after both waves is planned from its scenario's start too.
        VERIFY_EXIT(muster("run sent.json --ticks 100 --save sent.save"), 0);
        VERIFY_EXIT(muster("run sent.save --ticks 10 --record late.rec"), 0);
        QCOMPARE(muster("path late.rec --json")["paths"].toArray(), paths);
    }

    void pathTakesASpawnedAgentThroughItsOwnTeamsGate() {
        space_.write("gated.json", R"({"format": "muster.scenario", "version": 1,
            "map": {"bounds": [0, 0, 30, 6], "gates": {"door": {"polygon": [[14, 0], [15, 0], [15, 6], [14, 6]],
                                                                "team": 1, "admitsFriends": true}}},
            "archetypes": {"unit": {}},
            "spawners": [{"count": 1, "team": 1, "goal": [25, 3], "archetypes": [{"archetype": "unit"}],
                          "generators": [{"position": [5, 3]}]}]})");
        const QJsonValue path = muster("path gated.json --json")["paths"][0];
        QCOMPARE(path["reached"], true);
        COMPARE_NEAR(path["length"].toDouble(), 20, 0.5);
    }

    void pathFollowsTheNavigationMode() {
        space_.write("field.json", QByteArray(yard).replace("aStar", "flowField"));
        const QJsonValue byField = muster("path field.json --json")["paths"];
        QVERIFY(byField[0]["length"].toDouble() > 24 && byField[0]["length"].toDouble() < 26);
        QCOMPARE(byField[2]["reached"], false);

        space_.write("direct.json", QByteArray(yard).replace("aStar", "direct"));
        const QJsonValue straight = muster("path direct.json --json")["paths"];
        QCOMPARE(straight[0]["reached"], false);
        QVERIFY(std::abs(straight[0]["length"].toDouble() - 8) < 0.5);
        QCOMPARE(straight[1]["length"], 30);
    }

    void theSiegeHasOneHashHoweverItIsRun() {
        QVERIFY(QFile::copy(siege, space_.path("siege.json")));
        // The content tells a pack from a scenario, whatever it is called.
        const Finished exported = muster("export siege.json --target pack --out pack.json --json");
        QCOMPARE(exported["files"], QJsonArray{"pack.json"});
        QCOMPARE(exported["omitted"], QJsonArray());
        const QJsonValue hash = muster("run siege.json --ticks 200 --threads 1 --json")["hash"];
        QCOMPARE(hash.toString().size(), 16);
        for (const QString how :
             {"siege.json --threads 2", "siege.json --threads 7", "siege.json --simd scalar", "pack.json"}) {
            QCOMPARE(muster("run --ticks 200 --json " + how)["hash"], hash);
        }
    }

    void recordsReplaysAndComparesARun() {
        const Finished run = muster("run yard.json --ticks 100 --record yard.rec --incidents --json");
        QCOMPARE(run["incidents"].toArray().size(), 1);
        QCOMPARE(run["incidents"][0]["kind"], "unreachable");
        QCOMPARE(run["incidents"][0]["agent"], 3);
        QCOMPARE(muster("replay yard.rec --json")["hash"], run["hash"]);
        QCOMPARE(muster("replay yard.rec --tick 40 --json")["hash"],
                 muster("run yard.json --ticks 40 --json")["hash"]);
        QCOMPARE(muster("explain yard.rec --agent 0 --tick 50").out,
                 muster("explain yard.json --agent 0 --tick 50").out);
        QCOMPARE(muster("replay yard.rec --tick 101").status, 2);
        QCOMPARE(muster("diff yard.rec yard.json").status, 0);

        space_.write("moved.json", QByteArray(yard).replace("[985, -15]", "[985.01, -15]"));
        const Finished diff = muster("diff yard.rec moved.json --json");
        QCOMPARE(diff.status, 1);
        QCOMPARE(diff["firstDifference"]["agent"], 1);
        QCOMPARE(diff["firstDifference"]["field"], "position.x");

        QFile file(space_.path("yard.rec"));
        QVERIFY(file.resize(file.size() - 50));
        const Finished cut = muster("replay yard.rec --json");
        QCOMPARE(cut.status, 0);
        QCOMPARE(cut["tick"], 89);
        QVERIFY(cut.err.contains("cut off"));
    }

    /// Those at the back of a jam go on settling into it for half a minute, which is no sign of a way
    /// through.
    void aPluggedGateIsReportedWhileItsQueueStillShuffles() {
        const Finished run =
            muster("run \"" MUSTER_SOURCE_DIR
                   "/resources/scenarios/blocked_gate.json\" --ticks 750 --incidents --json");
        QCOMPARE(run["incidents"][0]["kind"], "stuck");
    }

    void everySampleIsSound() {
        const QFileInfoList samples = QFileInfo(siege).dir().entryInfoList({"*.json"});
        QVERIFY(samples.size() > 1);
        for (const QFileInfo& sample : samples) {
            const Finished outcome = muster("validate \"" + sample.filePath() + "\"");
            QCOMPARE(outcome.err, "");
            QCOMPARE(outcome.status, 0);
        }
    }

    void theGeneratedDocumentsAreCurrent() {
        constexpr const char* remedy = "out of date: run `./dev build schema`";
        QVERIFY2(muster("schema").out == textOf(MUSTER_SOURCE_DIR "/docs/fields.md"), remedy);
        const Finished schema = muster("schema --json");
        QVERIFY2(schema.out == textOf(MUSTER_SOURCE_DIR "/resources/scenario.schema.json"), remedy);
        QCOMPARE(schema["required"], (QJsonArray{"format", "version", "map"}));
        QCOMPARE(schema["properties"]["sim"]["properties"]["tickRate"]["default"], 30);
    }

private:
    Finished muster(const QString& arguments) const { return space_.muster(arguments); }
    QString textOf(const QString& name) const { return space_.read(name); }

    Workspace space_;
};

const Suite commandSuite(run<CommandTest>);
#include "command_test.moc"
