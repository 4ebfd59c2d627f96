// Forks, records and compares runs in the real window.
#include "tests/editor_ui/debugger_fixture.h"
#include "tests/editor_ui/game_fixtures.h"
#include "tests/suite.h"

#include <QInputDialog>

namespace muster::editor {

class ForksTest : public QObject, DebuggerFixture {
    Q_OBJECT

    double clearanceAt(Vec2d place) const {
        const auto distance = [&](const GroundCell& cell) { return length(cell.centre.xy() - place); };
        return std::ranges::min(frame().cells->cells, {}, distance).clearance;
    }

private Q_SLOTS:
    void init() { openTheBlockedGate(); }
    void cleanup() { user.reset(); }

    void aForkRemovesAndBuildsStructures() {
        openTheStockade();
        user->press("8");
        QCOMPARE(clearanceAt({0, 0}), 0.0);
        user->clickTab("Fork");
        user->clickMap({0, 3});
        QVERIFY(!user->shown("send").isEnabled());
        clickButton("delete");
        QVERIFY(frame().find(AgentId{0}) == nullptr);
        QCOMPARE_GT(clearanceAt({0, 0}), 2.0);

        clickButton("build");
        user->clickMap({0, -8});
        QCOMPARE(label("forkStatus"), "Not built: it overlaps a wall.");
        user->type("forkYaw", "90");
        clickButton("build");
        user->clickMap({8, 0});
        QVERIFY(frame().agents.back().isStructure());
        QCOMPARE(clearanceAt({8, 3}), 0.0);
        QCOMPARE(list("forkChanges").rows().size(), 2U);
        goToTick(600);
        QCOMPARE_GT(frame().find(AgentId{1})->position.x, 14.0);
        QVERIFY(!bench().document.isModified());

        goToTick(10);
        QCOMPARE(clearanceAt({0, 0}), 0.0);
    }

    void aForkOpensAGateForOneTeam() {
        openTheStockade();
        user->clickTab("Fork");
        const auto openFor = [&](const QString& team) {
            user->type("forkTeam", team);
            user->answer<QMenu>([&] { clickButton("gate"); },
                                [](QMenu& menu) {
                                    QTest::mouseClick(&menu, Qt::LeftButton, {},
                                                      menu.actionGeometry(menu.actions().front()).center());
                                });
            user->clickMap({0, 10});
        };
        const std::size_t shutTriangles = bench().view.walls()->indices.size();
        openFor("2");
        QCOMPARE(frame().gatesOpenFor.at(GateId{0}), TeamId{2});
        QCOMPARE_GT(bench().view.walls()->indices.size(), shutTriangles);
        goToTick(600);
        QCOMPARE_LT(frame().find(AgentId{1})->position.x, 0.0);
        openFor("1");
        goToTick(1200);
        QCOMPARE_GT(frame().find(AgentId{1})->position.x, 14.0);
    }

    void theForkPanelTriesARangeForOneTeamAndGivesAnEffect() {
        QVERIFY(opens(bench(), recordWarband(scratch)));
        bench().debugger.goTo(130, AgentId{2});
        user->settle();
        user->press("F7");
        user->type("forkField", "aircraft.hoverHeight");
        QCOMPARE(user->shown<QComboBox>("forkValue").currentText(), "2, 4 m");
        user->type("forkFieldTeam", "Rebels");
        user->type("forkValue", "9, 9");
        QCOMPARE(list("forkChanges").rows().at(0).cells[1], "hawk of Rebels: aircraft.hoverHeight is 9, 9 m");
        QCOMPARE(user->shown<QComboBox>("forkValue").currentText(), "9, 9 m");
        QVERIFY(label("forkStatus").startsWith("Keep leaves out") && !user->shown("keepFork").isEnabled());
        user->type("forkFieldTeam", "All teams");
        QCOMPARE(user->shown<QComboBox>("forkValue").currentText(), "2, 4 m");

        // The blast left it 60% of its health, which for a hawk is 6 HP.
        QAction* damage = user->shown<QToolButton>("effect").menu()->actions().front();
        user->answer<QMenu>([&] { clickButton("effect"); },
                            [&](QMenu& menu) {
                                QVERIFY(damage->isEnabled());
                                menu.close();
                            });
        user->answer<QInputDialog>([&] { damage->trigger(); },
                                   [](QInputDialog& dialog) {
                                       QTest::keyClicks(dialog.focusWidget(), "2");
                                       QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
                                   });
        QCOMPARE(frame().selectedAgent()->hitPoints, 4.0);
    }

    void forksAFieldALaunchAndADrive() {
        bench().debugger.goTo(30, AgentId{1});
        user->press("T");
        user->press("F7");
        user->type("forkValue", "-1");
        QVERIFY(label("forkStatus").contains("-1") && !frame().runs.other);
        user->type("forkValue", "1,5");
        goToTick(60);
        QVERIFY(std::abs(length(frame().selectedAgent()->velocity) - 1.5) < 0.2);
        QVERIFY(std::abs(length(frame().ghosts.at(1).velocity) - 3) < 0.4);
        clickButton("dropFork");
        QVERIFY(frame().ghosts.empty());

        bench().debugger.goTo(900, ogre);
        user->settle();
        clickButton("launch");
        user->clickMap({8, 0});
        goToTick(912);
        QVERIFY(frame().selectedAgent()->position.z > 1);
        goToTick(990);
        const Vec3d landed = frame().selectedAgent()->position;
        clickButton("drive");
        QTest::keyPress(user->window.windowHandle(), Qt::Key_W);
        QTRY_VERIFY_WITH_TIMEOUT(frame().selectedAgent()->position.y > landed.y + 1, patienceMilliseconds);
        QTest::keyRelease(user->window.windowHandle(), Qt::Key_W);
        const Tick tick = frame().tick;
        const Vec3d driven = frame().selectedAgent()->position;
        user->press("Esc");
        QVERIFY(!bench().debugger.forks.isDriving());
        goToTick(tick);
        QVERIFY(frame().selectedAgent()->position == driven);
    }

    void savesOpensAndComparesRecordings() {
        bench().debugger.goTo(100, AgentId{7});
        user->press("F7");
        clickButton("halt");
        QVERIFY(finishesAllWork(bench()));
        goToTick(200);
        const Vec3d stopped = frame().selectedAgent()->position;
        bench().debugger.recordings.save(scratch.path("fork.recording"));
        QVERIFY(finishesAllWork(bench()));
        clickButton("dropFork");
        bench().debugger.recordings.compareWith(scratch.path("fork.recording"));
        QVERIFY(finishesAllWork(bench()));
        QVERIFY2(label("forkStatus").contains("first differs at tick 101, agent 7, goal.x"),
                 qPrintable(label("forkStatus")));
        QCOMPARE(frame().tick, 101);
        user->illustrate("debug_diff");

        resize_file(scratch.path("fork.recording"), file_size(scratch.path("fork.recording")) - 200);
        user->chooseFile("Ctrl+O", scratch.path("fork.recording"));
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(user->noticeText().contains("cut off"));
        QCOMPARE(bench().run.horizon(), 60 * 30 - 1);
        goToTick(200);
        QVERIFY(frame().find(AgentId{7})->position == stopped);
    }

    void aCancelledRecordingLeavesTheEarlierFile() {
        const std::filesystem::path file = scratch.path("earlier.recording");
        writeFile(file, "earlier");
        bench().debugger.recordings.save(file);
        bench().debugger.recordings.saver().cancel();
        // Closing waits for the job.
        user.reset();
        QVERIFY(exists(scratch.path("earlier.recording.part")));
        QCOMPARE(readFile(file, 100), "earlier");
    }

    void nothingCanBeForkedUntilThereIsAFrame() {
        user->press("F7");
        const QWidget& status = user->shown("forkStatus");
        QVERIFY(status.isEnabled());
        bench().document.replace(bench().document.battle(), {"again.json"});
        QVERIFY(!bench().run.frame() && !status.isEnabled());
        user->settle();
        QVERIFY(status.isEnabled());

        const WindowDriver empty;
        QVERIFY(!empty.window.findChild<QToolButton*>("drive")->isEnabled());
    }

    void aShortcutIsNotTakenForSteering() {
        bench().debugger.goTo(30, AgentId{1});
        user->press("F7");
        clickButton("drive");
        user->answer<QFileDialog>(
            [&] { QTest::keyClick(user->window.windowHandle(), Qt::Key_S, Qt::ControlModifier); },
            [](QFileDialog& dialog) { dialog.reject(); });
    }
};

const tests::Suite forksSuite(tests::run<ForksTest, QApplication>);

} // namespace muster::editor

#include "forks_test.moc"
