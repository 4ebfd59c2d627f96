// `muster frame`, and the other commands on recordings that start late or are not reproduced.
#include "core/timeline/recording.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace muster;
using namespace muster::tests;

class RecordingsTest : public QObject {
    Q_OBJECT

    Workspace space_;

    double frameX(const QString& arguments) {
        return space_.muster("frame --json " + arguments)["agents"][0]["position"][0].toDouble();
    }
    double explainedX(const QString& arguments) {
        return space_.muster("explain --agent 0 --json " + arguments)["position"][0].toDouble();
    }

private Q_SLOTS:
    void initTestCase() {
        space_.write("road.json",
                     R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 90, 10]},
            "archetypes": {"walker": {"move": {"speed": 3}, "health": {"maximum": 80}}},
            "agents": [{"archetype": "walker", "team": 3, "position": [2, 5], "goal": [88, 5]},
                       {"archetype": "walker", "team": 3, "position": [2, 8], "yaw": -90}]})");
        space_.write("hurt.jsonl", R"({"tick": 100, "command": "damage", "agents": [0], "amount": 20}
                                      {"tick": 200, "command": "damage", "agents": [1], "amount": 80})");
        VERIFY_EXIT(space_.muster("run road.json --ticks 400 --commands hurt.jsonl --record whole.rec"), 0);
    }

    void aFrameHasTheLiving() {
        const QJsonArray agents = space_.muster("frame whole.rec --tick 199 --json")["agents"].toArray();
        QCOMPARE(agents.size(), 2);
        QCOMPARE(agents[0]["health"].toDouble(), 0.75);
        QCOMPARE(
            agents[1],
            QJsonValue(QJsonObject{
                {"id", 1}, {"position", QJsonArray{2, 8, 0}}, {"yaw", -90}, {"team", 3}, {"health", 1}}));
        QCOMPARE(space_.muster("frame whole.rec --tick 200 --json")["agents"].toArray().size(), 1);
        QCOMPARE_LT(std::abs(frameX("whole.rec --tick 399") - explainedX("road.json --tick 399")), 0.01);
        VERIFY_HAS(space_.muster("frame whole.rec --tick 401").err, "the recording ends at tick 400");
        VERIFY_HAS(space_.muster("frame road.json --tick 1").err, "is not a Muster recording");
    }

    void explainingAtAndAroundAKeyframeGivesTheStraightRun() {
        for (const QString tick : {"150", "151", "210", "400"}) {
            QCOMPARE(explainedX("whole.rec --tick " + tick), explainedX("road.json --tick " + tick));
        }
    }

    void whatKilledAnAgentIsFoundFarBehind() {
        const QString said = space_.muster("explain whole.rec --agent 1 --tick 400").err;
        VERIFY_HAS(said, "no longer alive");
        VERIFY_HAS(said, "tick 200");
    }

    void commandsAndHashesAloneAreRunAgain() {
        VERIFY_EXIT(space_.muster("run whole.rec --ticks 400 --record lean.rec --no-frames"), 0);
        QCOMPARE_LT(space_.read("lean.rec").size(), space_.read("whole.rec").size() / 2);
        QCOMPARE(frameX("lean.rec --tick 333"), frameX("whole.rec --tick 333"));
        VERIFY_EXIT(space_.muster("diff lean.rec whole.rec"), 0);
    }

    void aRecordingStartsFromASave() {
        VERIFY_EXIT(space_.muster("run whole.rec --ticks 250 --save middle"), 0);
        VERIFY_EXIT(space_.muster("run middle --ticks 100 --record late.rec"), 0);
        const Finished replay = space_.muster("replay late.rec --json");
        VERIFY_EXIT(replay, 0);
        QCOMPARE(replay["firstTick"], 250);
        QCOMPARE(replay["hash"], space_.muster("replay whole.rec --tick 350 --json")["hash"]);
        QCOMPARE(frameX("late.rec --tick 250"), frameX("whole.rec --tick 250"));
        VERIFY_EXIT(space_.muster("diff whole.rec late.rec"), 0);
        VERIFY_EXIT(space_.muster("validate late.rec"), 0);
        VERIFY_HAS(space_.muster("frame late.rec --tick 249").err, "the recording starts at tick 250");
        VERIFY_HAS(space_.muster("explain late.rec --agent 0 --tick 250").err,
                   "its first move ends at tick 251");
    }

    void anotherSimulationShowsTheRecordedBattleAndOwnsUpToItsExplanation() {
        space_.write("old.rec", space_.read("whole.rec"));
        const std::filesystem::path old = space_.path("old.rec").toStdString();
        Scenario slower = loadRecording(old).battle.scenario;
        slower.archetypes.front().move.speed = 1;
        scenes::replaceRecordedScenario(old, slower);
        VERIFY_EXIT(space_.muster("replay old.rec"), 1);
        QCOMPARE(frameX("old.rec --tick 120"), frameX("whole.rec --tick 120"));
        const Finished explained = space_.muster("explain old.rec --agent 0 --tick 120 --json");
        VERIFY_HAS(explained.err, "this run is not the one that was recorded");
        QVERIFY(explained["summary"].toString().startsWith("Not as recorded."));
    }
};

const Suite recordingsSuite(run<RecordingsTest>);
#include "recordings_test.moc"
