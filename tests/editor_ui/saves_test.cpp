// Writes and opens saves in the real window.
#include "editor_ui/panels/time_ruler.h"
#include "editor_ui/window/recent_files.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QLabel>
#include <QMessageBox>
#include <QSignalSpy>

namespace muster::editor {

class SavedGamesTest : public QObject {
    Q_OBJECT

    /// On no keyframe, whole second or boundary between a trace's pieces.
    static constexpr Tick savedTick = 101;
    static constexpr AgentId walker{0};

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;
    Workbench* bench_ = nullptr;
    int savesMade_ = 0;

    const Frame& frame() const { return *bench_->run.frame(); }
    Hash hashAt(Tick tick) const {
        return reaches(*bench_, tick) ? frame().hash : throw std::runtime_error("the tick was not reached");
    }

    /// Under a new name each time, or the dialog would ask before it replaces the file.
    std::filesystem::path saveAt(Tick tick) {
        bench_->run.seek(tick);
        user_->settle();
        std::filesystem::path file = scratch_.path(QString("game%1.save").arg(++savesMade_));
        user_->chooseFile("Ctrl+Alt+S", file);
        return file;
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        bench_ = &user_->bench;
        QVERIFY(opens(*bench_, scratch_.write("skirmish.json", skirmish)));
    }

    void cleanup() { user_.reset(); }

    void aSaveContinuesTheRunAndHasNoEarlierTick() {
        const std::filesystem::path save = saveAt(savedTick);
        const Hash saved = frame().hash;
        const Hash later = hashAt(200);
        user_->chooseFile("Ctrl+O", save);
        QCOMPARE(frame().tick, savedTick);
        QCOMPARE(frame().hash, saved);
        QCOMPARE(hashAt(200), later);
        QCOMPARE(recentFiles().front(), fromPath(save));

        user_->window.viewport().setFocus();
        user_->press("Home");
        user_->press("Left");
        QCOMPARE(frame().tick, savedTick);
        user_->press("Right");
        user_->press("Shift+Space");
        QTRY_VERIFY_WITH_TIMEOUT(!bench_->playback.isPlaying(), patienceMilliseconds);
        QCOMPARE(bench_->run.playhead(), savedTick);
        const auto& ruler = static_cast<TimeRuler&>(user_->shown("timeRuler"));
        user_->click(ruler, {ruler.width() / 2, 25});
        QVERIFY(frame().tick > savedTick + 25 * 30);
        user_->click(ruler, {2, 25});
        QCOMPARE(frame().tick, savedTick);
    }

    void explanationsTracesAndStatisticsStartAtTheSave() {
        const std::filesystem::path save = saveAt(savedTick);
        bench_->debugger.goTo(savedTick + 1, walker);
        user_->settle();
        const std::string summary = frame().explanation.value().summary;
        QVERIFY(opens(*bench_, save));
        bench_->document.select(walker);
        QVERIFY(finishesAllWork(*bench_));
        QVERIFY(user_->shown<QLabel>("summary").text().startsWith("The file starts"));
        QVERIFY(reaches(*bench_, savedTick + 1));
        QCOMPARE(frame().explanation.value().summary, summary);

        const Prefetcher& prefetcher = bench_->debugger.prefetcher;
        QCOMPARE(prefetcher.trace().begin()->second->samples.front().tick, savedTick + 1);
        QCOMPARE(prefetcher.stats().seconds.front()->tick, 120);
        QCOMPARE(prefetcher.stats().reached, savedTick + 60 * 30);
        QCOMPARE(frame().teamCounts->front().tick, savedTick);
    }

    void aForkOfASaveCanBeSaved() {
        const std::filesystem::path save = saveAt(savedTick);
        QVERIFY(opens(*bench_, save));
        const Hash unforked = hashAt(150);
        QVERIFY(reaches(*bench_, savedTick));
        bench_->debugger.forks.retune({walkerOf(*bench_), "move.speed", 1.0});
        const Hash later = hashAt(200);
        QVERIFY(hashAt(150) != unforked);
        QCOMPARE(frame().ghosts.size(), 3U);
        QVERIFY(opens(*bench_, saveAt(150)));
        QCOMPARE(frame().tick, 150);
        QCOMPARE(hashAt(200), later);
    }

    void aForkOfASaveChangesARadiusFromThere() {
        const std::filesystem::path save = saveAt(savedTick);
        QVERIFY(opens(*bench_, save));
        bench_->debugger.forks.retune({walkerOf(*bench_), "collider.radius", 0.75});
        user_->settle();
        QCOMPARE(frame().tick, savedTick + 1);
        QCOMPARE(frame().runs.forkTick(), savedTick);
        QCOMPARE(frame().find(walker)->radius, 0.75F);
    }

    void aTickOfARecordingCanBeSaved() {
        bench_->debugger.forks.order({walker}, std::nullopt);
        QVERIFY(reaches(*bench_, 150));
        QVERIFY(finishesAllWork(*bench_));
        bench_->debugger.recordings.save(scratch_.path("stop.recording"));
        QVERIFY(finishesAllWork(*bench_));
        QVERIFY(opens(*bench_, scratch_.path("stop.recording")));
        const Hash later = hashAt(200);
        QVERIFY(opens(*bench_, saveAt(150)));
        QCOMPARE(hashAt(200), later);
    }

    void anEditSetsTheSaveAsideUntilItIsUndone() {
        const std::filesystem::path save = saveAt(savedTick);
        QVERIFY(opens(*bench_, save));
        const Hash saved = frame().hash;
        bench_->document.edit("Seed", [](Draft& draft) { ++draft.scenario.sim.seed; });
        QVERIFY(user_->noticeText().contains("Undo goes back to the save"));
        QVERIFY(reaches(*bench_, 0));
        user_->press("Ctrl+Z");
        QCOMPARE(frame().tick, savedTick);
        QCOMPARE(frame().hash, saved);
    }

    void aSaveAndItsScenarioCompareAsEqual() {
        const std::filesystem::path save = saveAt(savedTick);
        const Recordings& recordings = bench_->debugger.recordings;
        bench_->debugger.recordings.compareWith(save);
        QVERIFY(finishesAllWork(*bench_));
        QVERIFY(!recordings.comparison().value().difference);
        QCOMPARE(frame().ghosts.size(), 3U);
        QVERIFY(reaches(*bench_, savedTick - 1) && frame().ghosts.empty());

        QVERIFY(opens(*bench_, save));
        bench_->debugger.recordings.compareWith(scratch_.path("skirmish.json"));
        QVERIFY(finishesAllWork(*bench_));
        QVERIFY(!recordings.comparison().value().difference);
        QCOMPARE(recordings.comparison()->ticks, bench_->run.horizon());
    }

    void aSaveNeverReplacesAnInput() {
        const std::filesystem::path save = saveAt(savedTick);
        for (const std::filesystem::path& input : {scratch_.path("skirmish.json"), save}) {
            const std::string before = readFile(input, saveByteLimit);
            QVERIFY(opens(*bench_, input) && reaches(*bench_, 150));
            bench_->storage.saveTick(frame(), input, bench_->debugger.recordings.guard());
            user_->settle();
            QVERIFY2(user_->noticeText().contains("the open file"), qPrintable(user_->noticeText()));
            QVERIFY(readFile(input, saveByteLimit) == before);
        }
    }

    void aDroppedSaveIsKnownByItsContent() {
        const std::filesystem::path save = saveAt(savedTick);
        user_->dropFile(scratch_.write("game.raw", readFile(save, saveByteLimit)));
        QTRY_COMPARE_WITH_TIMEOUT(bench_->run.firstTick(), savedTick, patienceMilliseconds);
    }

    void aDamagedSaveIsReportedAndTheDocumentKept() {
        const std::filesystem::path save = saveAt(savedTick);
        resize_file(save, file_size(save) / 2);
        user_->chooseFile("Ctrl+O", save);
        QVERIFY2(user_->noticeText().contains(fileNameOf(save)), qPrintable(user_->noticeText()));
        QCOMPARE(bench_->run.firstTick(), 0);
    }

    void theProgramTakesAScreenshotOfASave() {
        const QString save = fromPath(saveAt(savedTick));
        const QString picture = fromPath(scratch_.path("save.png"));
        const auto [status, output] = runProgram({save, "--tick", "100", "--screenshot", picture});
        QVERIFY2(status == 2 && output.contains("the save starts at tick 101"), qPrintable(output));
        QCOMPARE(runProgram({save, "--select", "1", "--screenshot", picture}).first, 0);
        QCOMPARE(QImage(picture).size(), QSize(1366, 768));
    }

    void neitherASecondSaveNorQuittingDropsOneThatIsBeingWritten() {
        Storage& storage = bench_->storage;
        const QSignalSpy saved(&storage, &Storage::tickSaved);
        storage.saveTick(frame(), scratch_.path("first.save"), {});
        storage.saveTick(frame(), scratch_.path("second.save"), {});
        QVERIFY2(user_->noticeText().contains("another save is being written"),
                 qPrintable(user_->noticeText()));
        user_->answer<QMessageBox>(
            [&] { user_->window.close(); },
            [](QMessageBox& box) { QTest::mouseClick(box.button(QMessageBox::No), Qt::LeftButton); });
        QVERIFY(user_->window.isVisible() && exists(scratch_.path("first.save")));
        QCOMPARE(saved.size(), 1);
    }
};

const tests::Suite savedGamesSuite(tests::run<SavedGamesTest, QApplication>);

} // namespace muster::editor

#include "saves_test.moc"
