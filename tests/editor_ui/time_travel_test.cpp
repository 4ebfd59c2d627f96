// Pictures from stored frames, recordings that are not reproduced, and the scratch folder, with no window.
#include "editor_ui/document/scratch_folder.h"
#include "tests/editor_ui/game_fixtures.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

#include <QDir>
#include <QSignalSpy>

namespace muster::editor {

class TimeTravelTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<Workbench> bench_;

    double walkerX() const { return bench_->view.frame()->find(AgentId{1})->position.x; }

    void saveRecordingAs(const std::filesystem::path& file) const {
        const QSignalSpy saved(&bench_->debugger.recordings, &Recordings::saved);
        bench_->debugger.recordings.save(file);
        QTRY_COMPARE_WITH_TIMEOUT(saved.size(), 1, patienceMilliseconds);
    }

private Q_SLOTS:
    void init() { bench_ = std::make_unique<Workbench>(); }
    void cleanup() { bench_.reset(); }

    void thePictureLeadsAndTheExplanationFollows() {
        const std::filesystem::path file = scratch_.path("clash.recording");
        const auto simulation = Simulation::create(scenes::battleOf(scenes::clash(4000)));
        RecordingWriter writer(file, *simulation);
        while (simulation->tick() < 295) {
            simulation->step();
            writer.addTick(*simulation, {});
        }
        writer.finish();
        RunController& run = bench_->run;
        bench_->debugger.prefetcher.setComputesAhead(false);
        QVERIFY(opens(*bench_, file));
        QCOMPARE(run.furthest(), 295);
        bench_->document.select(AgentId{5});
        std::vector<std::shared_ptr<const Frame>> shown;
        bool lagged = false;
        const QObject scope;
        connect(&run, &RunController::pictureChanged, &scope, [&] {
            shown.push_back(run.picture());
            lagged = lagged || (run.isBehindPicture() && run.frame()->tick < 295);
        });
        // The selection's frame is still under way, so the picture is asked for at once.
        QVERIFY(reaches(*bench_, 295));
        QVERIFY(lagged && !run.isBehindPicture());
        QVERIFY(shown.front()->isPicture && shown.front()->tick == 295);
        QCOMPARE_LT(length(shown.front()->selectedAgent()->position - simulation->pose(AgentId{5})->position),
                    0.02);
        QVERIFY(!shown.back()->isPicture &&
                shown.back()->explanation->position == simulation->pose(AgentId{5})->position);
        QCOMPARE(run.frame()->hash, simulation->hash());
        for (const Overlay& overlay : overlays()) {
            QVERIFY(overlay.canShow(*shown.back()));
            QCOMPARE(overlay.canShow(*shown.front()),
                     overlay.id == OverlayId::Lod || overlay.id == OverlayId::NavMesh);
        }
    }

    void aRecordingThatIsNotReproducedIsShownAsItWas() {
        const std::filesystem::path file = recordWarband(scratch_);
        QVERIFY(opens(*bench_, file) && reaches(*bench_, 100));
        const double recordedX = walkerX();
        Scenario slower = bench_->document.scenario();
        std::ranges::find(slower.archetypes, "knight", &Archetype::name)->move.speed = 1;
        scenes::replaceRecordedScenario(file, slower);

        const QSignalSpy diverged(&bench_->debugger.prefetcher, &Prefetcher::diverged);
        QVERIFY(opens(*bench_, file));
        bench_->document.select(AgentId{1});
        QVERIFY(reaches(*bench_, 100));
        QCOMPARE_LT(std::abs(walkerX() - recordedX), 0.01);
        QVERIFY(!bench_->run.frame()->isAsRecorded && !bench_->run.frame()->explanation);
        QTRY_COMPARE(diverged.size(), 1);
        Trail& trail = bench_->debugger.trail;
        trail.setShown(true);
        QTRY_VERIFY(trail.isIdle());
        QCOMPARE_LT(std::abs(trail.places().at(100).value().x - recordedX), 0.01);

        saveRecordingAs(scratch_.path("copy.recording"));
        QVERIFY(readFile(scratch_.path("copy.recording"), limits::scenarioBytes) ==
                readFile(file, limits::scenarioBytes));
    }

    void aSavesRunIsRecordedFromItsTick() {
        QVERIFY(opens(*bench_, recordWarband(scratch_)) && reaches(*bench_, 70));
        const QSignalSpy saved(&bench_->storage, &Storage::tickSaved);
        bench_->storage.saveTick(*bench_->run.frame(), scratch_.path("late.save"), {});
        QTRY_COMPARE(saved.size(), 1);
        QVERIFY(opens(*bench_, scratch_.path("late.save")) && reaches(*bench_, 130));
        const Hash hash = bench_->run.frame()->hash;
        saveRecordingAs(scratch_.path("late.recording"));
        QVERIFY(opens(*bench_, scratch_.path("late.recording")));
        QCOMPARE(bench_->run.frame()->tick, 70);
        QVERIFY(reaches(*bench_, 130) && bench_->run.frame()->isAsRecorded);
        QCOMPARE(bench_->run.frame()->hash, hash);
    }

    void whatACrashLeftIsRemovedAndALiveEditorsFilesAreNot() {
        const QDir own(bench_->run.budget().folder);
        QVERIFY(own.exists());
        const QString crashed = own.filePath("../crashed");
        QVERIFY(QDir().mkpath(crashed));
        writeFile(toPath(crashed + "/0"), "a keyframe");
        // A lock as Qt writes it, of a process id that no system gives out.
        writeFile(toPath(crashed + "/lock"),
                  "2000000000\nmuster-editor\n" + QSysInfo::machineHostName().toStdString() + '\n');
        std::filesystem::path second;
        {
            const ScratchFolder next;
            second = next.path();
            QVERIFY(exists(second) && own.exists() && !QDir(crashed).exists());
        }
        QVERIFY(!exists(second));
    }
};

const tests::Suite timeTravelSuite(tests::run<TimeTravelTest>);

} // namespace muster::editor

#include "time_travel_test.moc"
