// Debugs the blocked gate in the real window, as docs/debugging.md does. With MUSTER_PICTURES set to a
// folder, it also takes that page's pictures.
#include "core/base/files.h"
#include "editor_ui/debugger/time_plot.h"
#include "tests/editor_ui/debugger_fixture.h"
#include "tests/editor_ui/game_fixtures.h"
#include "tests/suite.h"

#include <QDockWidget>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

namespace muster::editor {

class DebuggerTest : public QObject, DebuggerFixture {
    Q_OBJECT

    void clickItem(QTreeWidgetItem* item) const {
        QVERIFY(item != nullptr);
        QTreeWidget& tree = *item->treeWidget();
        tree.scrollToItem(item);
        user->click(*tree.viewport(), {60, tree.visualItemRect(item).center().y()});
    }
    void clickRow(const QString& name, int row) const { clickItem(list(name).topLevelItem(row)); }
    /// Unfolds the inspector's section, and gives its line with that label.
    QTreeWidgetItem* inspectorLine(Section section, const QString& title) const {
        QTreeWidgetItem* parent = user->shown<QTreeWidget>("sections").topLevelItem(indexOf(section));
        if (!parent->isExpanded()) {
            clickItem(parent);
        }
        for (int row = 0; row < parent->childCount(); ++row) {
            if (parent->child(row)->text(0).startsWith(title)) {
                return parent->child(row);
            }
        }
        return nullptr;
    }
    /// The original's and the other run's.
    QStringList outcome(const QString& title) const {
        for (const RowList::Row& row : list("outcomes").rows()) {
            if (row.cells.front() == title) {
                return row.cells.mid(1);
            }
        }
        return {};
    }
    void pointAt(const QWidget& widget, QPoint where) const {
        QTest::mouseMove(user->window.windowHandle(), widget.mapTo(&user->window, where));
    }
    /// An agent in the thick of the crowd, while it still pushes toward the gate.
    void selectOneInTheCrowd() const {
        goToTick(230);
        bench().debugger.goTo(230, AgentId{44});
        user->settle();
    }

private Q_SLOTS:
    void init() { openTheBlockedGate(); }
    void cleanup() { user.reset(); }

    void findAJamReadItsCauseForkAFixAndKeepIt() {
        QCOMPARE(bench().run.furthest(), 60 * 30);
        QCOMPARE(list("incidentList").rows().size(), 1U);
        QCOMPARE(list("incidentList").rows()[0].cells[0], "stuck");
        clickRow("incidentList", 0);
        const Incident jam = bench().debugger.prefetcher.stats().incidents.at(0);
        QCOMPARE(frame().tick, jam.tick);
        QCOMPARE(frame().explanation.value().agent, jam.agent);
        QVERIFY2(label("jamCause").endsWith("for agent 0, which stands: it holds its ground."),
                 qPrintable(label("jamCause")));
        QVERIFY2(label("summary").contains("agent 0"), qPrintable(label("summary")));
        user->illustrate("debug_incident");

        goToTick(15 * 30);
        // The hindmost of those who are held up. Others at the back still mill about.
        const AgentPose last = std::ranges::min(frame().agents, {}, [](const AgentPose& each) {
            return std::pair(length(each.velocity.xy()) > 0.3F, each.position.x);
        });
        user->press("T");
        user->clickMap(last.position.xy());
        user->choose("heat", "Heat of waiting");
        QVERIFY(list("jamChain").rows().size() > 4);
        const HeatCell hottest =
            std::ranges::max(bench().debugger.heat().value().cells, {}, &HeatCell::value);
        QVERIFY(hottest.centre.x > -10 && hottest.centre.x < 0);
        user->illustrate("debug_chain");
        user->choose("heat", "No heat map");
        clickRow("jamChain", static_cast<int>(list("jamChain").rows().size()) - 1);
        QCOMPARE(bench().run.agent(), ogre);

        user->clickTab("Fork");
        clickButton("send");
        user->clickMap({7, 5});
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(!bench().document.isModified());
        QCOMPARE(outcome("Incidents"), (QStringList{"1", "0"}));
        QCOMPARE(outcome("Still under way"), (QStringList{QString::number(jam.agents.size()), "0"}));
        goToTick(24 * 30);
        QVERIFY(frame().find(ogre)->position.x > 5 && frame().ghosts.front().position.x < 1);
        user->illustrate("debug_fork");

        const std::vector<AgentPose> forked = frame().agents;
        clickButton("keepFork");
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(bench().document.isModified() && !frame().runs.other);
        QVERIFY(std::ranges::equal(frame().agents, forked, {}, &AgentPose::position, &AgentPose::position));
        QCOMPARE(totalsOf(bench().debugger.prefetcher.stats(), 20 * 30, 60 * 30).incidents, 0U);
        QCOMPARE(bench().debugger.prefetcher.stats().seconds.at(60)->underWay, 0U);
        user->press("Ctrl+Z");
        QVERIFY(frame().find(ogre)->position.x < 1);
    }

    void thePanelsNameTheStructureInTheWay() {
        openTheStockade();
        bench().document.select(AgentId{1});
        user->clickTab("Solvers");
        QVERIFY(finishesAllWork(bench()));
        const RowList::Row blocker = list("flowReadings").rows().front();
        QCOMPARE(blocker.cells, (QStringList{"Shut out by", "<b>fence</b> 0"}));
        QVERIFY2(label("summary").contains("\"<b>fence</b>\" 0 shuts it out"), qPrintable(label("summary")));
        clickItem(inspectorLine(Section::Direction, "In the way"));
        QVERIFY(frame().selectedAgent()->isStructure());
        QVERIFY2(label("summary").startsWith("8 × 1 m and 2 m high"), qPrintable(label("summary")));
    }

    void theSolverPanelsEndOnTheRealResult() {
        selectOneInTheCrowd();
        const MoveRecord move = *frame().move();
        const auto text = [](Vec2d vector, int places) {
            return QString("(%1,\u00a0%2)").arg(vector.x, 0, 'f', places).arg(vector.y, 0, 'f', places);
        };
        user->clickTab("Solvers");
        user->clickTab("ORCA");
        QVERIFY(label("orcaTerms").contains(text(move.avoidance.velocity, 2)));
        const auto& step = user->shown<QSlider>("orcaStep");
        QCOMPARE(step.value(), step.maximum());
        user->click(*step.parentWidget()->findChild<QToolButton*>("step_back"));
        QCOMPARE(list("orcaSteps").currentIndex().row(), step.maximum() - 1);
        user->click(*step.parentWidget()->findChild<QToolButton*>("play"));
        QTRY_COMPARE(step.value(), step.maximum());

        const RowList& steps = list("orcaSteps");
        pointAt(*steps.viewport(), steps.viewport()->rect().center());
        const HighlightTarget target =
            steps.rows().at(steps.indexAt(steps.viewport()->rect().center()).row()).target;
        QVERIFY(bench().debugger.highlight.isOn(target));
        const EncounterRecord& nearest = move.avoidance.encounters.front();
        const QVector3D waist = bench().view.toScene(withHeight(nearest.position, 0.9));
        QTest::mouseMove(&user->window.viewport().surface(), bench().view.camera().project(waist)->toPoint());
        QVERIFY(bench().debugger.highlight.isOn(nearest.agent));

        user->clickTab("PBD");
        QVERIFY(
            label("pbdTerms")
                .contains(text((frame().selectedAgent()->position - move.positionBefore).xy() * 1000, 1)));
        user->clickTab("Traffic");
        QVERIFY(list("trafficSteps")
                    .rows()
                    .back()
                    .cells[2]
                    .startsWith(QString::number(length(move.avoidance.preferred), 'f', 1) + " m/s"));
        user->choose("trafficTable", "Neighbours");
        QCOMPARE(list("encounters").rows().size(), move.avoidance.encounters.size());
        user->clickTab("Flow");
        QVERIFY(frame().field.value().flow->arrows.size() > 500);
        QVERIFY(label("flowSentence").contains("its flow field"));
        user->illustrate("debug_flow");
        user->shown<QSlider>("flowStep").setValue(23);
        QVERIFY(label("flowSentence").endsWith("and so does the agent."));
        user->shown<QSlider>("flowStep").setValue(24);
        user->choose("flowExtent", "Nearby");
        user->choose("flowLayer", "Direction");
        QVERIFY(length(frame().field.value().area.max - move.position.xy()) < 10);
    }

    void theInspectorLeadsToPlotsNeighboursAndFields() {
        selectOneInTheCrowd();
        QCOMPARE(frame().details.before.value().tick, 229);
        QVERIFY(frame().details.before->position == frame().move()->positionBefore);
        clickItem(inspectorLine(Section::Avoidance, "Jam"));
        QVERIFY(finishesAllWork(bench()));
        const QPolygonF jam = static_cast<TimePlot&>(user->shown("valuePlot")).curves().at(0).points;
        QCOMPARE(jam.size(), 20 * 30);
        QCOMPARE(jam[229], QPointF(230, frame().move()->avoidance.jam));
        QCOMPARE(ruler().tracks()[3].bands.back().label, "held up");
        QCOMPARE(ruler().tracks()[3].bands.back().range.last, 60 * 30);

        clickItem(inspectorLine(Section::Avoidance, "Solved velocity"));
        user->press("Ctrl+T");
        user->press("Shift+F");
        user->illustrate("debug_plot");
        goToTick(100);
        QVERIFY(bench().view.camera().target().distanceToPoint(
                    bench().view.toScene(frame().selectedAgent()->position)) < 1e-3);

        const AgentId neighbour = frame().move()->avoidance.encounters.front().agent;
        clickItem(inspectorLine(Section::Avoidance, "Agent"));
        QCOMPARE(frame().explanation.value().agent, neighbour);
        clickItem(inspectorLine(Section::Speed, "move.speed"));
        QVERIFY(user->shown("move.speed").hasFocus());
    }

    void playsInReverseLoopsAndKeepsBookmarks() {
        goToTick(12);
        user->press("Ctrl+B");
        user->press("Shift+Space");
        QTRY_VERIFY_WITH_TIMEOUT(!bench().playback.isPlaying(), patienceMilliseconds);
        QCOMPARE(bench().run.playhead(), 0);
        user->press("Ctrl+Right");
        QCOMPARE(frame().tick, 12);

        const auto at = [&](Tick tick) {
            return ruler().mapTo(&user->window, QPoint(qRound(ruler().positionOf(tick)), 25));
        };
        QTest::mousePress(user->window.windowHandle(), Qt::LeftButton, Qt::ShiftModifier, at(300));
        QTest::mouseMove(user->window.windowHandle(), at(315));
        QTest::mouseRelease(user->window.windowHandle(), Qt::LeftButton, Qt::ShiftModifier, at(315));
        const TickRange loop = bench().playback.loop().value();
        QVERIFY(std::abs(loop.first - 300) < 3 && std::abs(loop.last - 315) < 3);
        std::vector<Tick> visited;
        const QObject scope;
        connect(&bench().run, &RunController::playheadChanged, &scope,
                [&] { visited.push_back(bench().run.playhead()); });
        QTest::keyClick(user->window.windowHandle(), Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::count(visited, loop.first) > 1, patienceMilliseconds);
        QVERIFY(std::ranges::all_of(visited, [&](Tick tick) { return loop.contains(tick); }));
    }

    void findsAgentsAndSearchesForBreakpoints() {
        user->press("Ctrl+Shift+F");
        user->type("filter", "radius > 1");
        QCOMPARE(list("matches").rows().size(), 1U);
        QCOMPARE(bench().run.agent(), ogre);
        user->type("filter", "archetype = pikeman and speed < 1");
        QCOMPARE(bench().debugger.found().size(), 96U);
        user->illustrate("debug_find");

        user->clickTab("Breakpoints");
        QVERIFY(bench().debugger.found().empty());
        user->type("condition", "behaviour = hold");
        QVERIFY(label("breakpointResult").contains("did you mean"));
        user->type("condition", "behavior = hold");
        user->press("F9");
        QTRY_VERIFY_WITH_TIMEOUT(frame().tick > 0 && bench().isSettled(), patienceMilliseconds);
        const Tick hit = frame().tick;
        QCOMPARE(frame().selectedAgent()->behavior, Behavior::Hold);
        QVERIFY(frame().details.before.value().record->decision.behavior != Behavior::Hold);
        user->illustrate("debug_breakpoints");
        goToTick(1000);
        user->press("Shift+F9");
        QTRY_COMPARE_WITH_TIMEOUT(frame().tick, hit, patienceMilliseconds);
    }

    void aNoteIsOnTheTimelineAndExplainsItsVictims() {
        QCOMPARE(ruler().tracks().size(), 4U);
        QVERIFY(opens(bench(), recordWarband(scratch)));
        QVERIFY(finishesAllWork(bench()));
        QCOMPARE(ruler().tracks().back().bands.size(), 3U);
        const int y = ruler().height() - 8;
        QCOMPARE(ruler().tipAt({qRound(ruler().positionOf(30)), y}), "Tick 30: <i>fireball</i> (blast)");
        QVERIFY(ruler().tipAt({20, y}).contains("yellow diamond"));

        bench().debugger.goTo(60, AgentId{3});
        user->settle();
        QVERIFY2(label("summary").contains("\"frost\" (stun) has just touched it"),
                 qPrintable(label("summary")));
        QCOMPARE(label("gameState"), "stunned · tag 7 · mana\u00a05");
        bench().debugger.goTo(60, AgentId{2});
        user->settle();
        QVERIFY2(label("summary").contains("\"<i>fireball</i>\" (blast) touched it 1.0 s ago"),
                 qPrintable(label("summary")));
        QCOMPARE(user->shown<QLabel>("summary").textFormat(), Qt::PlainText);
        bench().debugger.goTo(213, AgentId{1});
        user->settle();
        QVERIFY2(label("inspectorHint").contains("\"doom\" (damage) touched it 0.1 s ago"),
                 qPrintable(label("inspectorHint")));
    }

    void aVariableIsPlottedFilteredAndSearchedFor() {
        QVERIFY(opens(bench(), recordWarband(scratch)));
        bench().debugger.goTo(100, AgentId{2});
        QVERIFY(finishesAllWork(bench()));
        clickItem(inspectorLine(Section::Distance, "Variable mana"));
        QVERIFY(finishesAllWork(bench()));
        const QPolygonF mana = static_cast<TimePlot&>(user->shown("valuePlot")).curves().at(0).points;
        QCOMPARE(mana[43], QPointF(44, 5));
        QCOMPARE(mana[44], QPointF(45, 12));

        user->press("Ctrl+Shift+F");
        QVERIFY(user->shown("filter").toolTip().contains("mana"));
        user->type("filter", "mana < 6 and team = rebels");
        QCOMPARE(list("matches").rows().size(), 1U);
        QCOMPARE(list("matches").rows().at(0).cells.first(3), (QStringList{"1", "knight", "Rebels"}));
        user->clickTab("Breakpoints");
        user->type("condition", "mana > 10");
        user->press("Shift+F9");
        QTRY_COMPARE_WITH_TIMEOUT(frame().tick, 45, patienceMilliseconds);
    }

    void warnsOfAnOverflow() {
        QCOMPARE((Fixed(200) * 200).floor(), 40'000 - 65'536);
        goToTick(1);
        QVERIFY(finishesAllWork(bench()));
        QVERIFY(user->window.notice().isVisible());
        QVERIFY(user->noticeText().contains("too large"));
    }

    void showsWhatATickCostsAndHowAgentsAreStored() {
        goToTick(100);
        user->press("F10");
        QCOMPARE(list("sectionCosts").rows().size(), 1 + sectionCount);
        QVERIFY(list("processorCosts").findItems("snapshot", Qt::MatchExactly).size() == 1);
        user->illustrate("debug_profiler");
        user->press("Shift+F10");
        int entities = 0;
        for (const RowList::Row& row : list("ecsTables").rows()) {
            entities += row.cells[1].toInt();
        }
        QCOMPARE(entities, 97);
        QCOMPARE(list("ecsOrder").rows().back().cells[0], "merge");
        const auto valueOf = [&](const QString& field) {
            const QList<QTreeWidgetItem*> found = list("ecsParts").findItems(field, Qt::MatchEndsWith);
            return found.empty() ? QString("missing") : found.front()->text(1);
        };
        QCOMPARE(valueOf(" heading.x"), "");
        bench().document.select(AgentId{44});
        user->settle();
        QVERIFY(std::abs(valueOf(" heading.x").toFloat() - frame().selectedAgent()->heading.x) < 1e-5F);
        user->illustrate("debug_ecs");
        clickRow("ecsTables", 0);
        QCOMPARE(valueOf(" heading.x"), "");
    }
};

const tests::Suite debuggerSuite(tests::run<DebuggerTest, QApplication>);

} // namespace muster::editor

#include "debugger_test.moc"
