// Builds castles in the real window, with the mouse and the keys, on a screen of 1366 by 768.
#include "core/sim/simulation.h"
#include "core/world/world.h"
#include "tests/editor_ui/window_driver.h"
#include "tests/suite.h"

#include <QToolButton>
#include <QTreeView>

namespace muster::editor {

class CastleTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::unique_ptr<WindowDriver> user_;

    const MapSpec& map() const { return user_->scenario().map; }

    /// From the attackers' side. It leaves the view as it was.
    void illustrateFromTheField(const QString& name) {
        const Camera before = user_->bench.view.camera();
        Camera camera = before;
        camera.setTopDown(false);
        // On its own, this change would frame the whole map again.
        user_->bench.view.setCamera(camera);
        camera.orbit({150, -70});
        Extent castle;
        castle.add({-4, -24, 0});
        castle.add({42, 20, 10});
        camera.frame(castle);
        user_->bench.view.setCamera(camera);
        user_->illustrate("castle_" + name);
        user_->bench.view.setCamera(before);
    }

    void clickEach(const char* tool, std::initializer_list<Vec2d> places) {
        user_->press(tool);
        for (const Vec2d place : places) {
            user_->clickMap(place);
        }
    }

    /// From (-20, 0) to (20, 0), with its parapet to the south.
    void drawRampart() {
        user_->press("Shift+R");
        user_->dragMap({-20, 0}, {20, 0});
    }

    void buildTheCastle() {
        WindowDriver& user = *user_;
        user.press("S");
        user.type("option Radius", "45");
        user.type("option By", "5");
        user.clickMap({22, 0});
        clickEach("Shift+R", {{5, -22}, {40, -22}, {40, 22}, {5, 22}, {5, -22}});
        clickEach("I", {{5, -22}, {40, -22}, {40, 22}, {5, 22}});
        clickEach("Shift+S", {{30, 22}});
        clickEach("N", {{5, 0}});
        user.type("health", "50000");
        user.type("team", "1");
    }

    void postTheArchers() {
        WindowDriver& user = *user_;
        user.addPreset("pikeman");
        user.addPreset("archer");
        user.press("U");
        user.choose("option Archetype", "archer");
        user.type("option Team", "1");
        user.type("option Ranks", "1");
        user.dragMap({5, 15}, {5, -15});
        user.clickMap({7, 4}, Qt::RightButton);
    }

    void planTheAssault() {
        WindowDriver& user = *user_;
        clickEach("J", {{5, 15}, {5, 11}, {5, -11}, {5, -15}, {18, -22}, {26, -22}});
        user.press("Shift+U");
        user.choose("option Archetype", "pikeman");
        user.type("option Team", "0");
        user.type("option Count", "30");
        user.dragMap({-38, 9}, {-38, -9});
        user.type("waves", "3");
        user.clickMap({7, 4}, Qt::RightButton);

        user.dragMap({-45, -30}, {-33, -30});
        user.press("Shift+T");
        user.dragMap({-6, 20}, {1, -20});
        user.press("O");
        user.clickMap({22, -31});
        user.clickMap({5, -19});
        user.press("Return");
        user.command("victory");
        auto& outliner = user.shown<QTreeView>("outlinerTree");
        const QModelIndex attackersWin =
            outliner.model()
                ->match(outliner.model()->index(0, 0), Qt::DisplayRole, "Team 0 wins", 1,
                        Qt::MatchStartsWith | Qt::MatchRecursive)
                .value(0);
        outliner.scrollTo(attackersWin);
        user.clickRow(outliner, attackersWin);
        user.type("when.losses.share", "0.8");
    }

private Q_SLOTS:
    void init() {
        user_ = std::make_unique<WindowDriver>();
        user_->startEmptyField();
    }

    void cleanup() { user_.reset(); }

    /// docs/castle.md, step by step.
    void attackersTakeTheWallByTheLadders() {
        buildTheCastle();
        QVERIFY(map().ramparts.at(0).closed && map().towers.size() == 4 && map().gates.size() == 1);
        illustrateFromTheField("walls");
        postTheArchers();
        const std::size_t archers = user_->scenario().agents.size();
        QCOMPARE_GE(archers, 25U);
        for (const AgentPose& archer : user_->bench.run.frame()->agents) {
            QCOMPARE_GE(archer.position.z, 8.0);
        }
        planTheAssault();
        user_->press("V");
        user_->illustrate("castle_assault");
        QTRY_VERIFY_WITH_TIMEOUT(user_->bench.checker.isCurrent(), patienceMilliseconds);
        QCOMPARE(user_->shown<QToolButton>("problemCount").text(), "No problems");
        QVERIFY(map().links.size() == 6 && user_->scenario().spawners.at(1).when);
        QCOMPARE(user_->bench.run.frame()->agents.size(), archers + 30);

        // While the gate stands, only a ladder leads to the walkway.
        const auto run = Simulation::create(std::make_shared<Battle>(user_->bench.document.battle()));
        std::set<AgentId> climbers;
        std::vector<AgentPose> poses;
        AgentId newest{};
        const auto isArcher = [](const AgentPose& agent) { return agent.team == TeamId{1}; };
        const auto wallIsTaken = [&] {
            return std::ranges::count_if(poses, isArcher) * 5 <= static_cast<std::ptrdiff_t>(archers);
        };
        run->readPoses(poses);
        while (!wallIsTaken() && run->tick() < 6'000) {
            run->step();
            run->readPoses(poses);
            for (const AgentPose& agent : poses) {
                newest = std::max(newest, agent.id);
                if (!isArcher(agent) && agent.position.z > 8) {
                    climbers.insert(agent.id);
                }
            }
        }
        QVERIFY(wallIsTaken());
        QCOMPARE(user_->scenario().victory.at(0).when.losses.value().share, 0.8);
        QVERIFY(!run->openGates().has(GateId{0}));
        QCOMPARE_GE(climbers.size(), 20U);
        QCOMPARE(std::size_t{indexOf(newest)} + 1, archers + 4 * 30);

        user_->type("tick", "750");
        user_->press("Esc");
        user_->press("Q");
        illustrateFromTheField("battle");
    }

    void eachToolKeepsItsOwnSizes() {
        user_->press("B");
        user_->type("option Height", "12");
        user_->press("Shift+G");
        user_->dragMap({0, 4}, {0, -4});
        user_->press("B");
        user_->dragMap({10, 10}, {15, 15});
        QCOMPARE(map().gates.at(0).height, 3.0);
        QCOMPARE(map().boxes.at(0).size.z, 12.0);
    }

    void aStrokeShowsItsHillBeforeTheButtonIsLetGo() {
        user_->press("S");
        QWindow* surface = &user_->window.viewport().surface();
        QTest::mousePress(surface, Qt::LeftButton, {}, user_->pixelOf({-10, 0}));
        QTest::mouseMove(surface, user_->pixelOf({10, 0}));
        user_->window.viewport().capture();
        QCOMPARE(user_->window.viewport().legends().back().note, "The ground moves by up to 2.0 m");
        QVERIFY(map().sculpting.empty());
        QTest::mouseRelease(surface, Qt::LeftButton, {}, user_->pixelOf({10, 0}));
        QCOMPARE(map().sculpting.size(), 1U);
    }

    void aRingHasItsParapetOutsideWhicheverWayItIsDrawn() {
        clickEach("Shift+R", {{-40, -10}, {-40, 10}, {-10, 0}, {-40, -10}});
        clickEach("Shift+R", {{40, -10}, {40, 10}, {10, 0}, {40, -10}});
        QCOMPARE(map().ramparts.at(0).outside, RampartSide::Left);
        QCOMPARE(map().ramparts.at(1).outside, RampartSide::Right);
    }

    void whatJoinsARampartMovesAndGoesWithIt() {
        drawRampart();
        clickEach("I", {{18, 3}, {0, 30}});
        QCOMPARE(map().towers.size(), 1U);
        QVERIFY((map().towers[0].position == Vec2d{20, 0}));
        clickEach("N", {{0, -2}});
        const Vec2d hinge = map().gates.at(0).polygon.front();

        clickEach("V", {{22, 2}});
        QVERIFY((user_->bench.document.selection() == ObjectId{ObjectKind::Tower, 0}));
        user_->clickMap({-14, 0});
        QVERIFY((user_->bench.document.selection() == ObjectId{ObjectKind::Rampart, 0}));
        user_->dragMap({-14, 0}, {-14, 20});
        QVERIFY((map().towers[0].position == Vec2d{20, 20}));
        QVERIFY(length(map().gates[0].polygon.front() - hinge - Vec2d{0, 20}) < 0.001);
        user_->press("Del");
        QVERIFY(map().ramparts.empty() && map().towers.empty() && map().gatehouses.empty());
    }

    void aClickStandsALadderAndADragMakesAnyLink() {
        drawRampart();
        clickEach("J", {{5, 1}});
        const LinkSpec ladder = map().links.at(0);
        QVERIFY(ladder.from.z == 0.0 && ladder.from.xy.y < -2.3 && ladder.from.xy.y > -4);
        QVERIFY(ladder.to.z == 6.0 && std::abs(ladder.to.xy.y) < 1.1 && ladder.to.xy.x == 5);
        user_->choose("option Link", "teleporter");
        user_->dragMap({-10, 20}, {-10, 0});
        QVERIFY((map().links.at(1) == LinkSpec{LinkKind::Teleporter, {{-10, 20}}, {{-10, 0}, 6}}));
    }

    void agentsAndSpawnersStandOnAWalkwayThatIsClicked() {
        drawRampart();
        user_->addPreset("archer");
        // The second click is on the parapet.
        clickEach("U", {{-15, 0}, {-18, -1.7}});
        user_->press("Shift+U");
        user_->type("option Count", "20");
        user_->clickMap({5, 1});
        QCOMPARE(user_->bench.run.frame()->agents.size(), 22U);
        for (const AgentPose& agent : user_->bench.run.frame()->agents) {
            QVERIFY(std::abs(agent.position.z - 6) < 0.01 && agent.heading.y < -0.99);
        }
    }
};

const tests::Suite castleSuite(tests::run<CastleTest, QApplication>);

} // namespace muster::editor

#include "castle_test.moc"
