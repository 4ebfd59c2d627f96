// One pack gives one run. `./dev test --all` names a folder of other builds and CPUs in MUSTER_MACHINES.
#include "core/pack/pack.h"
#include "core/sim/simulation.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QSaveFile>
#include <QScopeGuard>
#include <hwy/targets.h>

using namespace muster::tests;

namespace {

const QString folder = MUSTER_SOURCE_DIR "/tests/portability/";

QStringList battles() {
    return QDir(folder + "scenarios").entryList({"*.json"}).replaceInStrings(".json", "");
}

} // namespace

class HashesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        VERIFY_EXIT(
            space_.run(
                QString(
                    R"(cc -std=c99 "%1print_hash.c" -o print_hash "-I%2" "-L%3" "-Wl,-rpath,%3" -lmuster %4)")
                    .arg(folder, MUSTER_SOURCE_DIR "/core/api/include", MUSTER_LIBRARY_DIR,
                         MUSTER_SANITIZED != 0 ? "-fsanitize=address,undefined" : "")),
            0);
        for (const QString& name : battles()) {
            VERIFY_EXIT(
                space_.muster(
                    QString(R"(export "%1scenarios/%2.json" --target pack --out %2.pack)").arg(folder, name)),
                0);
        }
        for (const QString& name : battles()) {
            for (const char* math : {"fixed", "float"}) {
                VERIFY_EXIT(
                    space_.muster(QString("run %1.pack --math %2 --ticks 300 --save %1.%2").arg(name, math)),
                    0);
            }
        }
        if (qEnvironmentVariableIsSet("MUSTER_RENEW_HASHES")) {
            renew();
        }
    }

    void everyMachineGivesThePinnedHash_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("threads");
        for (int threads = 1; threads <= 16; ++threads) {
            if (threads <= 3 || threads == 16 || qEnvironmentVariableIsSet("MUSTER_MACHINES")) {
                QTest::addRow("%d threads", threads) << space_.path("print_hash") << threads;
            }
        }
        if (qEnvironmentVariableIsSet("MUSTER_MACHINES")) {
            const QFileInfoList machines =
                QDir(qEnvironmentVariable("MUSTER_MACHINES")).entryInfoList(QDir::Files | QDir::Executable);
            QVERIFY(!machines.empty());
            for (const QFileInfo& machine : machines) {
                QTest::newRow(qPrintable(machine.fileName())) << machine.filePath() << 2;
            }
        }
    }

    void everyMachineGivesThePinnedHash() {
        QFETCH(const QString, program);
        QFETCH(const int, threads);
        const QString found = hashesOn(program, threads);
        QVERIFY2(found == space_.read(folder + "hashes.txt"),
                 qPrintable("If runs are meant to change, see docs/formats.md.\n" + found));
    }

    /// Which there are depends on the CPU, and on the version of Highway.
    void everyInstructionSetGivesThePinnedHash_data() {
        QTest::addColumn<qint64>("target");
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << qint64{target};
        }
    }

    void everyInstructionSetGivesThePinnedHash() {
        QFETCH(const qint64, target);
        hwy::SetSupportedTargetsForTest(target);
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        QString lines;
        for (const QString& name : battles()) {
            for (const muster::MathMode math : {muster::MathMode::Fixed, muster::MathMode::Float}) {
                muster::Battle battle = muster::loadPack(space_.path(name + ".pack").toStdString());
                battle.scenario.sim.math = math;
                const auto run =
                    muster::Simulation::create(std::make_shared<muster::Battle>(battle), {.threads = 1});
                while (run->tick() < 450) {
                    run->step();
                }
                lines += QString("%1 %2 %3\n")
                             .arg(name, math == muster::MathMode::Fixed ? "fixed" : "float",
                                  QString::fromStdString(muster::toHex(run->hash())));
            }
        }
        QCOMPARE(lines, space_.read(folder + "hashes.txt"));
    }

    void everyMachineGoesOnFromThisOnesSaves_data() { everyMachineGivesThePinnedHash_data(); }

    void everyMachineGoesOnFromThisOnesSaves() {
        QFETCH(const QString, program);
        QFETCH(const int, threads);
        QCOMPARE(hashesOn(program, threads, "%1.%2 saved 150"), space_.read(folder + "hashes.txt"));
    }

private:
    /// A line for each battle in each number type. Those two fill in `arguments`.
    QString hashesOn(const QString& program, int threads, const QString& arguments = "%1.pack %2 450") const {
        QString lines;
        for (const QString& name : battles()) {
            for (const char* math : {"fixed", "float"}) {
                const Finished run =
                    space_.run(QString(R"("%1" %2 %3)").arg(program, arguments.arg(name, math)).arg(threads));
                lines += QString("%1 %2 %3%4\n").arg(name, math, run.out, run.err);
            }
        }
        return lines;
    }

    void renew() const {
        QSaveFile file(folder + "hashes.txt");
        QVERIFY(file.open(QFile::WriteOnly));
        file.write(hashesOn(space_.path("print_hash"), 1).toUtf8());
        QVERIFY(file.commit());
    }

    Workspace space_;
};

const Suite hashesSuite(run<HashesTest>);
#include "hashes_test.moc"
