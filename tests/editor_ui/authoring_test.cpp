// Builds battles in the real window, with the mouse and the keys, on a screen of 1366 by 768.
#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/document/folders.h"
#include "editor_ui/panels/archetype_preview.h"
#include "editor_ui/panels/diagrams.h"
#include "editor_ui/panels/property_form.h"
#include "editor_ui/tools/select_tool.h"
#include "editor_ui/window/recent_files.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>
#include <QTreeWidget>

namespace muster::editor {

class AuthoringTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    const Scenario& scenario() const { return user_->scenario(); }
    const Selection& selection() const { return user_->bench.document.selection(); }

    void addPreset(const QString& name) { user_->addPreset(name); }

    QString readout() {
        user_->window.viewport().capture();
        const std::vector<Legend>& legends = user_->window.viewport().legends();
        return legends.empty() ? QString() : legends.back().note;
    }

    /// Gives each list an item, and calls `visit` with every field that is not an object of its own.
    static void fillAndVisit(const Schema& schema, const FieldChain& holder, void* root,
                             const std::function<void(const FieldChain&)>& visit) {
        for (const Field& field : schema.fields) {
            if (holdsObjects(field)) {
                continue;
            }
            const FieldChain route = holder.into(field);
            visit(route);
            if (field.group != nullptr) {
                field.resize(route.makeOwnerIn(root), 1);
                fillAndVisit(*field.group, route, root, visit);
            }
        }
    }

    static void gatherFields(const Schema& schema, std::set<const Field*>& fields) {
        for (const Field& field : schema.fields) {
            field.group != nullptr ? gatherFields(*field.group, fields) : void(fields.insert(&field));
        }
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->startEmptyField();
    }

    void cleanup() { user_.reset(); }

    /// docs/tutorial.md, step by step.
    void theTutorialEndsInAWin() {
        WindowDriver& user = *user_;
        user.press("W");
        user.dragMap({0, 35}, {0, 4});
        user.dragMap({0, -4}, {0, -35});
        user.press("Shift+G");
        user.dragMap({0, 4}, {0, -4});
        user.type("health", "400");
        user_->illustrate("tutorial_map");

        addPreset("pikeman");
        addPreset("archer");
        user.press("U");
        user.choose("option Archetype", "pikeman");
        user.dragMap({-25, 12}, {-25, -12});
        QCOMPARE(scenario().agents.size(), 3U * 21);
        user.clickMap({0, 0}, Qt::RightButton);
        user.clickMap({25, 0}, Qt::RightButton, Qt::ShiftModifier);

        user.press("Shift+U");
        user.choose("option Archetype", "archer");
        user.type("option Team", "1");
        user.type("option Count", "30");
        user.dragMap({25, 8}, {25, -8});
        user.press("V");
        user_->illustrate("tutorial_armies");
        user.command("victory");

        user.press("T");
        user.type("tick", "600");
        const auto& library = user.shown<QTreeWidget>("library");
        user.clickRow(library, library.model()->index(0, 0));
        user.type("findField", "damage");
        user.type("attack.damage", "25");
        QCOMPARE(user.bench.run.frame()->tick, 600);
        const Camera distant = user.bench.view.camera();
        user.press("F");
        QVERIFY(user.bench.view.camera() != distant);
        QTRY_VERIFY_WITH_TIMEOUT(user.bench.checker.isCurrent(), patienceMilliseconds);
        QCOMPARE(user.shown<QToolButton>("problemCount").text(), "No problems");
        user_->illustrate("tutorial_battle");
        user.chooseFile("Ctrl+S", scratch_.path("first.json"));

        QProcess run;
        run.start(MUSTER_PROGRAM,
                  {"run", fromPath(scratch_.path("first.json")), "--ticks", "3000", "--json"});
        QVERIFY(run.waitForFinished(patienceMilliseconds));
        const QByteArray printed = run.readAllStandardOutput();
        const QJsonObject result = QJsonDocument::fromJson(printed).object();
        QVERIFY2(result["outcome"]["winner"] == 0, printed);
        QCOMPARE(recentFiles().value(0), fromPath(scratch_.path("first.json")));
    }

    void everyFieldOfTheSchemaHasAnEditorWithHelp() {
        Battle battle = user_->bench.document.battle();
        battle.scenario.logicLod.emplace();
        std::map<ObjectKind, std::vector<FieldChain>> routes;
        for (const ObjectKind kind : enumValues<ObjectKind>) {
            if (isListed(kind)) {
                visitList(battle.scenario, kind, [](auto& list) { list.resize(1); });
            }
            fillAndVisit(schemaOfKind(kind), {}, structOf(battle.scenario, {kind}),
                         [&](const FieldChain& route) { routes[kind].push_back(route); });
        }
        Document document;
        document.replace(battle, {});

        std::set<const Field*> lacking;
        gatherFields(schemaOf<Scenario>(), lacking);
        QVERIFY(lacking.size() > 250);
        for (const auto& [kind, ofKind] : routes) {
            PropertyForm form(document, kind);
            form.showObjects(ObjectId{kind});
            for (const FieldChain& route : ofKind) {
                const auto* editor = form.findChild<QWidget*>(toQString(route.path()));
                const bool isAlwaysThere = route.field->kind == FieldKind::Group && !route.field->isOptional;
                QVERIFY2(isAlwaysThere || (editor != nullptr && !editor->toolTip().isEmpty()),
                         route.path().c_str());
                lacking.erase(route.field);
            }
        }
        QCOMPARE(lacking.size(), 0U);
    }

    void theGizmoMovesTurnsAndScales() {
        user_->press("P");
        user_->dragMap({-20, -10}, {20, 10});
        user_->press("V");
        auto& tool = dynamic_cast<SelectTool&>(user_->bench.toolbox.tool(ToolId::Select));
        const auto dragPart = [&](GizmoPart part, const std::function<QPoint(QPoint)>& fromPivot) {
            const QPoint pivot = tool.gizmo().value().pixelOf(GizmoPart::Body).toPoint();
            const QPoint grip = tool.gizmo().value().pixelOf(part).toPoint();
            user_->dragPixels(grip, pivot + fromPivot(grip - pivot));
        };
        dragPart(GizmoPart::Ring, [](QPoint grip) { return QPoint(grip.y(), -grip.x()); });
        QVERIFY((scenario().map.obstacles[0].polygon[0] == Vec2d{10, -20}));
        dragPart(GizmoPart::Size, [](QPoint grip) { return grip / 2; });
        QVERIFY((scenario().map.obstacles[0].polygon[0] == Vec2d{5, -10}));
        dragPart(GizmoPart::East,
                 [&](QPoint grip) { return grip + user_->pixelOf({7, 9}) - user_->pixelOf({0, 0}); });
        QVERIFY((scenario().map.obstacles[0].polygon[0] == Vec2d{12, -10}));
        user_->press("Alt+Up");
        QVERIFY((scenario().map.obstacles[0].polygon[0] == Vec2d{12, -9}));
        QCOMPARE(user_->bench.document.history().count(), 5);
    }

    void cornersAreMovedAddedAndRemoved() {
        user_->press("P");
        for (const Vec2d corner : {Vec2d{-30, -20}, {30, -20}, {0, 25}}) {
            user_->clickMap(corner);
        }
        user_->press("Return");
        user_->press("V");
        user_->dragMap({0, 25}, {5.2, 29.9});
        user_->doubleClickMap({10, -20});
        QCOMPARE(scenario().map.obstacles.at(0).polygon.size(), 4U);
        user_->dragMap({10, -20}, {10, -30});
        user_->doubleClickMap({30, -20});
        QVERIFY((scenario().map.obstacles[0].polygon == Polygon{{-30, -20}, {10, -30}, {5, 30}}));
    }

    void eachMapToolMakesItsKind() {
        using Kind = ObjectKind;
        double north = -30;
        for (const auto& [keys, kind] : {std::pair{"B", Kind::Box},
                                         {"R", Kind::Ramp},
                                         {"Shift+B", Kind::Bridge},
                                         {"Shift+C", Kind::Area},
                                         {"C", Kind::Paint},
                                         {"Shift+T", Kind::Victory},
                                         {"Shift+V", Kind::Viewer},
                                         {"S", Kind::Sculpt}}) {
            const std::shared_ptr<const World> before = user_->bench.view.frame()->battle->world;
            user_->press(keys);
            user_->dragMap({-10, north}, {10, north + 3});
            north += 8;
            QVERIFY2(countOf(scenario(), kind) == 1, keys);
            QCOMPARE(user_->bench.view.frame()->battle->world != before, isMapShape(kind));
        }
    }

    void aBoxSelectionIsCopiedHiddenLockedAndDeleted() {
        addPreset("pikeman");
        user_->press("U");
        for (const double x : {-20, -10, 10}) {
            user_->clickMap({x, 0});
        }
        user_->press("V");
        user_->dragMap({-30, 20}, {-5, -20});
        QCOMPARE(selection().size(), 2U);
        QCOMPARE(user_->shown("position").findChild<QLineEdit*>()->placeholderText(), "mixed");
        user_->press("Ctrl+C");
        user_->press("Ctrl+V");
        user_->press("Ctrl+D");
        QCOMPARE(scenario().agents.size(), 7U);

        user_->press("H");
        QCOMPARE(user_->bench.view.frame()->agents.size(), 5U);
        user_->clickMap({10, 0});
        user_->press("K");
        user_->press("Ctrl+A");
        user_->press("Del");
        QCOMPARE(scenario().agents.size(), 3U);
        QVERIFY((scenario().agents[0].position.xy == Vec2d{10, 0}));
        user_->press("Shift+H");
        QCOMPARE(user_->bench.view.frame()->agents.size(), 3U);
    }

    void aSelectionBoxEndsWhenTheToolIsChanged() {
        addPreset("pikeman");
        user_->press("U");
        user_->clickMap({-20, 0});
        user_->clickMap({10, 0});
        user_->press("V");
        QWindow* surface = &user_->window.viewport().surface();
        QTest::mousePress(surface, Qt::LeftButton, {}, user_->pixelOf({-30, 20}));
        QTest::mouseMove(surface, user_->pixelOf({-25, 10}));
        user_->press("M");
        QTest::mouseMove(surface, user_->pixelOf({-5, -20}));
        QTest::mouseRelease(surface, Qt::LeftButton, {}, user_->pixelOf({-5, -20}));
        user_->press("V");
        user_->dragMap({10, 0}, {20, 0});
        QVERIFY(selection() == Selection(ObjectId{ObjectKind::Agent, 1}));
    }

    void aFormationLeavesOutThePlacesInAWall() {
        addPreset("pikeman");
        user_->press("P");
        user_->dragMap({-30, 1}, {-10, 20});
        user_->press("U");
        // Of eleven files 1.2 m apart, those from y = -6 to y = 0 are clear of it.
        user_->dragMap({-20, 6}, {-20, -6});
        QCOMPARE(scenario().agents.size(), 3U * 6);
    }

    void measuringAndProbingSayWhatIsThere() {
        addPreset("giant");
        user_->press("W");
        user_->dragMap({0, 35}, {0, 1});
        user_->dragMap({0, -1}, {0, -35});
        user_->press("M");
        user_->dragMap({-30, 0}, {-18, 16});
        QVERIFY2(readout().startsWith("20.00 m"), qPrintable(readout()));
        user_->press("Shift+M");
        user_->dragMap({-20, 0}, {20, 0});
        QTRY_VERIFY_WITH_TIMEOUT(readout().startsWith("Stopped by a gap of 2.0"), patienceMilliseconds);
        user_->press("Ctrl+Z");
        QTRY_VERIFY_WITH_TIMEOUT(readout().startsWith("It gets there"), patienceMilliseconds);

        QVERIFY(opens(user_->bench, scratch_.write("skirmish.json", skirmish)));
        user_->press("M");
        QVERIFY2(!readout().startsWith("20.00 m"), qPrintable(readout()));
    }

    void theBuildToolOffersAnArchetypeAndPlacesWhatFits() {
        user_->press("Shift+W");
        user_->takeTheOffer();
        QVERIFY(scenario().archetypes.at(0).structure);
        const auto& preview = dynamic_cast<ArchetypePreview&>(user_->shown("preview"));
        QCOMPARE(preview.guides().front().radii, QSizeF(2, 0.5));

        user_->press("E");
        user_->press("E");
        QTest::mouseMove(&user_->window.viewport().surface(), user_->pixelOf({0, 0}));
        QVERIFY2(readout().endsWith("it fits"), qPrintable(readout()));
        user_->clickMap({0, 0});
        QCOMPARE(scenario().agents.at(0).yaw, 90.0);

        QTest::mouseMove(&user_->window.viewport().surface(), user_->pixelOf({0, 3}));
        QVERIFY2(readout().endsWith("it overlaps structure 0"), qPrintable(readout()));
        user_->clickMap({0, 3});
        QCOMPARE(scenario().agents.size(), 1U);

        user_->press("U");
        user_->clickMap({0, 0});
        QCOMPARE(scenario().agents.size(), 1U);
        user_->clickMap({15, 0});
        QVERIFY(user_->bench.run.frame()->agents.at(1).isStructure());
    }

    void fourLinesOfStructuresSealAYard() {
        addPreset("pikeman");
        user_->press("Shift+W");
        user_->takeTheOffer();
        const std::array<Vec2d, 4> corners{{{-8, -8}, {8, -8}, {8, 10}, {-8, 8}}};
        user_->dragMap(corners[0], corners[1]);
        QCOMPARE(scenario().agents.size(), 4U);
        QVERIFY(scenario().agents.back().position.xy == (Vec2d{6, -8}));
        user_->dragMap(corners[0], corners[1]);
        QCOMPARE(scenario().agents.size(), 4U);
        for (std::size_t side = 1; side < corners.size(); ++side) {
            user_->dragMap(corners.at(side), corners.at((side + 1) % corners.size()));
        }
        QCOMPARE(scenario().agents.back().yaw, -90.0);

        user_->press("Shift+M");
        user_->choose("option Archetype", "pikeman");
        user_->dragMap({0, -20}, {0, 0});
        QTRY_VERIFY2_WITH_TIMEOUT(readout().startsWith("Stopped by the structure \"wall\""),
                                  qPrintable(readout()), patienceMilliseconds);
        user_->press("Ctrl+Z");
        QCOMPARE(scenario().agents.size(), 14U);
        QTRY_VERIFY2_WITH_TIMEOUT(readout().contains("round the structure \"wall\""), qPrintable(readout()),
                                  patienceMilliseconds);
    }

    void aStructureIsPickedAndMovedByItsFootprint() {
        QVERIFY(opens(user_->bench, scratch_.write("stockade.json", stockade)));
        user_->press("T");
        user_->press("V");
        const Selection fence = AgentId{0};
        user_->clickMap({2.5, 0});
        QVERIFY(selection().empty());
        user_->clickMap({0, 3.5});
        QVERIFY(selection() == fence);
        user_->clickMap({10, 10});
        user_->dragMap({3, -2}, {-3, -3});
        QVERIFY(selection() == fence);

        user_->dragMap({0, -2.5}, {6, -2.5});
        QVERIFY(scenario().agents[0].position.xy == (Vec2d{6, 0}));
        auto& tool = dynamic_cast<SelectTool&>(user_->bench.toolbox.tool(ToolId::Select));
        const QPoint middle = user_->pixelOf({6, 0});
        const QPoint arm = tool.gizmo().value().pixelOf(GizmoPart::Ring).toPoint() - middle;
        user_->dragPixels(middle + arm, middle + QPoint(-arm.y(), arm.x()));
        QCOMPARE(scenario().agents[0].yaw, 0.0);
        user_->clickMap({10, 10});
        user_->clickMap({2.5, 0});
        QVERIFY(selection() == fence);
    }

    void alliancesAreEditedInTheSettings() {
        user_->bench.document.select(ObjectId{ObjectKind::Settings});
        user_->type("findField", "alliances");
        user_->click(user_->shown("alliances"));
        user_->type("alliances[0].teams", "0, 2");
        QCOMPARE(scenario().alliances.at(0).teams, (std::vector{0, 2}));
        user_->type("alliances[0].teams", "0, 256");
        QCOMPARE(scenario().alliances.at(0).teams, (std::vector{0, 2}));
        user_->press("Esc");
        user_->window.viewport().setFocus();
        user_->press("Ctrl+Z");
        QVERIFY(scenario().alliances.at(0).teams.empty());
        user_->press("Ctrl+Z");
        QVERIFY(scenario().alliances.empty());
    }

    void teamsAreNamedAndColouredInTheSettings() {
        QVERIFY(opens(user_->bench, scratch_.write("skirmish.json", skirmish)));
        user_->bench.document.select(ObjectId{ObjectKind::Settings});
        user_->type("findField", "teams");
        user_->click(user_->shown("teams"));
        user_->click(user_->shown("teams"));
        user_->type("teams[1].name", "<b>Rebels</b>");
        user_->answer<QColorDialog>(
            [&] { user_->click(*user_->shown("teams[1].color").findChild<QToolButton*>()); },
            [](QColorDialog& dialog) {
                dialog.setCurrentColor({0x12, 0xab, 0x34});
                dialog.accept();
            });
        QVERIFY((scenario().teams ==
                 std::vector<TeamSpec>{{TeamId{0}}, {TeamId{1}, "<b>Rebels</b>", "#12ab34"}}));
        const QAbstractItemModel& outline = *user_->shown<QTreeView>("outlinerTree").model();
        const QModelIndexList rows = outline.match(outline.index(0, 0), Qt::DisplayRole, "<b>Rebels</b>");
        QCOMPARE(rows.size(), 1);

        user_->bench.document.select(AgentId{0});
        user_->settle();
        user_->type("team", "<b>rebels</b>");
        user_->type("tag", "42");
        QVERIFY(scenario().agents[0].team == TeamId{1} && scenario().agents[0].tag == AgentTag{42});
        user_->type("team", "256");
        QVERIFY(user_->shown<QLabel>("team error").text().contains("from 0 to 255"));
        user_->window.viewport().setFocus();
        for (int step = 0; step < 3; ++step) {
            user_->press("Ctrl+Z");
        }
        QVERIFY(scenario().agents[0].team == TeamId{0} && !scenario().teams[1].color);
    }

    void variablesAreEditedInTheSettings() {
        user_->bench.document.select(ObjectId{ObjectKind::Settings});
        user_->type("findField", "variables");
        user_->click(user_->shown("variables"));
        user_->click(user_->shown("variables"));
        user_->type("variables[0].name", "mana");
        user_->type("variables[0].initial", "2.5");
        user_->type("variables[1].name", "Mana");
        QVERIFY((scenario().variables == std::vector<VariableSpec>{{"mana", 2.5}, {"variable2", 0}}));
        user_->press("Esc");
        user_->window.viewport().setFocus();
        user_->press("Ctrl+Z");
        QCOMPARE(scenario().variables.at(0).initial, 0.0);
    }

    void aProblemLeadsToItsObjectAndOffersAFix() {
        addPreset("pikeman");
        user_->press("U");
        user_->clickMap({0, 0});
        user_->press("P");
        user_->dragMap({-3, -8}, {8, 8});
        user_->press("F4");
        QTRY_VERIFY_WITH_TIMEOUT(user_->bench.checker.isCurrent(), patienceMilliseconds);
        user_->settle();
        const auto& list = user_->shown<QTableView>("problemList");
        user_->clickRow(list, list.model()->index(0, 1));
        QVERIFY(selection() == Selection(AgentId{0}));
        user_->click(user_->shown("fix"));
        QVERIFY(scenario().agents[0].position.xy.x < -3);
        QTRY_COMPARE_WITH_TIMEOUT(user_->shown<QToolButton>("problemCount").text(), "No problems",
                                  patienceMilliseconds);
    }

    void theBalanceTableSortsCopiesAndPastes() {
        addPreset("knight");
        addPreset("pikeman");
        user_->type("name", "=1+1");
        user_->press("F5");
        user_->type("findColumn", "move.speed");
        const auto& grid = user_->shown<QTableView>("balanceGrid");
        const int speed = grid.columnAt(grid.columnWidth(0) + 5);
        user_->click(*grid.horizontalHeader(), {grid.columnViewportPosition(speed) + 10, 8});
        user_->clickRow(grid, grid.model()->index(0, speed));
        user_->press("Ctrl+A");
        user_->press("Ctrl+C");
        QCOMPARE(QGuiApplication::clipboard()->text(), "name\tmove.speed\n'=1+1\t3\nknight\t7\n");

        user_->clickRow(grid, grid.model()->index(0, speed));
        QGuiApplication::clipboard()->setText("2,5\r\nfast\r\n");
        user_->press("Ctrl+V");
        QVERIFY(user_->shown<QLabel>("balanceOutcome").text().startsWith("Nothing was applied"));
        QGuiApplication::clipboard()->setText("2,5\r\n9\r\n");
        user_->press("Ctrl+V");
        QCOMPARE(scenario().archetypes[1].move.speed, 9.0);
        QCOMPARE(scenario().archetypes[0].move.speed, 2.5);
    }

    void aCurveIsShapedByItsPointsAndReset() {
        addPreset("pikeman");
        user_->type("findField", "angleMap");
        const auto& curve = dynamic_cast<Diagram&>(user_->shown("move.angleMap diagram"));
        const QPoint knob = curve.mapTo(&user_->window, curve.knobs().at(1).toPoint());
        QWindow* window = user_->window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, knob);
        QTest::mouseMove(window, knob + QPoint(0, 200));
        QTest::mouseRelease(window, Qt::LeftButton, {}, knob + QPoint(0, 200));
        QCOMPARE(scenario().archetypes[0].move.angleMap.behind, 0.0);
        user_->settle();
        user_->click(user_->shown("move.angleMap.behind reset"));
        QCOMPARE(scenario().archetypes[0].move.angleMap.behind, 1.0);
    }

    void aFileChangedOnDiskOffersToReload() {
        user_->chooseFile("Ctrl+S", scratch_.path("watched.json"));
        user_->type("tick", "40");
        scratch_.write("watched.json", skirmish);
        user_->takeTheOffer();
        QCOMPARE(scenario().agents.size(), 3U);
        QCOMPARE(user_->bench.run.frame()->tick, 40);
    }

    void reloadingAsksAboutEditsMadeSinceItWasOffered() {
        user_->chooseFile("Ctrl+S", scratch_.path("shared.json"));
        scratch_.write("shared.json", skirmish);
        QTRY_VERIFY_WITH_TIMEOUT(user_->window.notice().isVisible(), patienceMilliseconds);
        addPreset("pikeman");
        user_->answer<QMessageBox>([&] { user_->takeTheOffer(); },
                                   [](QMessageBox& box) {
                                       QVERIFY(box.button(QMessageBox::Save) == nullptr);
                                       QTest::mouseClick(box.button(QMessageBox::Cancel), Qt::LeftButton);
                                   });
        QCOMPARE(scenario().archetypes.at(0).name, "pikeman");
    }

    void everyTemplateIsSound() {
        for (const QFileInfo& file : QDir(samplesFolder() / "templates").entryInfoList(QDir::Files)) {
            QVERIFY(opens(user_->bench, file.filesystemFilePath()));
            QVERIFY2(reviewBattle(user_->bench.document.battle()).findings.empty(),
                     qPrintable(file.fileName()));
        }
    }

    void noTwoCommandsShareAKey() {
        std::map<QKeySequence, QString> owners;
        for (const QAction* action : user_->window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(keys.isEmpty() || owners.emplace(keys, action->text()).second,
                         qPrintable(action->text() + " and " + owners[keys]));
            }
        }
    }

    void everyToolsOptionsFitASmallScreen() {
        for (const ToolInfo& tool : toolInfos()) {
            user_->press(tool.keys);
            QVERIFY2(user_->bench.toolbox.current().id == tool.id, tool.title);
            const QWidget& options = user_->shown("options");
            QVERIFY2(options.width() >= options.sizeHint().width(), tool.title);
        }
    }
};

const tests::Suite authoringSuite(tests::run<AuthoringTest, QApplication>);

} // namespace muster::editor

#include "authoring_test.moc"
