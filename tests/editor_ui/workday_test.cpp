// What a designer does all day, in the real window: organising, scripting and balancing.
#include "core/authoring/editor_infos.h"
#include "core/authoring/field_edits.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/panels/export_dialog.h"
#include "editor_ui/panels/heat_map.h"
#include "editor_ui/panels/matchup_dialog.h"
#include "editor_ui/panels/outliner_model.h"
#include "editor_ui/panels/sweep_dialog.h"
#include "editor_ui/window/launch.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QClipboard>
#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTableView>
#include <QToolButton>
#include <QTreeWidget>

namespace muster::editor {

class WorkdayTest : public QObject {
    Q_OBJECT

    /// A wall with a gate runs from south to north. Raiders come from the west, and riders wait for them.
    static constexpr std::string_view fort = R"({
      "format": "muster.scenario", "version": 1,
      "map": {"bounds": [-40, -30, 40, 30],
              "obstacles": [{"polygon": [[-1, -30], [1, -30], [1, -4], [-1, -4]], "height": 5},
                            {"polygon": [[-1, 4], [1, 4], [1, 30], [-1, 30]], "height": 5}],
              "gates": {"gate": {"polygon": [[-1, -4], [1, -4], [1, 4], [-1, 4]], "height": 4, "health": 500}}},
      "archetypes": {
        "pike": {"cost": 10, "attack": {"damage": 20, "cooldown": 2, "bonus": {"cavalry": 3}}},
        "rider": {"cost": 20, "tags": ["cavalry"], "health": {"maximum": 150, "armor": 10}, "attack": {"damage": 1}}},
      "agents": [{"archetype": "pike", "position": [-20, 2], "squad": "the long pikes of the north"},
                 {"archetype": "pike", "position": [-20, -2], "squad": "the long pikes of the north"},
                 {"archetype": "rider", "team": 1, "position": [20, 0], "squad": "riders"}],
      "spawners": [{"count": 9, "archetypes": [{"archetype": "pike"}], "generators": [{"position": [-25, 18]}], "start": 50,
                    "orders": [{"kind": "attackMove", "goal": [-10, 18]}]}],
      "orders": [{"kind": "attackMove", "squad": "the long pikes of the north", "goal": [30, 0], "when": {"time": 40}},
                 {"kind": "move", "squad": "riders", "goal": [20, -20],
                  "when": {"time": 1, "entered": {"area": [-15, -25, -5, -15], "team": 0, "count": 2}}}]
    })";
    static constexpr ObjectId southWall{ObjectKind::Obstacle, 0};

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    Document& document() const { return user_->bench.document; }
    const Scenario& scenario() const { return user_->scenario(); }
    QTreeView& outliner() const { return user_->shown<QTreeView>("outlinerTree"); }

    QModelIndex rowTitled(const QString& title) const {
        const QAbstractItemModel& model = *outliner().model();
        return model
            .match(model.index(0, 0), Qt::DisplayRole, title, 1, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0);
    }

    void typeName(const QString& name) const {
        user_->press("F2");
        QTRY_VERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr);
        user_->press("Ctrl+A");
        QTest::keyClicks(QApplication::focusWidget(), name);
        user_->press("Return");
        QTRY_VERIFY(rowTitled(name).isValid());
    }

    Sketch marks() const {
        Sketch sketch;
        user_->bench.toolbox.marks().draw(sketch, true);
        return sketch;
    }

    QStringList labels() const {
        const Sketch sketch = marks();
        QStringList texts;
        std::ranges::transform(sketch.labels(), std::back_inserter(texts), &Sketch::Label::text);
        return texts;
    }

    template <typename Widget>
    Widget& child(const QString& name) const {
        return *user_->window.findChild<Widget*>(name);
    }

    void pickFromList(const QString& name, const QString& choice) const {
        auto& box = child<QComboBox>(name);
        QTest::keyClick(&box, Qt::Key_Home);
        for (int row = 0; row < box.findText(choice); ++row) {
            QTest::keyClick(&box, Qt::Key_Down);
        }
        QCOMPARE(box.currentText(), choice);
    }

    void runToEnd(const QString& button) const {
        QTest::mouseClick(&child<QPushButton>(button), Qt::LeftButton);
        QCOMPARE(child<QPushButton>(button).text(), "Stop");
        QTRY_COMPARE_WITH_TIMEOUT(child<QPushButton>(button).text(), "Run", patienceMilliseconds);
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        QVERIFY(opens(user_->bench, scratch_.write("fort.json", fort)));
        user_->press("Ctrl+1");
        user_->press("T");
    }

    void cleanup() { user_.reset(); }

    void namesGroupsHidingAndLockingAreSavedAndUndone() {
        user_->clickRow(outliner(), rowTitled("Obstacle 0"));
        typeName("south wall");
        user_->clickMap({0, 20}, Qt::LeftButton, Qt::ShiftModifier);
        user_->clickMap({20, 0}, Qt::LeftButton, Qt::ShiftModifier);
        const Selection members = document().selection();
        user_->press("Ctrl+Shift+G");
        typeName("<b>keep</b>");
        QCOMPARE(rowTitled("<b>keep</b>").data(OutlinerModel::countRole), "3");
        user_->clickRow(outliner(), rowTitled("<b>keep</b>").siblingAtColumn(OutlinerModel::Hidden));
        user_->clickRow(outliner(), rowTitled("gate").siblingAtColumn(OutlinerModel::Locked));
        QCOMPARE(document().history().count(), 5);
        user_->press("Ctrl+Z");
        QVERIFY(document().locked().empty());
        user_->press("Ctrl+Shift+Z");
        user_->press("Ctrl+S");

        QVERIFY(opens(user_->bench, scratch_.path("fort.json")));
        QVERIFY(document().hidden() == members &&
                document().locked() == ObjectSet(ObjectId{ObjectKind::Gate, 0}));
        QCOMPARE(user_->bench.view.frame()->agents.size(), 2U);
        QVERIFY(user_->bench.view.frame()->battle->world != document().battle().world);
        QVERIFY(rowTitled("south wall").parent() == rowTitled("<b>keep</b>"));
        user_->clickRow(outliner(), rowTitled("<b>keep</b>"));
        user_->press("Ctrl+Alt+G");
        QVERIFY(groupsOf(scenario()).empty() && rowTitled("south wall").parent() == rowTitled("Obstacles"));
    }

    void aCosmeticEditKeepsTheRunItsForkAndTheMap() {
        Workbench& bench = user_->bench;
        QVERIFY(reaches(bench, 10));
        bench.debugger.forks.retune({ArchetypeId{0}, "move.speed", 1.0});
        user_->settle();
        const std::shared_ptr<const Frame> frame = bench.run.frame();
        const QSignalSpy restarts(&document(), &Document::battleChanged);
        const QSignalSpy bakes(&document(), &Document::bakeChanged);
        document().edit("Name", [](Draft& draft) { renameObject(draft, southWall, "wall"); });
        document().edit("Dress", [](Draft& draft) {
            setField(draft, ArchetypeId{0}, chainTo(schemaOf<Archetype>(), "appearance.figure"),
                     std::int64_t{indexOf(Figure::Ram)});
        });
        user_->settle();
        QVERIFY(restarts.empty() && bakes.empty() && bench.run.frame() == frame && frame->runs.forked);
        const auto figure = [&] {
            return bench.view.frame()->archetypeOf(frame->agents[0]).appearance.figure;
        };
        QVERIFY(figure() == Figure::Ram);
        QVERIFY(reaches(bench, 20) && bench.run.frame()->runs.forked && figure() == Figure::Ram);
        user_->press("Ctrl+Z");
        QVERIFY(!figure());
    }

    void theOutlinerSaysWhatAnOrderDoesAndWhen() {
        const QModelIndex timed = rowTitled("the long pikes of the north: attack-move");
        const QModelIndex triggered = rowTitled("riders: move");
        QCOMPARE(timed.data(OutlinerModel::detailRole), "at 40 s");
        QCOMPARE(triggered.data(OutlinerModel::detailRole),
                 "when 2 of Team 0 enter the area, not before 1 s");
        // Each has one text that is too wide for a line.
        for (const QModelIndex& row : {timed, triggered}) {
            QCOMPARE_GE(outliner().visualRect(row).height(), 3 * outliner().fontMetrics().height());
        }
    }

    void aClickOnOneOfManyObstaclesOpensNoLongList() {
        document().edit("Litter", [](Draft& draft) {
            draft.scenario.map.obstacles.resize(183, {{{30, 20}, {31, 20}, {31, 21}}});
        });
        user_->settle();
        user_->clickMap({0, -20});
        QVERIFY(document().selection() == Selection(southWall));
        const QModelIndex obstacles = rowTitled("Obstacles");
        QVERIFY(!outliner().isExpanded(obstacles) && outliner().currentIndex() == obstacles);
        QCOMPARE(outliner().model()->rowCount(obstacles), 8);
    }

    void arrowsAndAreasAreLabelledAndFadeInPlay() {
        const QStringList expected{"2 of Team 0 here → riders: move", "each wave: attack-move",
                                   "attack-move at 40 s", "move, on trigger"};
        QCOMPARE(labels(), expected);
        const QPoint above = user_->pixelOf({-10, -15}) - QPoint(0, 10);
        const QRect place(above - QPoint(40, 4), QSize(80, 8));
        const QImage labelled = user_->window.viewport().capture().copy(place);

        user_->press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(labels().empty(), patienceMilliseconds);
        QVERIFY(user_->window.viewport().capture().copy(place) != labelled);
        user_->press("Space");
        QTRY_COMPARE_WITH_TIMEOUT(labels(), expected, patienceMilliseconds);
    }

    void aSpawnersWidthTriggerAndGoalAndTheBoundsAreDragged() {
        user_->clickMap({-26, 17});
        user_->dragMap({-25, 19.8}, {-25, 23});
        QCOMPARE(scenario().spawners[0].generators[0].columns.value(), 8);
        user_->dragMap({-10, 18}, {-10, 10});
        QVERIFY(scenario().spawners[0].orders[0].goal.value().xy == (Vec2d{-10, 10}));
        user_->press("Shift+T");
        user_->dragMap({10, 10}, {20, 20});
        user_->press("V");
        user_->dragMap({20, 20}, {25, 22});
        QVERIFY(scenario().spawners[0].when.value().entered.value().area == (Bounds{{10, 10}, {25, 22}}));
        QVERIFY(labels().contains("Team 0 here → spawn a wave"));

        user_->clickMap({40, 10});
        user_->dragMap({40, -30}, {35, -27});
        QVERIFY(scenario().map.bounds == (Bounds{{-40, -27}, {35, 30}}));
    }

    void escapeInAListClosesOnlyTheList() {
        user_->clickMap({0, 20});
        user_->press("U");
        auto& box = user_->shown<QComboBox>("option Archetype");
        user_->click(box);
        QVERIFY(box.view()->isVisible());
        user_->press("Esc");
        QVERIFY(!box.view()->isVisible());
        QVERIFY(user_->bench.toolbox.current().id == ToolId::Agents && !document().selection().empty());
    }

    void theFieldFilterDoesNotOutliveItsKind() {
        user_->clickMap({0, 20});
        user_->type("findField", "nonesuch");
        QVERIFY(user_->shown("noFieldFound").isVisible());
        user_->clickMap({30, 20});
        QVERIFY(document().selection().empty());
        user_->clickMap({20, 0});
        QCOMPARE(user_->shown<QLineEdit>("findField").text(), "");
        QVERIFY(user_->shown("yaw").isVisible());
    }

    void aRightClickAttacksAGateFromAnyView() {
        document().edit("Lock", [](Draft& draft) {
            setEditorFlag(draft.scenario, ObjectId{ObjectKind::Gate, 0}, &EditorInfo::locked, true);
        });
        document().select(AgentId{0});
        View& view = user_->bench.view;
        // An order's arrow runs through the gate.
        for (const double turn : {0, 0, 200, 200, 200, 200}) {
            Camera camera = view.camera();
            camera.orbit({turn, -turn / 10});
            view.setCamera(camera);
            const QPointF pixel = camera.project(view.toScene({0, 0, 3.5})).value();
            QTest::mouseClick(&user_->window.viewport().surface(), Qt::RightButton, {}, pixel.toPoint());
            QVERIFY(scenario().orders.size() == 3 && scenario().orders.back().gate == "gate");
            user_->press("Ctrl+Z");
            if (view.camera().topDown()) {
                user_->press("T");
            }
        }
    }

    void overlaysAreChosenFromLabelledGroups() {
        auto& button = user_->shown<QToolButton>("overlays Map");
        user_->answer<QMenu>([&] { user_->click(button); },
                             [](QMenu& menu) {
                                 const QList<QAction*> entries = menu.actions();
                                 QAction* slope = *std::ranges::find(entries, "Slope", &QAction::text);
                                 QTest::mouseClick(&menu, Qt::LeftButton, {},
                                                   menu.actionGeometry(slope).center());
                             });
        QVERIFY(user_->bench.view.shows(OverlayId::Slope) && button.isChecked());
        QCOMPARE(button.text(), "Map: Slope");
        qsizetype listed = 0;
        for (const char* group : {"Agent", "Crowd", "Map"}) {
            listed += user_->shown<QToolButton>(QString("overlays ") + group).menu()->actions().size();
        }
        QCOMPARE(listed, std::ssize(overlays()));
    }

    void theLastFileOpensAgain() {
        Launch launch;
        QVERIFY(startingFileOf(launch).file == scratch_.path("fort.json") && startingFileOf(launch).writable);
        launch.screenshot = "picture.png";
        QVERIFY(startingFileOf(launch).file.filename() == "siege.json");
    }

    void anExportIsNeverOfferedTheInstallFolder() {
        const QString former = QDir::currentPath();
        const auto restore = qScopeGuard([&] { QDir::setCurrent(former); });
        QDir::setCurrent(QCoreApplication::applicationDirPath());
        QVERIFY(opens(user_->bench, samplesFolder() / "templates/empty_field.json"));
        user_->answer<ExportDialog>(
            [&] { user_->press("Ctrl+Shift+E"); },
            [](ExportDialog& dialog) {
                const QString folder = QFileInfo(dialog.jobs().at(0).out).absolutePath();
                dialog.reject();
                QVERIFY2(folder.startsWith(QDir::homePath()) && !folder.contains("scenarios") &&
                             folder != QDir::currentPath(),
                         qPrintable(folder));
            });
    }

    void theTableOpensOnHealthDamageAndCost() {
        user_->press("F5");
        auto& grid = user_->shown<QTableView>("balanceGrid");
        const auto row = [&](int index) {
            QStringList cells;
            for (int column = 0; column < 6; ++column) {
                cells.append(grid.model()->index(index, column).data().toString());
            }
            return cells.join(' ');
        };
        QVERIFY(grid.columnViewportPosition(6) < grid.viewport()->width());
        // Five blows, 2 s apart, of which the first lands after 0.34 s.
        QCOMPARE(row(0), "pike 100 20 10 10.0 8.3");
        user_->choose("balanceTarget", "rider");
        // 20 x 3 - 10 a blow, so three of them.
        QCOMPARE(row(0), "pike 100 20 10 25.0 4.3");

        const QModelIndex tags = grid.model()->index(0, 9);
        grid.scrollTo(tags, QTableView::PositionAtCenter);
        user_->settle();
        user_->clickRow(grid, tags);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_F);
        QTest::keyClicks(QApplication::focusWidget(), "oot, spears");
        user_->press("Return");
        QTRY_VERIFY((scenario().archetypes[0].tags == Names{"foot", "spears"}));
        const Scenario before = scenario();
        user_->press("Ctrl+A");
        user_->press("Ctrl+C");
        QVERIFY(QGuiApplication::clipboard()->text().contains("#time to kill"));
        user_->press("Ctrl+V");
        QVERIFY(scenario() == before && !user_->shown<QLabel>("balanceOutcome").text().startsWith("Nothing"));
    }

    void aMatchupIsPlayedAndItsCellOpensItsBattle() {
        user_->press("Ctrl+Shift+M");
        auto* dialog = user_->window.findChild<MatchupDialog*>();
        WindowDriver::activate(*dialog);
        child<QSpinBox>("matchupSeeds").setValue(1'000);
        child<QSpinBox>("matchupSize").setValue(3);
        for (const char* next : {"Stop", "Run"}) {
            QTest::mouseClick(&child<QPushButton>("matchupRun"), Qt::LeftButton);
            QCOMPARE(child<QPushButton>("matchupRun").text(), next);
        }
        child<QSpinBox>("matchupSeeds").setValue(1);
        runToEnd("matchupRun");
        auto& matrix = child<HeatMap>("matchupMatrix");
        QCOMPARE(matrix.cellAt({1, 0}).note, "wins 100%");
        QCOMPARE(matrix.cellAt({0, 1}).note, "wins 0%");
        const QImage picture = matrix.grab().toImage();
        const auto colourAt = [&](QPoint cell) {
            return picture.pixelColor(matrix.areaOf(cell).topLeft().toPoint() + QPoint(9, 9));
        };
        QVERIFY(colourAt({1, 0}).blue() > colourAt({1, 0}).red() &&
                colourAt({0, 1}).blue() < colourAt({0, 1}).red());

        QTest::mouseDClick(&matrix, Qt::LeftButton, {}, matrix.areaOf({0, 1}).center().toPoint());
        QTRY_VERIFY_WITH_TIMEOUT(dialog->isHidden(), patienceMilliseconds);
        QVERIFY(document().origin().file.filename() == "rider vs pike.json" && !document().origin().writable);
        QCOMPARE(std::ranges::count(scenario().agents, TeamId{0}, &Placement::team), 2);
        QCOMPARE(std::ranges::count(scenario().agents, TeamId{1}, &Placement::team), 4);
        QVERIFY(reaches(user_->bench, 900) && user_->bench.run.frame()->outcome.value().winner == TeamId{1});
    }

    void aSweepOfTwoPickedFieldsIsAHeatMap() {
        document().edit("Duel", [](Draft& draft) {
            draft.scenario.agents[2].position = {{-18, 0}};
            draft.scenario.spawners.clear();
        });
        user_->press("Ctrl+S");
        user_->press("Ctrl+Shift+W");
        WindowDriver::activate(*user_->window.findChild<SweepDialog*>());
        pickFromList("sweepFirstObject", "pike (archetype)");
        pickFromList("sweepFirstField", "Attack › Damage, HP");
        pickFromList("sweepSecondObject", "rider (archetype)");
        pickFromList("sweepSecondField", "Health › Maximum, HP");
        child<QLineEdit>("sweepFirstValues").setText("0, 100, 10000");
        child<QLineEdit>("sweepSecondValues").setText("100, 5000");
        child<QSpinBox>("sweepSeeds").setValue(2);
        child<QSpinBox>("sweepSeconds").setValue(4);
        runToEnd("sweepRun");
        auto& map = user_->shown<HeatMap>("sweepHeatMap");
        QStringList rates;
        std::ranges::transform(map.content().cells, std::back_inserter(rates), &HeatMapContent::Cell::text);
        QCOMPARE(rates.join(' '), "0% 100% 100% 0% 0% 100%");

        QTest::mouseDClick(&map, Qt::LeftButton, {}, map.areaOf({1, 1}).center().toPoint());
        QTRY_COMPARE_WITH_TIMEOUT(scenario().archetypes[0].attack.value().damage, 100.0,
                                  patienceMilliseconds);
        QCOMPARE(scenario().archetypes[1].health.value().maximum, 5000.0);
    }
};

const tests::Suite workdaySuite(tests::run<WorkdayTest, QApplication>);

} // namespace muster::editor

#include "workday_test.moc"
