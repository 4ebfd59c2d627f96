// Drives the real window with the mouse and the keys, on a screen of 1366 by 768.
#include "core/open/open_battle.h"
#include "core/scenario/scenario_file.h"
#include "editor_ui/panels/export_dialog.h"
#include "editor_ui/panels/sweep_dialog.h"
#include "editor_ui/panels/sweep_plot.h"
#include "editor_ui/panels/time_ruler.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>
#include <QTreeWidget>

namespace muster::editor {

class WindowTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;
    Workbench* bench_ = nullptr;
    MainWindow* window_ = nullptr;

    template <typename Widget>
    Widget* child(const QString& name) const {
        return window_->findChild<Widget*>(name);
    }
    double speed() const {
        return bench_->document.scenario().archetypes[indexOf(walkerOf(*bench_))].move.speed;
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
        user_->clickTab("Properties");
        user_->clickTab("Archetype");
        user_->click(*speedBox(), speedBox()->rect().center());
        QVERIFY(speedBox()->hasFocus());
        user_->press("Ctrl+A");
        QTest::keyClicks(speedBox(), text);
    }

    void answerQuit(QMessageBox::StandardButton button) {
        user_->answer<QMessageBox>(
            [&] { user_->press("Ctrl+Q"); },
            [&](QMessageBox& box) { QTest::mouseClick(box.button(button), Qt::LeftButton); });
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        bench_ = &user_->bench;
        window_ = &user_->window;
        user_->chooseFile("Ctrl+O", scratch_.write("skirmish.json", skirmish));
        QCOMPARE(window_->windowHandle()->title(), "skirmish.json - Muster");
    }

    void cleanup() { user_.reset(); }

    void withoutADisplayOrOpenGlItSaysSo() {
        const QString picture = fromPath(scratch_.write("unmade.png", ""));
        for (const auto& [setting, cause] : {std::pair{"DISPLAY=", "there is no display"},
                                             {"DISPLAY=misspelt", "there is no display"},
                                             {"QT_XCB_GL_INTEGRATION=none", "needs OpenGL 3.3"},
                                             {"MESA_GL_VERSION_OVERRIDE=2.1", "needs OpenGL 3.3"}}) {
            const auto [status, output] = runProgram({"--screenshot", picture}, {setting});
            QVERIFY2(status == 2 && output.contains(cause), qPrintable(output));
        }
    }

    void playScrubInspectEditUndoSaveAndExport() {
        user_->press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(bench_->run.frame()->tick > 70, patienceMilliseconds);
        user_->press("Space");
        QVERIFY(!bench_->playback.isPlaying());

        auto* ruler = static_cast<TimeRuler*>(child<QWidget>("timeRuler"));
        user_->click(*ruler, {qRound(ruler->positionOf(45)), 25});
        const Tick tick = bench_->run.playhead();
        QVERIFY(std::abs(tick - 45) <= 2);
        for (const char* key : {"Left", "Left", "Right"}) {
            user_->press(key);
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
        user_->click(*sections->viewport(), sections->visualItemRect(speedSection).center());
        QVERIFY(speedSection->isExpanded());
        QCOMPARE(speedSection->child(0)->text(1).simplified(), "3.00 m/s");

        typeSpeed("1,5");
        user_->press("Return");
        QVERIFY(settles(*bench_));
        QCOMPARE(bench_->run.frame()->tick, tick - 1);
        QCOMPARE(bench_->run.frame()->move()->speed.base, 1.5);
        QVERIFY(window_->isWindowModified());

        user_->press("Ctrl+Z");
        QCOMPARE(speedBox()->text(), "3");
        QVERIFY(!window_->isWindowModified());
        user_->press("Ctrl+Shift+Z");
        QCOMPARE(speed(), 1.5);

        user_->press("Ctrl+S");
        QVERIFY(!window_->isWindowModified());
        QVERIFY(loadScenario(scratch_.path("skirmish.json")) == bench_->document.scenario());

        user_->answer<ExportDialog>([&] { user_->press("Ctrl+Shift+E"); },
                                    [](ExportDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        const OpenedBattle pack = openBattle(scratch_.path("skirmish.pack"));
        QVERIFY(pack.isBaked && pack.battle.scenario == bench_->document.scenario());
    }

    void anExportIsPreviewedAndRepeatedWithOneKey() {
        const std::filesystem::path data = scratch_.path("game/muster_battle.json");
        user_->answer<ExportDialog>(
            [&] { user_->press("Ctrl+Shift+E"); },
            [&](ExportDialog& dialog) {
                auto* targets = dialog.findChild<QListWidget*>("exportTargets");
                QTest::keyClicks(targets, "Godot");
                QTest::keyClick(targets, Qt::Key_Select);
                auto* path = dialog.findChild<QLineEdit*>("exportPath");
                path->selectAll();
                QTest::keyClicks(path, "game");
                QTRY_COMPARE_WITH_TIMEOUT(dialog.findChild<QTreeWidget*>("exportFiles")->topLevelItemCount(),
                                          5, patienceMilliseconds);
                QVERIFY(dialog.findChild<QPlainTextEdit*>("exportOmitted")
                            ->toPlainText()
                            .contains("the navmesh"));
                QVERIFY(dialog.findChild<QPlainTextEdit*>("exportContent")
                            ->toPlainText()
                            .contains("class MusterAgent"));
                auto* files = dialog.findChild<QTreeWidget*>("exportFiles");
                QTest::keyClicks(files, "muster_heights");
                QVERIFY(dialog.findChild<QPlainTextEdit*>("exportContent")
                            ->toPlainText()
                            .startsWith("A heightmap of"));
                QVERIFY(!std::filesystem::exists(data));
                QTest::keyClick(&dialog, Qt::Key_Return);
            });
        QVERIFY(std::filesystem::remove(data));
        QVERIFY(opens(*bench_, scratch_.path("skirmish.json")));
        user_->press("Ctrl+E");
        QVERIFY(settles(*bench_));
        QVERIFY(std::filesystem::exists(data));

        bench_->storage.exportTo({{ExportTarget::Pack, scratch_.path("skirmish.json")}});
        QVERIFY(settles(*bench_));
        QVERIFY(window_->notice().isVisible());
        QCOMPARE(readFile(scratch_.path("skirmish.json"), 10'000), skirmish);
    }

    void aSweepIsPlottedAndItsRunsOpen() {
        user_->press("Ctrl+Shift+W");
        auto* dialog = window_->findChild<SweepDialog*>();
        WindowDriver::activate(*dialog);
        const auto run = [&] { QTest::mouseClick(child<QPushButton>("sweepRun"), Qt::LeftButton); };
        for (const auto& [name, choice] :
             {std::pair{"sweepFirstObject", "cart (archetype)"}, {"sweepFirstField", "Move › Speed, m/s"}}) {
            auto* box = child<QComboBox>(name);
            while (box->currentText() != choice && box->currentIndex() + 1 < box->count()) {
                QTest::keyClick(box, Qt::Key_Down);
            }
        }
        QCOMPARE(child<QLineEdit>("sweepFirstValues")->text(), "1.5, 2.25, 3, 3.75, 4.5");
        child<QLineEdit>("sweepFirstValues")->clear();
        child<QSpinBox>("sweepSeeds")->setValue(3);
        child<QSpinBox>("sweepSeconds")->setValue(1);
        run();
        QVERIFY(child<QLabel>("sweepError")->text().contains("needs values"));
        QTest::keyClicks(child<QLineEdit>("sweepFirstValues"), "2:6:2");
        run();
        QTRY_COMPARE_WITH_TIMEOUT(child<QPushButton>("sweepRun")->text(), "Run", patienceMilliseconds);
        auto* plot = child<SweepPlot>("sweepPlot");
        auto* runs = child<QTreeWidget>("sweepRuns");
        for (const int column : {2, 0}) {
            QTest::mouseClick(plot, Qt::LeftButton, {}, plot->positionOf(column, 0.5).toPoint());
            QCOMPARE(runs->topLevelItemCount(), 3);
            runs->setCurrentItem(runs->topLevelItem(1));
            runs->setFocus();
            column == 0 ? QTest::keyClick(runs, Qt::Key_Return)
                        : QTest::mouseClick(child<QPushButton>("sweepOpen"), Qt::LeftButton);
            const Scenario& opened = bench_->document.scenario();
            QTRY_COMPARE_WITH_TIMEOUT(opened.archetypes[1].move.speed, 2 + 2 * column, patienceMilliseconds);
            QCOMPARE(opened.sim.seed, 2U);
            QVERIFY(!bench_->document.origin().writable && dialog->isHidden());
            WindowDriver::activate(*window_);
            user_->press("Ctrl+Shift+W");
            WindowDriver::activate(*dialog);
        }
    }

    void agentsAreDrawnInTheirTeamsColours() {
        const QImage picture = window_->viewport().capture();
        for (const int team : {0, 1}) {
            const QColor drawn = picture.pixelColor(pixelOf(static_cast<AgentId>(team)));
            QVERIFY(std::abs(drawn.hue() - palette::team({}, static_cast<TeamId>(team)).hue()) < 12);
            QVERIFY(drawn.saturation() > 50);
        }
    }

    void eachOverlayKeyChangesThePictureAndAddsALegend() {
        QVERIFY(reaches(*bench_, 140));
        clickAgent(AgentId{0});
        const QRect aboveLegend(0, 0, window_->viewport().width(), window_->viewport().height() - 70);
        const QImage bare = window_->viewport().capture().copy(aboveLegend);
        for (const Overlay& overlay : overlays()) {
            const char* key = overlay.key;
            user_->press(key);
            QVERIFY(settles(*bench_));
            const QImage overlaid = window_->viewport().capture().copy(aboveLegend);
            // The map turns grey under some, so only a new colour shows that one is drawn.
            bool isDrawn = false;
            for (int index = 0; index < bare.width() * bare.height() && !isDrawn; ++index) {
                const QPoint pixel(index % bare.width(), index / bare.width());
                isDrawn = overlaid.pixel(pixel) != bare.pixel(pixel) &&
                          overlaid.pixelColor(pixel).saturation() > 40;
            }
            QVERIFY2(isDrawn, overlay.name);
            QCOMPARE(window_->viewport().legends().at(0).title, overlay.title);
            user_->press(key);
        }
        QCOMPARE(window_->viewport().capture().copy(aboveLegend), bare);
    }

    void aBadValueIsRefusedInPlace() {
        clickAgent(AgentId{0});
        typeSpeed("-4");
        user_->press("Return");
        QVERIFY(child<QLabel>("move.speed error")->isVisible());
        QCOMPARE(speed(), 3.0);
    }

    void aBadFileIsReportedAndTheDocumentKept() {
        user_->chooseFile(
            "Ctrl+O", scratch_.write("bad.json",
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

        user_->chooseFile("Ctrl+Shift+S", scratch_.path("copy [*].json"));
        QVERIFY(loadScenario(scratch_.path("copy [*].json")) == bench_->document.scenario());
        QCOMPARE(window_->windowHandle()->title(), "copy [*].json - Muster");
    }

    void namesStayPlainText() {
        clickAgent(AgentId{0});
        user_->clickTab("Properties");
        user_->clickTab("Archetype");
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
        for (const bool authoring : {true, false}) {
            user_->press(authoring ? "Ctrl+1" : "Ctrl+2");
            user_->press("Esc");
            QCoreApplication::processEvents();
            clickAgent(AgentId{0});
            QTRY_VERIFY(!child<QWidget>(authoring ? "properties" : "inspector")->visibleRegion().isEmpty());
            QCOMPARE(window_->size(), QSize(1366, 768));
            const bool hasDrawer = !authoring;
            if (hasDrawer) {
                QVERIFY(window_->viewport().height() > 300);
                user_->press("Ctrl+J");
            }
            QTRY_VERIFY(window_->viewport().width() > 700 && window_->viewport().height() > 500);
            if (hasDrawer) {
                user_->press("Ctrl+J");
                QTRY_VERIFY(!child<QWidget>("incidentList")->visibleRegion().isEmpty());
            }
            QVERIFY(!child<QToolButton>("qt_toolbar_ext_button")->isVisible());
        }
    }

    void theProgramTakesAScreenshotOfTheSiege() {
        const QString file = fromPath(scratch_.path("siege.png"));
        const auto [status, output] =
            runProgram({"--tick", "5", "--select", "3", "--overlay", "flow,ORCA", "--screenshot", file});
        QVERIFY2(status == 0, qPrintable(output));
        const QImage picture(file);
        QCOMPARE(picture.size(), QSize(1366, 768));
        QVERIFY(picture.pixelColor(600, 300) != picture.pixelColor(600, 420));
    }

    void theProgramRefusesBadUsage() {
        const QString file = fromPath(scratch_.path("skirmish.json"));
        const QString picture = fromPath(scratch_.path("never.png"));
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

const tests::Suite windowSuite(tests::run<WindowTest, QApplication>);

} // namespace muster::editor

#include "window_test.moc"
