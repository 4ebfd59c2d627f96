// Drives the real window with the mouse and the keys, on a screen of 1366 by 768.
#include "core/open/open_battle.h"
#include "core/scenario/property.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/panels/export_dialog.h"
#include "editor_ui/panels/sweep_dialog.h"
#include "editor_ui/panels/sweep_plot.h"
#include "editor_ui/panels/time_ruler.h"
#include "editor_ui/window/main_window.h"
#include "editor_ui/window/theme.h"
#include "tests/editor_ui/fixtures.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>
#include <QTreeWidget>

namespace muster::editor {

class WindowTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Graphics graphics_{};
    std::unique_ptr<Workbench> bench_;
    std::unique_ptr<MainWindow> window_;

    template <typename Widget>
    Widget* child(const QString& name) const {
        return window_->findChild<Widget*>(name);
    }
    double speed() const {
        return bench_->document.scenario().archetypes[indexOf(walkerOf(*bench_))].move.speed;
    }

    /// There is no window manager to pass the focus on.
    static void activate(QWidget& window) {
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        window.activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), &window);
    }
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window_->windowHandle(), key, modifiers);
    }
    /// Through the window, so that a hidden or covered widget is missed.
    void click(QWidget* widget, QPoint where) {
        QTest::mouseClick(window_->windowHandle(), Qt::LeftButton, {}, widget->mapTo(window_.get(), where));
    }
    void clickTab(const QString& title) {
        for (QTabBar* bar : window_->findChildren<QTabBar*>()) {
            for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
                if (bar->tabText(tab) == title) {
                    click(bar, bar->tabRect(tab).center());
                }
            }
        }
        QCoreApplication::processEvents();
    }
    QPoint pixelOf(AgentId agent) const {
        const QVector3D feet = bench_->view.toScene(bench_->run.frame()->find(agent)->position);
        return bench_->view.camera().project(feet + upward * 0.9F).value().toPoint();
    }
    void clickAgent(AgentId agent) {
        QTest::mouseClick(&window_->viewport().surface(), Qt::LeftButton, {}, pixelOf(agent));
        QVERIFY(settles(*bench_));
    }
    QLineEdit* speedBox() const { return child<QWidget>("move.speed")->findChild<QLineEdit*>(); }
    void typeSpeed(const QString& text) {
        clickTab("Properties");
        clickTab("Archetype");
        click(speedBox(), speedBox()->rect().center());
        QVERIFY(speedBox()->hasFocus());
        press(Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(speedBox(), text);
    }

    /// Does `cause`, and answers the modal dialog that it opens.
    template <typename Dialog>
    void answer(const std::function<void()>& cause, const std::function<void(Dialog&)>& reply) {
        bool answered = false;
        QTimer watch;
        watch.callOnTimeout([&] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
                watch.stop();
                activate(*dialog);
                reply(*dialog);
                answered = !dialog->isVisible();
                if (!answered) {
                    dialog->reject();
                }
            }
        });
        watch.start(10);
        cause();
        QVERIFY(answered);
        activate(*window_);
        QVERIFY(settles(*bench_));
    }
    void chooseFile(Qt::Key key, Qt::KeyboardModifiers modifiers, const std::filesystem::path& file) {
        answer<QFileDialog>([&] { press(key, modifiers); },
                            [&](QFileDialog& dialog) {
                                auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
                                // Its list of completions would take the keys that follow.
                                name->setCompleter(nullptr);
                                name->selectAll();
                                QTest::keyClicks(name, QString::fromStdString(file));
                                QTest::keyClick(name, Qt::Key_Return);
                            });
    }
    void answerQuit(QMessageBox::StandardButton button) {
        answer<QMessageBox>([&] { press(Qt::Key_Q, Qt::ControlModifier); },
                            [&](QMessageBox& box) { QTest::mouseClick(box.button(button), Qt::LeftButton); });
    }

    static std::pair<int, QString> runProgram(const QStringList& arguments,
                                              const QStringList& settings = {}) {
        QProcess program;
        program.setProcessChannelMode(QProcess::MergedChannels);
        program.start("env", settings + QStringList{MUSTER_EDITOR} + arguments);
        program.waitForFinished(patienceMilliseconds);
        return {program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1, program.readAll()};
    }

private Q_SLOTS:
    void initTestCase() {
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        graphics_ = prepareGraphics().value();
        applyTheme();
    }

    void init() {
        bench_ = std::make_unique<Workbench>();
        window_ = std::make_unique<MainWindow>(*bench_, graphics_);
        window_->show();
        activate(*window_);
        chooseFile(Qt::Key_O, Qt::ControlModifier, scratch_.write("skirmish.json", skirmish));
        QCOMPARE(window_->windowHandle()->title(), "skirmish.json - Muster");
    }

    void cleanup() {
        window_.reset();
        bench_.reset();
    }

    void withoutADisplayOrOpenGlItSaysSo() {
        const QString picture = QString::fromStdString(scratch_.write("unmade.png", ""));
        for (const auto& [setting, cause] : {std::pair{"DISPLAY=", "there is no display"},
                                             {"DISPLAY=misspelt", "there is no display"},
                                             {"QT_XCB_GL_INTEGRATION=none", "needs OpenGL 3.3"},
                                             {"MESA_GL_VERSION_OVERRIDE=2.1", "needs OpenGL 3.3"}}) {
            const auto [status, output] = runProgram({"--screenshot", picture}, {setting});
            QVERIFY2(status == 2 && output.contains(cause), qPrintable(output));
        }
    }

    void playScrubInspectEditUndoSaveAndExport() {
        press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(bench_->run.frame()->tick > 70, patienceMilliseconds);
        press(Qt::Key_Space);
        QVERIFY(!bench_->playback.isPlaying());

        auto* ruler = static_cast<TimeRuler*>(child<QWidget>("timeRuler"));
        click(ruler, {qRound(ruler->positionOf(45)), 25});
        const Tick tick = bench_->run.playhead();
        QVERIFY(std::abs(tick - 45) <= 2);
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Right}) {
            press(key);
        }
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->tick, tick - 1);

        clickAgent(AgentId{1});
        auto* sections = child<QTreeWidget>("sections");
        QVERIFY(sections->isVisible());
        QCOMPARE(sections->topLevelItemCount(), 11);
        for (int number = 0; number < 11; ++number) {
            QVERIFY(!sections->topLevelItem(number)->text(1).isEmpty());
            QVERIFY(sections->topLevelItem(number)->childCount() > 0);
        }
        QTreeWidgetItem* speedSection = sections->topLevelItem(3);
        QCOMPARE(speedSection->text(0), "Speed");
        click(sections->viewport(), sections->visualItemRect(speedSection).center());
        QVERIFY(speedSection->isExpanded());
        QCOMPARE(speedSection->child(0)->text(1).simplified(), "3.00 m/s");

        typeSpeed("1,5");
        press(Qt::Key_Return);
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->tick, tick - 1);
        QCOMPARE(bench_->run.frame()->move()->speed.base, 1.5);
        QVERIFY(window_->isWindowModified());

        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(speedBox()->text(), "3");
        QVERIFY(!window_->isWindowModified());
        press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(speed(), 1.5);

        press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!window_->isWindowModified());
        QVERIFY(loadScenario(scratch_.path("skirmish.json")) == bench_->document.scenario());

        answer<ExportDialog>([&] { press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
                             [](ExportDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        const OpenedBattle pack = openBattle(scratch_.path("skirmish.pack"));
        QVERIFY(pack.fromPack && pack.battle.scenario == bench_->document.scenario());
    }

    void anExportIsPreviewedAndRepeatedWithOneKey() {
        const std::filesystem::path data = scratch_.path("game/muster_battle.json");
        answer<ExportDialog>([&] { press(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); },
                             [&](ExportDialog& dialog) {
                                 auto* targets = dialog.findChild<QListWidget*>("exportTargets");
                                 QTest::keyClicks(targets, "Godot");
                                 QTest::keyClick(targets, Qt::Key_Select);
                                 auto* path = dialog.findChild<QLineEdit*>("exportPath");
                                 path->selectAll();
                                 QTest::keyClicks(path, "game");
                                 QTRY_COMPARE_WITH_TIMEOUT(
                                     dialog.findChild<QTreeWidget*>("exportFiles")->topLevelItemCount(), 3,
                                     patienceMilliseconds);
                                 QVERIFY(dialog.findChild<QPlainTextEdit*>("exportOmitted")
                                             ->toPlainText()
                                             .contains("the navmesh"));
                                 QVERIFY(dialog.findChild<QPlainTextEdit*>("exportContent")
                                             ->toPlainText()
                                             .contains("class MusterAgent"));
                                 QVERIFY(!std::filesystem::exists(data));
                                 QTest::keyClick(&dialog, Qt::Key_Return);
                             });
        QVERIFY(std::filesystem::remove(data));
        QVERIFY(opens(*bench_, scratch_.path("skirmish.json")));
        press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(settles(*bench_));
        QVERIFY(std::filesystem::exists(data));

        bench_->storage.exportTo({{ExportTarget::Pack, scratch_.path("skirmish.json")}});
        QVERIFY(settles(*bench_));
        QVERIFY(window_->notice().isVisible());
        QCOMPARE(readFile(scratch_.path("skirmish.json"), 10'000), skirmish);
    }

    void aSweepIsPlottedAndItsRunsOpen() {
        press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        auto* dialog = window_->findChild<SweepDialog*>();
        activate(*dialog);
        const auto run = [&] { QTest::mouseClick(child<QPushButton>("sweepRun"), Qt::LeftButton); };
        auto* field = child<QComboBox>("sweepFirst");
        field->setCurrentIndex(field->findText("archetypes.cart.move.speed"));
        child<QSpinBox>("sweepSeeds")->setValue(3);
        child<QSpinBox>("sweepSeconds")->setValue(1);
        run();
        QVERIFY(child<QLabel>("sweepTrouble")->text().contains("needs values"));
        QTest::keyClicks(child<QLineEdit>("sweepFirstValues"), "2:6:2");
        run();
        QTRY_COMPARE_WITH_TIMEOUT(child<QPushButton>("sweepRun")->text(), "Run", patienceMilliseconds);
        auto* plot = child<SweepPlot>("sweepPlot");
        auto* runs = child<QTreeWidget>("sweepRuns");
        for (const int column : {2, 0}) {
            QTest::mouseClick(plot, Qt::LeftButton, {}, plot->positionOf(column, 0.5).toPoint());
            QCOMPARE(runs->topLevelItemCount(), 3);
            runs->setCurrentItem(runs->topLevelItem(1));
            QTest::mouseClick(child<QPushButton>("sweepOpen"), Qt::LeftButton);
            const Scenario& opened = bench_->document.scenario();
            QTRY_COMPARE_WITH_TIMEOUT(opened.archetypes[1].move.speed, 2 + 2 * column, patienceMilliseconds);
            QCOMPARE(opened.sim.seed, 2U);
            QVERIFY(!bench_->document.origin().writable && dialog->isHidden());
            activate(*window_);
            press(Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
            activate(*dialog);
        }
    }

    void agentsAreDrawnInTheirTeamsColours() {
        const QImage picture = window_->viewport().capture();
        for (const int team : {0, 1}) {
            const QColor drawn = picture.pixelColor(pixelOf(static_cast<AgentId>(team)));
            QVERIFY(std::abs(drawn.hue() - palette::team(static_cast<TeamId>(team)).hue()) < 12);
            QVERIFY(drawn.saturation() > 50);
        }
    }

    void eachOverlayKeyChangesThePictureAndAddsALegend() {
        QVERIFY(reaches(*bench_, 140));
        clickAgent(AgentId{0});
        const QRect aboveLegend(0, 0, window_->viewport().width(), window_->viewport().height() - 70);
        const QImage bare = window_->viewport().capture().copy(aboveLegend);
        for (const Overlay& overlay : overlays()) {
            const Qt::Key key = QKeySequence(overlay.key)[0].key();
            press(key);
            QVERIFY(settles(*bench_));
            QVERIFY2(window_->viewport().capture().copy(aboveLegend) != bare, overlay.name);
            QCOMPARE(window_->viewport().legends().at(0).title, overlay.title);
            press(key);
        }
        QCOMPARE(window_->viewport().capture().copy(aboveLegend), bare);
    }

    void aBadValueIsRefusedInPlace() {
        clickAgent(AgentId{0});
        typeSpeed("-4");
        press(Qt::Key_Return);
        QVERIFY(child<QLabel>("move.speed objection")->isVisible());
        QCOMPARE(speed(), 3.0);
    }

    void aBadFileIsReportedAndTheDocumentKept() {
        chooseFile(Qt::Key_O, Qt::ControlModifier,
                   scratch_.write("bad.json",
                                  R"({"format": "muster.scenario", "version": 1, "map": {"bonds": []}})"));
        const QString text = window_->notice().findChild<QPlainTextEdit*>()->toPlainText();
        QVERIFY(window_->notice().isVisible());
        QVERIFY2(text.contains("bad.json") && text.contains("bonds"), qPrintable(text));
        QCOMPARE(bench_->run.frame()->agents.size(), 3U);
    }

    void quittingAsksAboutAValueStillBeingTyped() {
        clickAgent(AgentId{0});
        typeSpeed("2");
        answerQuit(QMessageBox::Cancel);
        QVERIFY(window_->isVisible());
        QCOMPARE(speed(), 2.0);

        chooseFile(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier, scratch_.path("copy [*].json"));
        QVERIFY(loadScenario(scratch_.path("copy [*].json")) == bench_->document.scenario());
        QCOMPARE(window_->windowHandle()->title(), "copy [*].json - Muster");
    }

    void namesStayPlainText() {
        clickAgent(AgentId{0});
        clickTab("Properties");
        clickTab("Archetype");
        int shown = 0;
        for (const QLabel* label : window_->findChildren<QLabel*>()) {
            if (label->text().contains("<b>pike</b> & co")) {
                QCOMPARE(label->textFormat(), Qt::PlainText);
                ++shown;
            }
        }
        QVERIFY(shown >= 2);
    }

    void bothLayoutsFitASmallScreen() {
        for (const Qt::Key layout : {Qt::Key_1, Qt::Key_2}) {
            press(layout, Qt::ControlModifier);
            press(Qt::Key_Escape);
            QCoreApplication::processEvents();
            clickAgent(AgentId{0});
            QTRY_VERIFY(
                !child<QWidget>(layout == Qt::Key_1 ? "properties" : "inspector")->visibleRegion().isEmpty());
            QCOMPARE(window_->size(), QSize(1366, 768));
            const bool hasDrawer = layout == Qt::Key_2;
            if (hasDrawer) {
                QVERIFY(window_->viewport().height() > 300);
                press(Qt::Key_J, Qt::ControlModifier);
            }
            QTRY_VERIFY(window_->viewport().width() > 700 && window_->viewport().height() > 500);
            if (hasDrawer) {
                press(Qt::Key_J, Qt::ControlModifier);
                QTRY_VERIFY(!child<QWidget>("incidentList")->visibleRegion().isEmpty());
            }
            QVERIFY(!child<QToolButton>("qt_toolbar_ext_button")->isVisible());
        }
    }

    void theProgramTakesAScreenshotOfTheSiege() {
        const QString file = QString::fromStdString(scratch_.path("siege.png"));
        const auto [status, output] =
            runProgram({"--tick", "5", "--select", "3", "--overlay", "flow,ORCA", "--screenshot", file});
        QVERIFY2(status == 0, qPrintable(output));
        const QImage picture(file);
        QCOMPARE(picture.size(), QSize(1366, 768));
        QVERIFY(picture.pixelColor(600, 300) != picture.pixelColor(600, 420));
    }

    void theProgramRefusesBadUsage() {
        const QString file = QString::fromStdString(scratch_.path("skirmish.json"));
        const QString picture = QString::fromStdString(scratch_.path("never.png"));
        for (const auto& [arguments, mention] :
             {std::pair<QStringList, QString>{{"--overlay", "orka"}, "orca"},
              {{"--tick", "-1"}, "--tick"},
              {{"--tock"}, "tock"},
              {{file, "--select", "3", "--screenshot", picture}, "no agent 3"},
              {{file + "x", "--screenshot", picture}, "skirmish.jsonx"}}) {
            const auto [status, output] = runProgram(arguments);
            QVERIFY2(status == 2 && output.contains(mention), qPrintable(output));
        }
        QVERIFY(!QFile::exists(picture));
    }
};

} // namespace muster::editor

QTEST_MAIN(muster::editor::WindowTest)
#include "window_test.moc"
