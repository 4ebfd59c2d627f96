// The runtime as a game gets it: installed, moved elsewhere, and used by the examples and the manual.
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QRegularExpression>

using namespace muster::tests;

namespace {

const QString cFlags = QString("-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror ") +
                       (MUSTER_SANITIZED != 0 ? "-fsanitize=address,undefined " : "");

QStringList capturesOf(const QString& pattern, const QString& text) {
    QStringList captures;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
        captures.append(match.captured(1));
    }
    captures.sort();
    return captures;
}

} // namespace

class InstalledTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        VERIFY_EXIT(space_.run("cmake --install \"" MUSTER_BUILD_DIR "\" --component runtime --prefix first"),
                    0);
        QVERIFY(QDir().rename(space_.path("first"), space_.path("prefix")));
        qputenv("LD_LIBRARY_PATH", space_.path("prefix/lib").toUtf8());
        qputenv("PKG_CONFIG_PATH", space_.path("prefix/lib/pkgconfig").toUtf8());
        VERIFY_EXIT(space_.run(QString(R"(cmake -G Ninja -S prefix/share/doc/muster/examples -B examples )"
                                       R"("-DCMAKE_PREFIX_PATH=%1" "-DCMAKE_C_FLAGS=%2" )"
                                       "-DCMAKE_REQUIRE_FIND_PACKAGE_SDL2=ON")
                                   .arg(space_.path("prefix"), cFlags)),
                    0);
        VERIFY_EXIT(space_.run("cmake --build examples"), 0);
        VERIFY_EXIT(space_.muster("export " + siege_ + " --target pack --out siege.pack"), 0);
        VERIFY_EXIT(space_.muster("export prefix/share/doc/muster/examples/base_defence/base_defence.json "
                                  "--target pack --out base_defence.pack"),
                    0);
    }

    void exportsTheHeadersFunctionsAndNothingElse() {
        const QStringList declared =
            capturesOf(R"(\nMUSTER_API .*?(\w+)\()", space_.read("prefix/include/muster/muster.h"));
        QVERIFY(declared.contains("muster_step"));
        QCOMPARE(capturesOf(R"( (\S+)\n)", space_.run("nm -D --defined-only prefix/lib/libmuster.so").out),
                 declared);
        const QString libraries = space_.run("ldd prefix/lib/libmuster.so").out;
        VERIFY_HAS(libraries, "libtbb");
        QVERIFY2(!libraries.contains(QRegularExpression("Qt|assimp|libRecast")), qPrintable(libraries));
    }

    void staysLoadedForItsThreads() {
        VERIFY_HAS(space_.run("readelf -d prefix/lib/libmuster.so").out, "NODELETE");
    }

    void theGameLoopReachesTheScenariosHash() {
        for (const QString math : {"float", "fixed"}) {
            VERIFY_HAS(space_.run("examples/game_loop siege.pack 90 " + math).out,
                       "tick 90 hash " + hashOf("--ticks 90 --math " + math));
        }
    }

    void lockstepPeersAgree() {
        const Finished game = space_.run("examples/lockstep siege.pack 40");
        VERIFY_EXIT(game, 0);
        const QString hash = space_.muster("replay player1.rec --json")["hash"].toString();
        QCOMPARE(game.out.count("in step at tick 40, hash " + hash), 3);
        QVERIFY(hash != hashOf("--ticks 40 --math fixed"));
        VERIFY_EXIT(space_.muster("diff player0.rec player1.rec"), 0);
    }

    void diffExplainsAPlantedDesync() {
        const Finished game = space_.run("examples/lockstep siege.pack 40 12");
        VERIFY_EXIT(game, 1);
        QCOMPARE(game.out.count("DESYNC at tick 12"), 2);
        const Finished diff = space_.muster("diff player0.rec player1.rec --json");
        VERIFY_EXIT(diff, 1);
        QCOMPARE(diff["firstDifference"]["tick"], 12);
        QCOMPARE(diff["firstDifference"]["agent"], 0);
        VERIFY_HAS(space_.muster("diff player0.rec player1.rec").out, "remove");
    }

    void baseDefenceStaysInStepWithALateJoiner() {
        const QString game = baseDefence_ + "--ticks 120 ";
        QProcess host;
        QProcess guest;
        host.setStandardOutputProcess(&guest);
        guest.setStandardOutputProcess(&host);
        // A fireball kills in this tick, and the guest must pay its bounty without having seen it.
        space_.start(host, game + "--host 16 --record host.rec");
        space_.start(guest, game + "--join");
        QVERIFY(host.waitForFinished(-1) && guest.waitForFinished(-1));
        const QString hostLog = host.readAllStandardError();
        const QString guestLog = guest.readAllStandardError();
        QVERIFY2(host.exitCode() == 0 && guest.exitCode() == 0, qPrintable(hostLog + guestLog));

        const Finished replay = space_.muster("replay host.rec --json");
        VERIFY_EXIT(replay, 0);
        const QString ending = hostLog.section('\n', -2);
        VERIFY_HAS(ending, "playing at tick 120: wave 1");
        VERIFY_HAS(ending, "hash " + replay["hash"].toString("none"));
        QCOMPARE(guestLog.section('\n', -2), ending);
        // Alone, the host plays both parts, so this shows that the guest's actions counted.
        QCOMPARE(space_.run(game).err.section('\n', -2), ending);
    }

    void baseDefenceNoticesAPeerThatIsOutOfStep() {
        QProcess host;
        space_.start(host, baseDefence_ + "--host 2");
        host.write("1234 0 0 0 0 0 0\n");
        host.closeWriteChannel();
        QVERIFY(host.waitForFinished(-1));
        QCOMPARE(host.exitCode(), 2);
        VERIFY_HAS(host.readAllStandardError(), "out of step");
    }

    void baseDefencesRecordingExplainsAFireball() {
        const Finished game = space_.run(baseDefence_ + "--ticks 30 --record fire.rec");
        VERIFY_EXIT(game, 0);
        const auto hit = QRegularExpression(R"(a fireball hit agent (\d+) at tick (\d+))").match(game.err);
        QVERIFY2(hit.hasMatch(), qPrintable(game.err));
        const QString explain = "explain fire.rec --agent " + hit.captured(1) + " --tick %1";
        // In quotes, since a variable's name has the word too.
        const QString note = R"("fireball")";
        VERIFY_HAS(space_.muster(explain.arg(hit.captured(2))).out, note);
        const Finished before = space_.muster(explain.arg(hit.captured(2).toInt() - 1));
        VERIFY_EXIT(before, 0);
        QVERIFY2(!before.out.contains(note), qPrintable(before.out));
    }

    void theManualsProgramBuildsWithPkgConfig() {
        const QString page = space_.read(MUSTER_SOURCE_DIR "/docs/integration.md");
        space_.write("game.c", page.section("```c\n", 1, 1).section("```", 0, 0).toUtf8());
        const QString shared = space_.run("pkg-config --cflags --libs muster").out;
        const QString archive = space_.run("pkg-config --static --cflags --libs muster")
                                    .out.replace("-lmuster", "-l:libmuster.a");
        for (const QString& flags : {shared, archive}) {
            VERIFY_EXIT(space_.run("cc game.c -o game " + cFlags + flags), 0);
            const Finished game = space_.run("./game");
            VERIFY_EXIT(game, 0);
            const QStringList places = capturesOf(R"(agent 0 is at (.*))", game.out);
            QVERIFY2(places.size() > 1 && places.front() != places.back(), qPrintable(game.out));
        }
    }

    void theManualsOtherExamplesDoWhatItSays() {
        const QStringList blocks =
            QString(space_.read(MUSTER_SOURCE_DIR "/docs/integration.md")).split("```c\n");
        QString examples;
        for (const QString& block : blocks.sliced(2)) {
            examples += block.section("```", 0, 0);
        }
        // Each function becomes static, so that one which is never run fails to compile.
        examples.replace(QRegularExpression(R"(\n(?=\w+ \w+\(.*\{\n))"), "\nstatic ");
        space_.write("manual_examples.inc", examples.toUtf8());
        VERIFY_EXIT(space_.run("cc \"" MUSTER_SOURCE_DIR
                               "/tests/packaging/run_manual.c\" -I. -o run_manual " +
                               cFlags + space_.run("pkg-config --cflags --libs muster").out),
                    0);
        VERIFY_EXIT(space_.run("./run_manual base_defence.pack"), 0);
        VERIFY_EXIT(space_.muster("replay game.rec"), 0);
    }

private:
    QString hashOf(const QString& flags) const {
        return space_.muster("run --json " + siege_ + ' ' + flags)["hash"].toString("none");
    }

    const QString siege_ = "\"" MUSTER_SOURCE_DIR "/resources/scenarios/siege.json\"";
    const QString baseDefence_ = "examples/base_defence base_defence.pack --script ";
    Workspace space_;
};

const Suite installedSuite(run<InstalledTest>);
#include "installed_test.moc"
