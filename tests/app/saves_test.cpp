// `muster run` with a save and with a file of commands.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QTest>

using namespace muster::tests;

namespace {

const QByteArray lane = R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [-30, -10, 30, 10]},
  "archetypes": {"unit": {"move": {"speed": 3}}},
  "agents": [{"archetype": "unit", "position": [-20, 0], "goal": [20, 0]}]})";

} // namespace

class SavesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { space_.write("lane.json", lane); }

    void aSaveGoesOnToTheHashOfTheWholeRun() {
        for (const QString math : {"float", "fixed"}) {
            VERIFY_EXIT(space_.muster("run lane.json --ticks 40 --save slot --math " + math), 0);
            VERIFY_EXIT(space_.muster("run slot --ticks 25 --save slot"), 0);
            const Finished rest = space_.muster("run slot --ticks 35 --incidents --json");
            QCOMPARE(rest["tick"], 100);
            QCOMPARE(rest["incidents"].toArray().size(), 0);
            QCOMPARE(rest["hash"], space_.muster("run lane.json --ticks 100 --json --math " + math)["hash"]);
        }
        QCOMPARE(space_.muster("explain slot --agent 0 --tick 70 --json")["position"],
                 space_.muster("explain lane.json --math fixed --agent 0 --tick 70 --json")["position"]);
    }

    void refusesWhatASaveCannotDo() {
        VERIFY_EXIT(space_.muster("run lane.json --ticks 5 --save early"), 0);
        space_.write("cut", space_.read("early").chopped(9));
        const auto refusal = [&](const QString& arguments) {
            const Finished run = space_.muster("run --ticks 1 " + arguments);
            return run.status == 2 ? run.err : QString();
        };
        VERIFY_HAS(refusal("cut"), "cut: ");
        VERIFY_HAS(refusal("early --math fixed"), "--math");
        VERIFY_HAS(refusal("lane.json --save lane.json"), "is the file being read");
    }

    void commandsComeInTheStepThatEndsAtTheirTick() {
        space_.write(
            "orders.jsonl",
            R"({"tick": 3, "command": "place", "placement": {"archetype": "unit", "position": [0, 4]}})"
            "\n"
            R"({"tick": 5, "command": "remove", "agents": [0, 1]})"
            "\n");
        VERIFY_EXIT(space_.muster(
                        "run lane.json --ticks 6 --commands orders.jsonl --trace trace.csv --record run.rec"),
                    0);
        const QByteArray trace = space_.read("trace.csv");
        QCOMPARE((QList{trace.count("\n2,"), trace.count("\n3,"), trace.count("\n4,"), trace.count("\n5,")}),
                 (QList<qsizetype>{1, 2, 2, 0}));
        VERIFY_EXIT(space_.muster("replay run.rec"), 0);
    }

    void aBadCommandIsRefusedByLineAndField() {
        space_.write("bad.jsonl",
                     "\n"
                     R"({"tick": 3, "command": "slow", "agent": 0, "strength": 2, "seconds": 1})");
        const Finished run = space_.muster("run lane.json --ticks 6 --commands bad.jsonl");
        VERIFY_EXIT(run, 2);
        VERIFY_HAS(run.err, "bad.jsonl: line 2");
        VERIFY_HAS(run.err, "strength");
    }

private:
    Workspace space_;
};

const muster::tests::Suite savesSuite(muster::tests::run<SavesTest>);
#include "saves_test.moc"
