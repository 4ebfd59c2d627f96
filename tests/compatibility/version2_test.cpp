// The formats that 0.2 brings, which every later version must take. The files in v2/ never change: they were
// made from its scenario.json and commands.jsonl by `muster run --ticks 90 --commands --save --record`.
#include "tests/suite.h"
#include "tests/workspace.h"

using namespace muster::tests;

class Version2Test : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        const QDir fixtures(MUSTER_SOURCE_DIR "/tests/compatibility/v2");
        for (const QString& name : fixtures.entryList(QDir::Files)) {
            space_.write(name, space_.read(fixtures.filePath(name)));
        }
    }

    /// A later version may move agents differently, so this asks only for what the commands have settled.
    void aSaveHoldsWhatItsCommandsDidAndGoesOn() {
        for (const QString math : {"float", "fixed"}) {
            const Finished run =
                space_.muster("run " + math + ".save --ticks 600 --trace t.csv --trace-every 30 --json");
            VERIFY_EXIT(run, 0);
            QCOMPARE(run.err, "");
            // The hero, its upgraded archers and their wall outlive the raiders.
            QCOMPARE(run["teams"][0]["alive"], 8);
            QCOMPARE(run["teams"][1]["alive"], 0);

            const Finished hero = space_.muster("explain " + math + ".save --agent 0 --tick 91");
            VERIFY_EXIT(hero, 0);
            VERIFY_HAS(hero.out, "\"haste\" (modify)");
            VERIFY_HAS(hero.out, "Variable mana");
        }
    }

    void itsRecordingOpensWithEveryCommand() {
        VERIFY_EXIT(space_.muster("validate run.rec"), 0);
        const Finished replay = space_.muster("replay run.rec --json");
        // Status 1 says that this version's run differs from the recorded one. A refusal would be 2.
        QVERIFY2(replay.status == 0 || replay.status == 1, qPrintable(replay.err));
    }

private:
    Workspace space_;
};

const Suite version2Suite(run<Version2Test>);
#include "version2_test.moc"
