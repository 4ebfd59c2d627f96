// Edits, files and the run on its worker thread, with no window.
#include "core/authoring/field_edits.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/debugger/recordings.h"
#include "editor_ui/document/sweeper.h"
#include "editor_ui/panels/number_text.h"
#include "editor_ui/panels/outliner_model.h"
#include "tests/editor_ui/fixtures.h"
#include "tests/suite.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

namespace muster::editor {

class DocumentTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<Workbench> bench_;

    void set(std::string_view path, const Value& value) {
        bench_->document.edit("Set", [&](Draft& draft) {
            setField(draft, walkerOf(*bench_), chainTo(schemaOf<Archetype>(), path), value);
        });
    }
    double walkerX() const { return bench_->run.frame()->agents.front().position.x; }

private Q_SLOTS:
    void init() {
        bench_ = std::make_unique<Workbench>();
        QVERIFY(opens(*bench_, scratch_.write("skirmish.json", skirmish)));
    }

    void seekingAndLookingGiveTheStraightRun() {
        const auto straight = Simulation::create(std::make_shared<Battle>(bench_->document.battle()));
        while (straight->tick() < 160) {
            straight->step();
        }
        bench_->document.select(AgentId{1});
        bench_->view.show(OverlayId::Flow, true);
        for (const Tick tick : {200, 3, 161, 160}) {
            QVERIFY(reaches(*bench_, tick));
        }
        const Frame& frame = *bench_->run.frame();
        QVERIFY(bench_->run.furthest() >= 200);
        QCOMPARE(frame.hash, straight->hash());
        QCOMPARE(frame.explanation->tick, 160);
        QVERIFY(frame.explanation->position == straight->pose(AgentId{1})->position);
        QVERIFY(frame.agents.front().position == straight->pose(AgentId{0})->position);
    }

    void anEditRecomputesToTheSameTick() {
        QVERIFY(reaches(*bench_, 90));
        const double before = walkerX();
        QVERIFY(std::abs(before - (85 + 3 * 3)) < 1);

        set("move.speed", 1.0);
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->tick, 90);
        QVERIFY(std::abs(walkerX() - (85 + 1 * 3)) < 0.4);

        bench_->document.history().undo();
        QVERIFY(settles(*bench_));
        QCOMPARE(walkerX(), before);
    }

    void aSaveChangesNoRunAfterArchetypesAndGatesAreAddedOrRenamed() {
        Document& document = bench_->document;
        QVERIFY(opens(*bench_, MUSTER_SOURCE_DIR "/tests/compatibility/unsorted/scenario.json"));
        document.edit("Edit", [](Draft& draft) {
            Scenario& scenario = draft.scenario;
            renameObject(draft, objectAt(scenario, "archetypes.wolf"), "bear");
            renameObject(draft, objectAt(scenario, "map.gates.south"), "arch");
            addObject(draft, ObjectKind::Gate, scenario.map.gates, scenario.map.gates.front()).name = "bar";
            addObject(draft, ObjectKind::Archetype, scenario.archetypes, {}).name = "ant";
        });
        QCOMPARE(titleOf(document.scenario(), document.selection().only().value()), "ant");
        QVERIFY(settles(*bench_) && reaches(*bench_, 90));
        const Hash before = bench_->run.frame()->hash;
        document.saveAs(scratch_.path("edited.json"));
        QVERIFY(opens(*bench_, scratch_.path("edited.json")) && reaches(*bench_, 90));
        QCOMPARE(bench_->run.frame()->hash, before);
    }

    /// The recording places a wolf, as agent 15.
    void recordedCommandsFollowAnArchetypeThatIsRenamed() {
        QVERIFY(opens(*bench_, MUSTER_SOURCE_DIR "/tests/compatibility/unsorted/run.rec"));
        bench_->document.edit("Rename", [](Draft& draft) {
            renameObject(draft, objectAt(draft.scenario, "archetypes.wolf"), "bear");
        });
        QVERIFY(settles(*bench_) && reaches(*bench_, 3));
        const ArchetypeId placed = bench_->run.frame()->agents.at(15).archetype;
        QCOMPARE(bench_->document.scenario().archetypes.at(indexOf(placed)).name, "bear");
    }

    void nothingThatTheEditorWritesReplacesWhatItRead() {
        const std::string grid = "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n";
        const std::filesystem::path map = scratch_.write("small.map", grid);
        const std::filesystem::path level = scratch_.write(
            "level.json",
            R"({"format": "muster.scenario", "version": 1, "map": {"grid": {"file": "small.map"}}})");
        const std::filesystem::path pack = scratch_.path("level.pack");
        QVERIFY(opens(*bench_, level));
        Document& document = bench_->document;
        QVERIFY_THROWS_EXCEPTION(InputError, document.saveAs(map));
        document.saveAs(level);

        const QSignalSpy failed(&bench_->storage, &Storage::failed);
        using enum ExportTarget;
        for (const std::vector<ExportJob>& jobs : std::vector<std::vector<ExportJob>>{
                 {{Pack, map}},
                 {{Pack, level}},
                 {{Unity, scratch_.path("game")}, {Godot, scratch_.path("./game")}},
                 {{Pack, pack}}}) {
            bench_->storage.exportTo(jobs);
            QVERIFY(settles(*bench_));
        }
        QCOMPARE(failed.size(), 3);

        Recordings recordings(document, bench_->run);
        const QSignalSpy reported(&recordings, &Recordings::reported);
        recordings.save(map);
        QCOMPARE(reported.size(), 1);

        Sweeper sweeper(document);
        sweeper.start({});
        QTRY_VERIFY(!sweeper.activity() && sweeper.sweep());
        QVERIFY_THROWS_EXCEPTION(InputError, sweeper.save(map));
        QVERIFY_THROWS_EXCEPTION(InputError, sweeper.save(level));

        QVERIFY(opens(*bench_, pack));
        QVERIFY_THROWS_EXCEPTION(InputError, document.saveAs(pack));
        QCOMPARE(readFile(map, grid.size()), grid);
    }

    void aFileKeepsANameThatNoCodePageHolds() {
        const QString name = "Schlacht über 戦場 🏰.json";
        const std::filesystem::path file = scratch_.path(name);
        QVERIFY(file.filename().u32string() == U"Schlacht \u00fcber \u6226\u5834 \U0001f3f0.json");
        bench_->document.saveAs(file);
        QVERIFY(QFileInfo::exists(fromPath(file)));
        QVERIFY(opens(*bench_, file));
        QCOMPARE(fileNameOf(bench_->document.origin().file), name);
    }

    void aFailedComparisonStillProtectsTheFileOfTheOneBefore() {
        Recordings& recordings = bench_->debugger.recordings;
        const std::filesystem::path other = scratch_.write("stockade.json", stockade);
        for (const std::filesystem::path& file : {other, scratch_.write("broken.json", "{")}) {
            recordings.compareWith(file);
            QTRY_VERIFY_WITH_TIMEOUT(!isBusy(recordings), patienceMilliseconds);
        }
        QVERIFY(recordings.comparison().value().file == other);
        QVERIFY_THROWS_EXCEPTION(InputError, recordings.guard().claim(other));
    }

    void aSweepsRunBelongsWithTheFileThatWasSwept() {
        Sweeper sweeper(bench_->document);
        sweeper.start({});
        QTRY_VERIFY_WITH_TIMEOUT(!sweeper.activity() && sweeper.sweep(), patienceMilliseconds);
        QVERIFY(opens(*bench_, scratch_.write("stockade.json", stockade)));
        QSignalSpy opened(&sweeper, &Sweeper::runOpened);
        sweeper.openRun(0, [] { return true; });
        QVERIFY(opened.wait(patienceMilliseconds));
        QVERIFY(bench_->document.origin().fileOnDisk() == scratch_.path("skirmish.json"));
    }

    void anEditDuringAComparisonIsCompared() {
        Recordings& recordings = bench_->debugger.recordings;
        recordings.compareWith(scratch_.path("skirmish.json"));
        set("move.speed", 2.0);
        QTRY_VERIFY_WITH_TIMEOUT(!isBusy(recordings), patienceMilliseconds);
        QVERIFY(recordings.comparison().value().difference);
    }

    void aComparisonDoesNotCancelARecordingThatIsBeingSaved() {
        Recordings& recordings = bench_->debugger.recordings;
        const QSignalSpy saved(&recordings, &Recordings::saved);
        QVERIFY(reaches(*bench_, 30));
        recordings.save(scratch_.path("run.recording"));
        recordings.compareWith(scratch_.write("stockade.json", stockade));
        QTRY_VERIFY_WITH_TIMEOUT(!isBusy(recordings), patienceMilliseconds);
        QCOMPARE(saved.size(), 1);
        QVERIFY(loadRecording(scratch_.path("run.recording")).replay.lastTick() >= 30);
    }

    void norDoesAnotherDocumentOrAnotherSave() {
        Recordings& recordings = bench_->debugger.recordings;
        const QSignalSpy saved(&recordings, &Recordings::saved);
        QVERIFY(reaches(*bench_, 30));
        recordings.save(scratch_.path("run.recording"));
        const QSignalSpy refused(&recordings, &Recordings::reported);
        recordings.save(scratch_.path("second.recording"));
        QCOMPARE(refused.size(), 1);
        Q_EMIT bench_->document.replaced();
        QTRY_VERIFY_WITH_TIMEOUT(!isBusy(recordings), patienceMilliseconds);
        QCOMPARE(saved.size(), 1);
        QVERIFY(loadRecording(scratch_.path("run.recording")).replay.lastTick() >= 30);
    }

    void undoRemovesAGroupThatAnEditMade() {
        const Scenario original = bench_->document.scenario();
        set("attack.damage", 5.0);
        QVERIFY(bench_->document.isModified());
        bench_->document.history().undo();
        QVERIFY(bench_->document.scenario() == original);
        QVERIFY(!bench_->document.isModified());
    }

    void aRefusedOrUnchangedValueIsNoEdit() {
        QVERIFY_THROWS_EXCEPTION(InputError, set("move.speed", -1.0));
        set("move.speed", 3.0);
        QCOMPARE(bench_->document.history().count(), 0);
    }

    void aFailedSaveKeepsTheEditsAndTheName() {
        set("move.speed", 2.0);
        QVERIFY_THROWS_EXCEPTION(InputError, bench_->document.saveAs(scratch_.path("no/such/folder.json")));
        QVERIFY(bench_->document.isModified());
        QVERIFY(bench_->document.origin().file == scratch_.path("skirmish.json"));
    }

    void aFailedOrCancelledOpenKeepsTheDocument() {
        set("move.speed", 2.0);
        const QSignalSpy failures(&bench_->storage, &Storage::failed);
        bench_->storage.open({scratch_.write("broken.json", "{")});
        QVERIFY(settles(*bench_));
        QCOMPARE(failures.size(), 1);

        bench_->storage.open({scratch_.path("skirmish.json")});
        bench_->storage.cancel();
        // Jobs run in turn, so the cancelled one is over when this one is.
        bench_->storage.open({scratch_.path("broken.json")});
        QVERIFY(settles(*bench_));
        QVERIFY(bench_->document.isModified());
    }

    void anEditMadeWhileAFileOpensIsKept() {
        bench_->storage.open({scratch_.path("skirmish.json")});
        set("move.speed", 2.0);
        QVERIFY(settles(*bench_));
        QVERIFY(bench_->document.isModified());
    }

    void aPackOpensWithItsEditsAndIsNeverSavedOver() {
        set("move.speed", 2.0);
        const Scenario edited = bench_->document.scenario();
        bench_->storage.exportTo({{ExportTarget::Pack, scratch_.path("skirmish.pack")}});
        QVERIFY(settles(*bench_));
        QVERIFY(opens(*bench_, scratch_.path("skirmish.pack")));
        QVERIFY(bench_->document.scenario() == edited);
        QVERIFY(!bench_->document.origin().writable);
    }

    void aLongSeekShowsProgressAndCanBeCancelled() {
        bench_->run.seek(longestRunTicks);
        QTRY_VERIFY_WITH_TIMEOUT(bench_->run.activity()->share, patienceMilliseconds);
        bench_->run.cancel();
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->tick, bench_->run.playhead());
        QVERIFY(bench_->run.playhead() > 0 && bench_->run.playhead() < longestRunTicks);
    }

    void theOutlinerFindsAnyOfAHundredThousandAgents() {
        Document document;
        OutlinerModel model(document);
        Battle battle = bench_->document.battle();
        {
            const QAbstractItemModelTester tester(&model);
            document.replace(battle, {});
        }
        battle.scenario.agents.resize(100'000, battle.scenario.agents.front());
        document.replace(battle, {});
        for (const AgentId agent : {AgentId{0}, AgentId{2}, AgentId{1'002}, AgentId{99'999}}) {
            const QModelIndex index = model.find(agent).front().topLeft();
            QVERIFY(model.selectionAt(index) == Selection(agent));
            QVERIFY(model.rowCount(index.parent()) <= 1'000);
            QCOMPARE(index.data(OutlinerModel::countRole).toString(), QString());
            QCOMPARE(index.parent().data(OutlinerModel::countRole).toString(),
                     QString("%L1").arg(model.rowCount(index.parent())));
        }
        QVERIFY(model.find(AgentId{100'000}).empty());
    }

    void numbersAreReadAsPeopleTypeThem() {
        for (const char* text : {"2.5", "2,5", " 2.50 ", "+2.5", "25e-1"}) {
            QCOMPARE(parseNumber(text), 2.5);
        }
        for (const char* text : {"", "fast", "1,000", "1.2.3", "nan", "inf"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, parseNumber(text));
        }
    }
};

const tests::Suite documentSuite(tests::run<DocumentTest>);

} // namespace muster::editor

#include "document_test.moc"
