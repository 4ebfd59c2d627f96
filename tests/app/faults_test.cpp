// Whatever stops a command as it writes, the file that was there stays whole.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QDirIterator>

#include <unistd.h>

using namespace muster::tests;

namespace {

const QString program = "\"" MUSTER_PROGRAM "\" ";

/// A write past a limit on file size kills the process. With that signal ignored it fails, as on a full disk.
QString killedAfter(qsizetype bytes) {
    return QString("prlimit --core=0 --fsize=%1 ").arg(bytes);
}

QString withDiskFullAfter(qsizetype bytes) {
    return "env --ignore-signal=XFSZ " + killedAfter(bytes);
}

/// Root may write anywhere, until it gives that up.
QString heedingPermissions() {
    return geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
}

QByteArray battle(int speed) {
    return QString(R"({"format": "muster.scenario", "version": 1,
      "map": {"bounds": [-20, -20, 20, %1], "obstacles": [{"polygon": [[0, -5], [1, -5], [1, 5]], "height": 3}]},
      "archetypes": {"walker": {"move": {"speed": %1}}},
      "agents": [{"archetype": "walker", "position": [-9, 0], "goal": [9, 0]}]})")
        .arg(speed)
        .toUtf8();
}

} // namespace

class FaultsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        space_.write("earlier.json", battle(7));
        space_.write("later.json", battle(9));
        space_.write("table.csv", "name,collider.radius\nwalker,0.3\n");
    }

    void theEarlierFileStaysWhole_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("save") << "table %1 --apply table.csv --out out/battle.json";
        QTest::newRow("pack") << "export %1 --target pack --out out/battle.pack";
        QTest::newRow("navmesh") << "export %1 --target detour --out out/battle.navmesh";
        QTest::newRow("folder") << "export %1 --target unreal --out out";
        QTest::newRow("trace") << "run %1 --ticks 90 --trace out/trace.csv";
        QTest::newRow("recording") << "run %1 --ticks 300 --record out/run.rec";
    }

    void theEarlierFileStaysWhole() {
        QFETCH(const QString, command);
        VERIFY_EXIT(space_.run(R"(sh -c "rm -rf out && mkdir out")"), 0);
        VERIFY_EXIT(space_.muster(command.arg("earlier.json")), 0);
        const Files earlier = filesIn("out");
        const QString later = program + command.arg("later.json");

        const qsizetype largest = std::ranges::max(earlier.values(), {}, &QByteArray::size).size();
        for (const qsizetype bytes : {qsizetype{0}, largest / 2, largest * 9 / 10}) {
            QCOMPARE(space_.run(killedAfter(bytes) + later).status, -1);
            QCOMPARE(filesIn("out"), earlier);

            const Finished full = space_.run(withDiskFullAfter(bytes) + later);
            VERIFY_EXIT(full, 2);
            VERIFY_HAS(full.err, "out/");
            VERIFY_HAS(full.err, "cannot be written");
            QCOMPARE(filesIn("out"), earlier);
        }

        VERIFY_EXIT(space_.run("chmod a-w out"), 0);
        const Finished locked = space_.run(heedingPermissions() + later);
        VERIFY_EXIT(space_.run("chmod u+w out"), 0);
        VERIFY_EXIT(locked, 2);
        VERIFY_HAS(locked.err, "Permission denied");
        QCOMPARE(filesIn("out"), earlier);

        VERIFY_EXIT(space_.run(later), 0);
        QVERIFY(filesIn("out") != earlier);
    }

    void aKilledRecordingOpensBesideTheEarlierOne() {
        const QString command = program + "run earlier.json --ticks 300 --record twice.rec";
        VERIFY_EXIT(space_.run(command), 0);
        QCOMPARE(space_.run(killedAfter(space_.read("twice.rec").size() - 200) + command).status, -1);
        QCOMPARE(space_.muster("replay twice.rec --json")["tick"], 300);
        const Finished cut = space_.muster("replay twice.rec.part --json");
        QCOMPARE(cut["complete"], false);
        QCOMPARE(cut["tick"], 299);
    }

private:
    using Files = QMap<QString, QByteArray>;

    /// Without the drafts that a kill leaves behind.
    Files filesIn(const QString& folder) const {
        Files files;
        for (QDirIterator entries(space_.path(folder), QDir::Files, QDirIterator::Subdirectories);
             entries.hasNext();) {
            if (const QString file = entries.next(); !file.endsWith(".part")) {
                files[file] = space_.read(file);
            }
        }
        return files;
    }

    Workspace space_;
};

const Suite faultsSuite(run<FaultsTest>);
#include "faults_test.moc"
