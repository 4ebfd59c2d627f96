// The Windows build under Wine, held to this system's. `./dev --windows test` names it in
// MUSTER_WINDOWS_BUILD.
#include "core/timeline/recording_writer.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/random_battle.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QRegularExpression>

using namespace muster::tests;

namespace {

const QString windowsBuild = qEnvironmentVariable("MUSTER_WINDOWS_BUILD");
const QString testsFolder = MUSTER_SOURCE_DIR "/tests/";
const QStringList pinnedBattles{"crowds", "hills", "siege"};

QStringList sortedMatches(const QString& pattern, const QString& text) {
    QStringList matches;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text)) {
        matches.append(match.captured(1));
    }
    matches.sort();
    return matches;
}

QString lastLineOf(const QString& text) {
    return text.trimmed().section('\n', -1);
}

} // namespace

class WindowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (windowsBuild.isEmpty()) {
            QSKIP("./dev --windows test runs this");
        }
        qputenv("WINEPREFIX", (windowsBuild + "/wine").toUtf8());
        qputenv("WINEDEBUG", "-all");
        // Wine reads its host's file names by the locale.
        qputenv("LC_ALL", "C.UTF-8");
        qputenv("MUSTER_TOKEN", "correct horse");
        // Wine's services would hold the pipes of whichever program started them.
        QCOMPARE(QProcess::execute(
                     "sh", {"-c", "mkdir -p \"$WINEPREFIX\"; (wineserver -p; wineboot) >/dev/null 2>&1"}),
                 0);

        VERIFY_EXIT(space_.run(QString(R"(cmake --install "%1" --prefix sdk)").arg(windowsBuild)), 0);
        const QString libraries =
            sortedMatches(R"(\nCMAKE_PREFIX_PATH:\w+=(.*))", space_.read(windowsBuild + "/CMakeCache.txt"))
                .at(0);
        buildExamples("windows",
                      QString(R"("-DCMAKE_PREFIX_PATH=%1;%2" --toolchain "%3")")
                          .arg(space_.path("sdk"), libraries, MUSTER_SOURCE_DIR "/cmake/WindowsCross.cmake"));
        VERIFY_EXIT(
            space_.run("cmake --install \"" MUSTER_BUILD_DIR "\" --component runtime --prefix native"), 0);
        buildExamples("linux", QString(R"("-DCMAKE_PREFIX_PATH=%1")").arg(space_.path("native")));

        VERIFY_EXIT(space_.muster("export sdk/share/doc/muster/examples/base_defence/base_defence.json "
                                  "--target pack --out game.pack"),
                    0);
        for (const QString& name : pinnedBattles) {
            VERIFY_EXIT(space_.muster(
                            QString(R"(export "%1portability/scenarios/%2.json" --target pack --out %2.pack)")
                                .arg(testsFolder, name)),
                        0);
        }
    }

    void cleanupTestCase() {
        if (!windowsBuild.isEmpty()) {
            space_.run("wineserver --kill");
        }
    }

    void needsOnlyWindowsAndExportsOnlyTheHeader() {
        const QStringList ofWindows{"advapi32", "kernel32", "msvcrt", "mswsock", "shell32", "ws2_32"};
        for (const QString file : {"muster.dll", "muster.exe"}) {
            const QStringList needed = sortedMatches(R"(dll name: (\S+)\.dll)", headersOf(file).toLower());
            QVERIFY(needed.contains("kernel32"));
            for (const QString& library : needed) {
                QVERIFY2(ofWindows.contains(library), qPrintable(file + " needs " + library));
            }
        }
        QCOMPARE(sortedMatches(R"(\n\t\[ *\d+\] (\w+)(?=\n))", headersOf("muster.dll")),
                 sortedMatches(R"(\nMUSTER_API .*?(\w+)\()", space_.read("sdk/include/muster/muster.h")));
    }

    void givesThePinnedHashes() {
        VERIFY_EXIT(compile("portability/print_hash.c"), 0);
        for (const int threads : {1, 5}) {
            comparePinned([&](const QString& name, const QString& math) {
                return space_.run(
                    QString("wine windows/print_hash.exe %1.pack %2 450 %3").arg(name, math).arg(threads));
            });
        }
    }

    void eachSystemGoesOnFromTheOthersSaves() {
        for (const bool windowsSaves : {true, false}) {
            comparePinned([&](const QString& name, const QString& math) {
                const QString save =
                    QString("run %1.pack --math %2 --ticks 300 --save half.save").arg(name, math);
                const QString goOn = "run half.save --ticks 150";
                Finished saved = windowsSaves ? musterExe(save) : space_.muster(save);
                if (saved.status != 0) {
                    return saved;
                }
                return windowsSaves ? space_.muster(goOn) : musterExe(goOn);
            });
        }
    }

    void oneLaneGivesTheSameRun() {
        const QJsonValue hash = space_.muster("run siege.pack --ticks 60 --json")["hash"];
        QVERIFY(hash.isString());
        QCOMPARE(musterExe("run siege.pack --ticks 60 --json --simd scalar")["hash"], hash);
    }

    /// Any field may be at an end of its range, and every kind of command comes.
    void replaysRandomBattlesTickForTick() {
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            muster::scenes::RandomBattle random(seed);
            muster::Scenario scenario = random.scenario();
            scenario.sim.math = seed % 2 == 0 ? muster::MathMode::Float : muster::MathMode::Fixed;
            const auto run = muster::scenes::runOf(scenario);
            muster::RecordingWriter recording(space_.path("random.rec").toStdString(), *run);
            for (int tick = 0; tick < 120; ++tick) {
                const std::vector<muster::Command> commands = random.nextCommands();
                run->step(commands);
                recording.addTick(*run, commands);
            }
            recording.finish();
            const Finished replay = musterExe("replay random.rec --json");
            QVERIFY2(replay.status == 0 && replay["tick"] == 120,
                     qPrintable(QString("seed %1: %2%3").arg(seed).arg(replay.out, replay.err)));
        }
    }

    /// These bake their maps on Windows.
    void theSamplesDoWhatTheyExpect() {
        const QDir samples(space_.path("sdk/share/muster/scenarios"));
        QStringList files = samples.entryList({"*.json"}).filter(QRegularExpression("^(?!blocked_gate)"));
        QVERIFY(files.size() >= 9);
        qputenv("MUSTER_CACHE", "windows_cache");
        const Finished check = musterExe(
            "check " +
            files.replaceInStrings(QRegularExpression("^"), "sdk/share/muster/scenarios/").join(' '));
        qputenv("MUSTER_CACHE", space_.path("cache").toUtf8());
        VERIFY_EXIT(check, 0);
    }

    void commandsPrintWhatTheyPrintHere_data() {
        QTest::addColumn<QString>("arguments");
        for (const char* arguments :
             {"schema --json", "validate siege.pack", "table siege.pack",
              "explain siege.pack --agent 3 --tick 40", "explain crowds.pack --agent 1 --tick 20 --json",
              "diff siege.pack hills.pack --ticks 1 --json",
              "odds hills.pack --ticks 40 --every 20 --seeds 2 --json",
              "check v1/scenario.json v1/battle.pack --json", "frame v2/run.rec --tick 50 --json",
              "explain v2/fixed.save --agent 0 --tick 91", "validate v2/commands.jsonl"}) {
            QTest::newRow(arguments) << arguments;
        }
        for (const QString version : {"v1", "v2"}) {
            const QDir fixtures(testsFolder + "compatibility/" + version);
            for (const QString& name : fixtures.entryList(QDir::Files)) {
                space_.write(version + '/' + name, space_.read(fixtures.filePath(name)));
            }
        }
    }

    void commandsPrintWhatTheyPrintHere() {
        QFETCH(const QString, arguments);
        const Finished here = space_.muster(arguments);
        const Finished there = musterExe(arguments);
        QVERIFY2(!here.out.isEmpty() || arguments.startsWith("validate v2"), qPrintable(here.err));
        VERIFY_EXIT(there, here.status);
        QCOMPARE(there.out, here.out);
        QCOMPARE(there.err, here.err);
    }

    void takesAnyNameOfAFile() {
        const QString folder = "Schlacht é 戦 🏰/";
        space_.write(folder + "Böden.obj", "v 0 0 0\nv 0 0 -20\nv 20 0 -20\nv 20 0 0\nf 1 4 3 2\n");
        space_.write(folder + "поле.json", R"({"format": "muster.scenario", "version": 1,
            "map": {"meshes": [{"file": "Böden.obj"}]},
            "archetypes": {"ratón": {}}, "agents": [{"archetype": "ratón", "position": [5, 5], "goal": [15, 5]}]})");
        const auto inFolder = [&](QString words) { return words.replace('@', folder); };
        VERIFY_EXIT(musterExe(inFolder(R"(export "@поле.json" --target pack --out "@ü.pack")")), 0);
        VERIFY_EXIT(musterExe(inFolder(R"(export "@поле.json" --target godot --out "@ö")")), 0);
        VERIFY_HAS(space_.read(folder + "ö/MUSTER.md"), "## Files");
        VERIFY_EXIT(musterExe(inFolder(R"(run "@ü.pack" --ticks 9 --record "@ß.rec" --trace "@ç.csv")")), 0);
        VERIFY_HAS(space_.read(folder + "ç.csv"), "tick,id,x");
        VERIFY_EXIT(space_.muster(inFolder(R"(replay "@ß.rec")")), 0);
        VERIFY_HAS(musterExe(inFolder(R"(validate "@ñ.json")")).err, folder + "ñ.json");

        // A C program's arguments would be in the user's code page, so the names go into its source.
        space_.write("names.c", inFolder(R"(#include <muster/muster.h>
            int main(void) {
                muster_pack pack; muster_sim sim; const muster_sim_def def = muster_default_sim_def();
                return muster_load_pack("@ü.pack", &pack) || muster_create_sim(pack, &def, &sim) ||
                       muster_start_recording(sim, "@å.rec") || muster_step(sim) || muster_finish_recording(sim);
            })")
                                    .toUtf8());
        VERIFY_EXIT(compile(space_.path("names.c")), 0);
        VERIFY_EXIT(space_.run("wine windows/names.exe"), 0);
        QCOMPARE(space_.muster(inFolder(R"(replay "@å.rec" --json)"))["tick"], 1);
    }

    void savesWholeOrNotAtAll() {
        const QString save = "run crowds.pack --ticks %1 --save kept/game.save --trace kept/trace.csv";
        space_.write("kept/game.save", "earlier");
        VERIFY_EXIT(musterExe(save.arg(1)), 0);
        const QByteArray saved = space_.read("kept/game.save");
        const QByteArray traced = space_.read("kept/trace.csv");
        VERIFY_EXIT(space_.muster("validate kept/game.save"), 0);
        const auto files = [&] { return QDir(space_.path("kept")).entryList(QDir::Files | QDir::Hidden); };
        QCOMPARE(files().size(), 2);

        QProcess killed;
        space_.start(killed, "wine sdk/bin/muster.exe " + save.arg(1'000'000));
        QTRY_VERIFY_WITH_TIMEOUT(files().size() > 2, patienceMilliseconds);
        killed.kill();
        killed.waitForFinished();
        QCOMPARE(space_.read("kept/game.save"), saved);
        QCOMPARE(space_.read("kept/trace.csv"), traced);

        VERIFY_HAS(musterExe("run kept/game.save --ticks 1 --trace KEPT/GAME.SAVE").err,
                   "is the file being read");
    }

    void aSweepsJournalIsLockedAndResumed() {
        const QString sweep = "sweep crowds.pack --journal sweep.journal --json --seeds 3 --ticks ";
        QProcess first;
        space_.start(
            first,
            "wine sdk/bin/muster.exe sweep crowds.pack --journal busy.journal --seeds 1000 --ticks 100000");
        QTRY_VERIFY_WITH_TIMEOUT(!space_.read("busy.journal").isEmpty(), patienceMilliseconds);
        VERIFY_HAS(musterExe("sweep crowds.pack --journal busy.journal --seeds 1000 --ticks 100000").err,
                   "in use");
        first.kill();
        first.waitForFinished();

        const Finished whole = space_.muster(sweep + "20");
        VERIFY_EXIT(whole, 0);
        space_.write("sweep.journal", space_.read("sweep.journal").chopped(30));
        QCOMPARE(musterExe(sweep + "20").out, whole.out);

        // The journal beside the results goes once they are written.
        VERIFY_EXIT(musterExe("sweep crowds.pack --seeds 1 --ticks 2 --out results.json"), 0);
        QVERIFY(space_.read("results.json.journal").isEmpty());
    }

    void unloadsCleanly() {
        VERIFY_EXIT(compile("portability/unload.c", ""), 0);
        const QString hash = space_.muster("run siege.pack --ticks 30 --json")["hash"].toString();
        VERIFY_EXIT(space_.run("wine windows/unload.exe siege.pack " + hash), 0);
    }

    void theFirstReleasesProgramRuns() {
        VERIFY_EXIT(compile("compatibility/v1/game.c"), 0);
        VERIFY_EXIT(space_.run(QString(R"(wine windows/game.exe "%1compatibility/v1/battle.pack" again.rec)")
                                   .arg(testsFolder)),
                    0);
        VERIFY_EXIT(space_.muster("replay again.rec"), 0);
    }

    /// The guest joins from the host's save, and each checks the other's hash in every tick.
    void playsLockstepWithThisSystem() {
        const QString script = " game.pack --script --ticks 150 ";
        const QString alone = lastLineOf(space_.run(linuxGame_ + script).err);
        VERIFY_HAS(alone, "playing at tick 150");
        for (const bool windowsHosts : {true, false}) {
            QProcess host;
            QProcess guest;
            host.setStandardOutputProcess(&guest);
            guest.setStandardOutputProcess(&host);
            space_.start(host, (windowsHosts ? windowsGame_ : linuxGame_) + script + "--host 16");
            space_.start(guest, (windowsHosts ? linuxGame_ : windowsGame_) + script + "--join");
            QVERIFY(host.waitForFinished(-1) && guest.waitForFinished(-1));
            QCOMPARE(lastLineOf(host.readAllStandardError()), alone);
            QCOMPARE(lastLineOf(guest.readAllStandardError()), alone);
        }
    }

    void theEditorAttachesToAWindowsGame() {
        QProcess game;
        game.setReadChannel(QProcess::StandardError);
        space_.start(game, windowsGame_ + " game.pack --script --listen 0");
        QTRY_VERIFY_WITH_TIMEOUT(game.canReadLine(), patienceMilliseconds);
        const QString port = game.readLine().trimmed().split(' ').back();
        // It ends well only once it has drawn a frame of the game's.
        const Finished editor = space_.run(
            QString(
                R"(xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24" env QT_QPA_PLATFORM=xcb )"
                R"("%1/bin/muster-editor" --attach %2 --screenshot attached.png)")
                .arg(MUSTER_BUILD_DIR, port));
        QCOMPARE(game.state(), QProcess::Running);
        game.kill();
        game.waitForFinished();
        VERIFY_EXIT(editor, 0);
        QVERIFY(QFile::exists(space_.path("attached.png")));
    }

private:
    Finished musterExe(const QString& arguments) const {
        return space_.run("wine sdk/bin/muster.exe " + arguments);
    }

    QString headersOf(const QString& file) const {
        return space_.run("x86_64-w64-mingw32-objdump --private-headers sdk/bin/" + file).out;
    }

    void buildExamples(const QString& folder, const QString& flags) const {
        VERIFY_EXIT(
            space_.run(
                QString("cmake -G Ninja -S sdk/share/doc/muster/examples -B %1 %2").arg(folder, flags)),
            0);
        VERIFY_EXIT(space_.run("cmake --build " + folder), 0);
    }

    /// Puts the program beside a copy of muster.dll. Its compiler is not the one that built the library.
    Finished compile(const QString& source, const QString& library = "sdk/lib/muster.lib") const {
        const QFileInfo file(QDir(testsFolder), source);
        return space_.run(QString(R"(x86_64-w64-mingw32-gcc-posix "%1" -Isdk/include %2 -o windows/%3.exe)")
                              .arg(file.filePath(), library, file.baseName()));
    }

    /// `finish` takes a battle and a number type to tick 450, and prints the hash.
    void comparePinned(const std::function<Finished(const QString&, const QString&)>& finish) const {
        QString lines;
        for (const QString& name : pinnedBattles) {
            for (const QString math : {"fixed", "float"}) {
                const Finished run = finish(name, math);
                lines += QString("%1 %2 %3%4\n")
                             .arg(name, math, sortedMatches("([0-9a-f]{16})", run.out).join(' '), run.err);
            }
        }
        QCOMPARE(lines, space_.read(testsFolder + "portability/hashes.txt"));
    }

    static constexpr int patienceMilliseconds = 120'000;

    const QString linuxGame_ = "linux/base_defence";
    const QString windowsGame_ = "wine windows/base_defence.exe";
    Workspace space_;
};

const Suite windowsSuite(run<WindowsTest>);
#include "windows_test.moc"
