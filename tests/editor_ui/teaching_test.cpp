// The solver panels and the inspector's account of a fight, in the real window. With MUSTER_PICTURES set to a
// folder, it also takes their pictures for docs/debugging.md.
#include "editor_ui/debugger/chart_view.h"
#include "editor_ui/debugger/ghost_marks.h"
#include "editor_ui/debugger/row_list.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/viewport/crowd_overlays.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QLabel>
#include <QSettings>
#include <QTabBar>

namespace muster::editor {

class TeachingTest : public QObject {
    Q_OBJECT

    /// The knight's blows of 20 take 16 each from the squire, and the seventh lands at tick 191. A scout
    /// walks round a wall by a path, a runner goes straight, and both are far from the one viewer.
    static constexpr std::string_view duel = R"({
      "format": "muster.scenario", "version": 1,
      "map": {"bounds": [-20, -20, 20, 60], "obstacles": [{"polygon": [[-1, 45], [1, 45], [1, 55], [-1, 55]]}]},
      "logicLod": {"levels": [{"distance": 20}], "viewers": [{"position": [0, 0]}]},
      "archetypes": {"knight": {"attack": {"damage": 20, "range": 1, "cooldown": 1}},
                     "squire": {"health": {"maximum": 100, "armor": 4}},
                     "scout": {"navigation": {"mode": "aStar"}, "lod": {"lastLogicLevel": 0}},
                     "runner": {"navigation": {"mode": "direct"}, "lod": {"lastLogicLevel": 0}}},
      "agents": [{"archetype": "knight", "position": [0, 0]},
                 {"archetype": "squire", "team": 1, "position": [1.2, 0]},
                 {"archetype": "scout", "position": [-15, 50], "goal": [15, 50]},
                 {"archetype": "runner", "position": [-15, 40], "goal": [15, 40]},
                 {"archetype": "squire", "position": [15, 58]}]
    })";

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    Workbench& bench() const { return user_->bench; }
    const Frame& frame() const { return *bench().run.frame(); }
    QString label(const QString& name) const { return user_->shown<QLabel>(name).text(); }
    ChartView& chart(const QString& panel) const {
        return static_cast<ChartView&>(user_->shown(panel + "Chart"));
    }
    QStringList labelsOf(const QString& panel) const {
        chart(panel).grab();
        return chart(panel).labels();
    }

    void look(Tick tick, AgentId agent) const {
        bench().debugger.goTo(tick, agent);
        QVERIFY(finishesAllWork(bench()));
    }
    void openTheJam() const {
        QVERIFY(opens(bench(), samplesFolder() / "blocked_gate.json"));
        look(230, AgentId{44});
    }
    void showSolver(const QString& panel) const {
        static const QStringList order{"flow", "traffic", "orca", "pbd"};
        const QTabBar& tabs = user_->shown<QTabBar>("solverTabs");
        user_->click(tabs, tabs.tabRect(static_cast<int>(order.indexOf(panel))).center());
    }
    QTreeWidgetItem* topic(const QString& name) const {
        return user_->shown<QTreeWidget>("fight").findItems(name, Qt::MatchExactly).value(0);
    }
    static QString plain(QString text) { return text.replace(QChar::Nbsp, ' '); }
private Q_SLOTS:
    void init() {
        QSettings().clear();
        user_ = std::make_unique<WindowDriver>();
    }

    void cleanup() { user_.reset(); }

    void eachPictureHasRoom_data() {
        QTest::addColumn<QSize>("window");
        QTest::addColumn<int>("least");
        QTest::newRow("laptop") << QSize(1366, 768) << 300;
        QTest::newRow("1080p") << QSize(1920, 1080) << 450;
    }

    void eachPictureHasRoom() {
        QFETCH(const QSize, window);
        QFETCH(const int, least);
        openTheJam();
        user_->window.showNormal();
        user_->window.resize(window);
        QTRY_COMPARE(user_->window.windowHandle()->size(), window);
        user_->window.findChild<QAction*>("reset_layout")->trigger();
        user_->settle();
        const int narrow = user_->window.viewport().width();
        user_->press("F3");
        for (const char* panel : {"flow", "traffic", "orca", "pbd"}) {
            showSolver(panel);
            const QRect inView = chart(panel).visibleRegion().boundingRect();
            QCOMPARE_GE(inView.height(), least);
            QCOMPARE_GE(inView.width(), least);
            QVERIFY(!static_cast<LegendView&>(user_->shown(QString(panel) + "Legend")).legend().keys.empty());
        }
        QCOMPARE(user_->window.size(), window);
        QVERIFY(user_->shown("sections").isVisible());
        QCOMPARE_GE(user_->window.viewport().width(), 600);
        user_->press("F3");
        QTRY_COMPARE(user_->window.viewport().width(), narrow);
    }

    void aPictureIsMaximisedAndPutBack() {
        openTheJam();
        user_->press("F3");
        showSolver("orca");
        const QSize docked = chart("orca").size();
        const QSize viewport = user_->window.viewport().size();
        user_->click(user_->shown("maximizeSolver"));
        QTRY_VERIFY(chart("orca").height() > 600 && chart("orca").width() > 800);
        user_->press("Right");
        QCOMPARE(frame().tick, 231);
        user_->press("Shift+F3");
        QTRY_COMPARE(chart("orca").size(), docked);
        QCOMPARE(user_->window.viewport().size(), viewport);
    }

    void neighboursAreLabelledAndZoomLeavesTheFarOnesOut() {
        openTheJam();
        user_->press("F3");
        const MoveRecord move = *frame().move();
        showSolver("orca");
        for (const LineRecord& line : move.avoidance.lines) {
            if (line.agent && std::abs(line.offset) < move.avoidance.maxSpeed) {
                QVERIFY(labelsOf("orca").contains(QString::number(indexOf(*line.agent))));
            }
        }
        QVERIFY2(label("orcaSentence").startsWith("To keep clear of agent"),
                 qPrintable(label("orcaSentence")));
        user_->illustrate("debug_orca");
        showSolver("pbd");
        QVERIFY(labelsOf("pbd").contains(QString::number(indexOf(move.avoidance.encounters.front().agent))));
        user_->illustrate("debug_pbd");
        showSolver("traffic");
        const QStringList all = labelsOf("traffic");
        for (const EncounterRecord& other : move.avoidance.encounters) {
            QVERIFY(all.contains(QString::number(indexOf(other.agent))));
        }
        user_->illustrate("debug_traffic");
        for (int click = 0; click < 3; ++click) {
            user_->click(user_->shown("zoom_in"));
        }
        QCOMPARE_LT(labelsOf("traffic").size(), all.size());
        user_->click(*chart("traffic").findChild<QWidget*>("frame_all"));
        QCOMPARE(labelsOf("traffic"), all);
    }

    void theForceFieldShowsEachPushWithItsAgent() {
        QVERIFY(opens(bench(), scratch_.write("forces.json", R"({
          "format": "muster.scenario", "version": 1, "map": {"bounds": [-20, -20, 20, 20]},
          "archetypes": {"walker": {"avoidance": {"solver": "forceField"}}},
          "agents": [{"archetype": "walker", "position": [0, 0], "goal": [15, 0]},
                     {"archetype": "walker", "position": [0, 0.85], "goal": [15, 0.85]}]})")));
        look(2, AgentId{0});
        user_->press("F3");
        showSolver("orca");
        const RowList& steps = user_->shown<RowList>("orcaSteps");
        QCOMPARE(steps.rows().at(1).cells[0], "agent 1");
        user_->clickRow(steps, steps.model()->index(1, 0));
        QVERIFY(label("orcaSentence").startsWith("Agent 1 pushes it away"));
        QVERIFY(labelsOf("orca").contains("1"));
    }

    void trafficKeepsMostColumnsOnDemand() {
        openTheJam();
        user_->press("F3");
        showSolver("traffic");
        const std::vector<RowList::Row>& rules = user_->shown<RowList>("trafficSteps").rows();
        QCOMPARE(rules.at(1).cells[1], rules.at(0).cells[2]);
        user_->choose("trafficTable", "Neighbours");
        const RowList& neighbours = user_->shown<RowList>("encounters");
        QVERIFY(!neighbours.isColumnHidden(3) && neighbours.isColumnHidden(4));
        user_->choose("trafficTable", "Neighbours, all columns");
        QVERIFY(!neighbours.isColumnHidden(neighbours.columnCount() - 1));
    }

    void aPanelLightsItsOverlayAndLeavesTheUsersOwn() {
        openTheJam();
        user_->press("4");
        user_->press("F3");
        showSolver("orca");
        QVERIFY(bench().view.shows(OverlayId::Orca) && !bench().view.shows(OverlayId::Flow));
        showSolver("pbd");
        QVERIFY(!bench().view.shows(OverlayId::Orca));
        user_->press("F3");
        QVERIFY(bench().view.shows(OverlayId::Pbd));
    }

    void flowShowsWhateverTheAgentFollows() {
        QVERIFY(opens(bench(), scratch_.write("duel.json", duel)));
        user_->press("F3");
        for (const auto& [agent, words] : {std::pair{2, "It follows a path of its own"},
                                           {3, "It follows a straight line: its navigation.mode is direct"},
                                           {0, "It follows no route now: it is attacking"}}) {
            look(40, static_cast<AgentId>(agent));
            QVERIFY2(label("flowSentence").startsWith(words), qPrintable(label("flowSentence")));
            QVERIFY(labelsOf("flow").contains(QString("agent %1").arg(agent)));
        }
        look(0, AgentId{3});
        QVERIFY(labelsOf("flow").contains("goal"));
    }

    void theInspectorTellsOfBlowsAndOfADeath() {
        QVERIFY(opens(bench(), scratch_.write("duel.json", duel)));
        look(60, AgentId{0});
        QVERIFY(topic("Target")->text(1).startsWith("Agent 1, chosen at tick 1"));
        QCOMPARE(plain(topic("Dealt")->text(1)), "32 HP in 2 hits.");
        auto& fight = user_->shown<QTreeWidget>("fight");
        user_->click(*fight.viewport(), fight.visualItemRect(topic("Dealt")).center());
        QTreeWidgetItem* blow = topic("Dealt")->child(0);
        QCOMPARE(plain(blow->text(1)), "20 \u2212 4 armor = 16 HP, which leaves 68 HP");
        user_->click(*fight.viewport(), fight.visualItemRect(blow).center());
        QCOMPARE(bench().run.agent(), AgentId{1});

        look(400, AgentId{1});
        QVERIFY2(topic("Health")->text(1).startsWith("Killed at tick 191 by agent 0"),
                 qPrintable(topic("Health")->text(1)));
    }

    void aMeleeListsThoseWhoWerePassedOver() {
        QVERIFY(opens(bench(), samplesFolder() / "templates" / "two_armies.json") && reaches(bench(), 600));
        const auto fighter = std::ranges::find_if(frame().agents, [](const AgentPose& each) {
            return each.behavior == Behavior::Attack && each.health < 1 && each.target;
        });
        QVERIFY(fighter != frame().agents.end());
        const AgentId target = fighter->target.value();
        look(600, fighter->id);
        QVERIFY(topic("Target")->text(1).startsWith(QString("Agent %1, chosen").arg(indexOf(target))));
        QCOMPARE_GE(topic("Target")->childCount(), 5);
        topic("Target")->setExpanded(true);
        topic("Health")->setExpanded(true);
        user_->illustrate("debug_fight");
    }

    void theLogicOverlayCountsEachLevel() {
        QVERIFY(opens(bench(), scratch_.write("duel.json", duel)) && reaches(bench(), 60));
        Sketch sketch;
        const Legend legend = drawLogicLod(bench().view, sketch);
        QCOMPARE(legend.keys.at(0).meaning, "0: to 20 m, every tick (4)");
        QCOMPARE(legend.keys.at(1).meaning, "1: beyond, 2.5 Hz (1)");
    }

    void aGhostIsDrawnOnlyWhereItHidesNobody() {
        QVERIFY(opens(bench(), scratch_.write("duel.json", duel)));
        const auto strokesWithGhostAt = [&](Vec3d place) {
            const auto haunted = std::make_shared<Frame>(frame());
            haunted->ghosts = {haunted->agents.at(3)};
            haunted->ghosts[0].position = place;
            bench().view.setFrame(haunted);
            Sketch sketch;
            drawGhosts(bench().view, sketch);
            return sketch.strokes().size();
        };
        QCOMPARE(strokesWithGhostAt({0.3, 0, 0}), 0U);
        QCOMPARE_GT(strokesWithGhostAt({10, 15, 0}), 0U);
    }
};

const tests::Suite teachingSuite(tests::run<TeachingTest, QApplication>);

} // namespace muster::editor

#include "teaching_test.moc"
