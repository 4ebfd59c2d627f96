// Nothing is lost: not by undoing, saving or loading, nor when the editor is killed.
#include "core/scenario/scenario_file.h"
#include "tests/editor_ui/fixtures.h"
#include "tests/editor_ui/random_edits.h"
#include "tests/suite.h"

#include <QProcess>
#include <QSignalSpy>

#include <QCoreApplication>
#include <QTimer>
#include <iostream>

namespace muster::editor {
namespace {

constexpr std::chrono::milliseconds editInterval{100};

/// What the test's own program does as the editor that gets killed: it counts the seed up, an edit at a time.
int editUntilKilled(const std::filesystem::path& file) {
    Workbench bench;
    QTimer timer;
    timer.callOnTimeout([&] {
        bench.document.edit("Count", [](Draft& draft) { ++draft.scenario.sim.seed; });
        std::cout << bench.document.scenario().sim.seed << '\n' << std::flush;
    });
    if (!opens(bench, file)) {
        return 1;
    }
    timer.start(editInterval);
    return QCoreApplication::exec();
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::filesystem::path file_ = scratch_.path("skirmish.json");
    std::unique_ptr<Workbench> bench_;

    std::string savedBytes(Document& document) const {
        document.saveAs(file_);
        return readFile(file_, limits::scenarioBytes);
    }

private Q_SLOTS:
    void init() {
        bench_ = std::make_unique<Workbench>();
        QVERIFY(opens(*bench_, scratch_.write("skirmish.json", skirmish)));
    }

    void randomEditsUndoRedoAndReloadExactly_data() {
        QTest::addColumn<unsigned>("seed");
        for (const unsigned seed : {1U, 3U}) {
            QTest::addRow("seed %u", seed) << seed;
        }
    }
    void randomEditsUndoRedoAndReloadExactly() {
        QFETCH(const unsigned, seed);
        Document document;
        document.replace(bench_->document.battle(), {file_});
        QUndoStack& history = document.history();
        std::vector<std::string> texts{savedBytes(document)};
        const RandomEdits edits(document, seed);
        std::map<QString, int> taken;
        for (int round = 0; round < 14; ++round) {
            for (const auto& [name, edit] : edits.kinds()) {
                for (int attempt = 0; attempt < 8 && std::cmp_less(history.count(), texts.size());
                     ++attempt) {
                    document.tryEdit(name, edit);
                }
                if (std::cmp_equal(history.count(), texts.size())) {
                    ++taken[name];
                    texts.push_back(formatScenario(document.scenario(), file_));
                    QVERIFY2(parseScenario(texts.back(), file_) == document.scenario(), qPrintable(name));
                }
            }
        }
        QVERIFY(history.count() > 400);
        for (const auto& [name, edit] : edits.kinds()) {
            QVERIFY2(taken[name] > 0, qPrintable(name));
        }

        while (history.canUndo()) {
            history.undo();
            QVERIFY2(formatScenario(document.scenario(), file_) == texts[history.index()],
                     qPrintable(history.redoText()));
        }
        QVERIFY(savedBytes(document) == texts.front());
        history.setIndex(history.count());
        QVERIFY(savedBytes(document) == texts.back());
        QVERIFY(formatScenario(loadScenario(file_), file_) == texts.back());
    }

    void aKilledEditorLosesOnlyItsLastFewSeconds() {
        QProcess editor;
        editor.start(QCoreApplication::applicationFilePath(),
                     {"editor_ui.history", "--edit-until-killed", fromPath(file_)});
        // Edits never pause, so a copy that waited for a lull would never be written.
        constexpr auto editsInDelay = Autosave::delay / editInterval;
        static_assert(Autosave::delay <= std::chrono::seconds(30));
        const QDir copies(fromPath(scratch_.path("data/editor_tests/autosave")));
        int made = 0;
        QVERIFY(QTest::qWaitFor(
            [&] {
                made += static_cast<int>(editor.readAll().count('\n'));
                return made > editsInDelay + 5 && !copies.entryList({"*.json"}).empty();
            },
            patienceMilliseconds));
        QVERIFY(Autosave::recoveryFiles().empty());
        editor.kill();
        editor.waitForFinished();

        QCOMPARE(Autosave::recoveryFiles().size(), 1U);
        bench_->storage.open(Autosave::recoveryFiles().front().origin);
        QVERIFY(settles(*bench_));
        const auto recovered = static_cast<int>(bench_->document.scenario().sim.seed) - 1;
        QVERIFY(recovered > 0 && (made - recovered) * editInterval <= std::chrono::seconds(30));
        QVERIFY(bench_->document.isModified() && bench_->document.origin().file == file_);
        QCOMPARE(loadScenario(file_).sim.seed, 1U);

        bench_->document.saveAs(file_);
        QTRY_VERIFY(Autosave::recoveryFiles().empty());
    }

    void onlyAnotherProgramsSaveIsAChangeOnDisk() {
        QSignalSpy changes(&bench_->diskWatch, &DiskWatch::changedOnDisk);
        bench_->document.saveAs(file_);
        QVERIFY(!changes.wait(600));
        scratch_.write("skirmish.json", skirmish);
        QVERIFY(changes.wait(patienceMilliseconds));
    }

    void aScenarioWhoseMapIsMissingOpensToBeMended() {
        const QByteArray lost = QByteArrayView(stockade).toByteArray().replace(
            R"("obstacles")", R"("terrain": {"file": "gone.png"}, "obstacles")");
        QVERIFY(opens(*bench_, scratch_.write("lost.json", lost.toStdString())));
        QTRY_VERIFY_WITH_TIMEOUT(bench_->checker.isCurrent(), patienceMilliseconds);
        const Finding finding = bench_->checker.review().findings.at(0);
        QVERIFY(finding.problem.place == "map.terrain.file");

        QCOMPARE(bench_->run.frame()->world->data().gates.size(), 1U);

        bench_->document.edit("Fix", finding.fix.value().edit);
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->agents.size(), 2U);
    }

    void aMapEditIsBakedAndRunToTheSameTick() {
        QVERIFY(reaches(*bench_, 900));
        bench_->document.select(AgentId{0});
        Camera camera = bench_->view.camera();
        camera.orbit({30, 0});
        bench_->view.setCamera(camera);
        bench_->document.edit("Wall", [](Draft& draft) {
            draft.scenario.map.obstacles.push_back({{{90, -15}, {91, -15}, {91, 15}, {90, 15}}});
        });
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->view.frame()->tick, 900);
        QVERIFY(bench_->view.frame()->selectedAgent()->position.x < 90);
        QVERIFY(bench_->view.camera() == camera);
    }
};

const tests::Suite historySuite([](int argc, char** argv) {
    if (argc == 3 && argv[1] == std::string_view("--edit-until-killed")) {
        const QCoreApplication application(argc, argv);
        return editUntilKilled(argv[2]);
    }
    return tests::run<HistoryTest>(argc, argv);
});

} // namespace muster::editor

#include "history_test.moc"
