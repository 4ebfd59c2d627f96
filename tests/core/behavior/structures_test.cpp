// Buildings: going round them, breaking through them, and fighting from them.
#include "core/analysis/explanation.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTest>
#include <fmt/format.h>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr ArchetypeId wall{2};

/// The arena, with an archetype for a piece of wall: 2 m square, 3 m high, with 200 hit points.
Scenario town() {
    Scenario scenario = arena();
    Archetype& piece = archetype(scenario, addArchetype(scenario));
    piece.name = "wall";
    piece.attack.reset();
    piece.structure.emplace();
    piece.collider.height = 3;
    piece.health = Health{.maximum = 200};
    return scenario;
}

Command build(Vec2d site, double yaw = 0) {
    return PlaceCommand{std::make_shared<Placement>(
        Placement{.archetype = wall, .position = {site}, .yaw = yaw, .goal = {}})};
}

void addRing(Scenario& scenario, int half) {
    for (const Vec2d site : block({0, 0}, half + 1, half + 1, 2)) {
        if (max(abs(site.x), abs(site.y)) > half - 1) {
            place(scenario, site, {}, wall);
        }
    }
}

std::size_t fallenIn(const Trial& trial) {
    return trial.simulation().results().teams.at(0).dead;
}

} // namespace

class StructuresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aWallBuiltAcrossAMarchIsGoneRound() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::AStar}) {
            Scenario scenario = town();
            archetype(scenario, dummy).navigation.mode = mode;
            place(scenario, {-20, 1}, Vec2d{20, 1}, dummy);
            Trial trial(scenario, currentMath());
            trial.run(1);
            for (int y = -10; y <= 10; y += 2) {
                trial.give(build({0, y * 1.0}));
            }
            trial.step();
            QCOMPARE(trial.watch().direction.blocker.value().effect, Blocker::Effect::GoesRound);
            // From x = -17 by the wall's two northern corners, with 0.65 m to spare, is 42.7 m.
            trial.run(42.7 / 3 + 1);
            COMPARE_NEAR(length(trial.place() - Vec2d{20, 1}), 0, 1);
        }
    }

    void thoseWhoAreShutOutAreToldByWhatAndGoOnWhenItIsSold() {
        Scenario scenario = town();
        place(scenario, {-20, 0}, Vec2d{0, 0}, dummy);
        addRing(scenario, 6);
        Trial trial(scenario, currentMath());
        trial.run(15);
        QVERIFY(trial.simulation().cannotReachGoal(AgentId{0}));
        const Explanation explanation = stepAndExplain(trial.simulation(), AgentId{0}).value();
        const AgentId blocker = explanation.record.value().direction.blocker.value().structure.value();
        QVERIFY2(explanation.summary.find(fmt::format(R"("wall" {} shuts it out)", indexOf(blocker))) !=
                     std::string::npos,
                 explanation.summary.c_str());
        trial.give(RemoveCommand{blocker});
        trial.run(6);
        COMPARE_NEAR(length(trial.place()), 0, 1);
    }

    void whoeverItIsBuiltOnIsPutOutOnTheNearerSide() {
        Scenario scenario = town();
        place(scenario, turnedBy(Vec2d{0.7, 0.2}, 30), {}, dummy);
        Trial trial(scenario, currentMath());
        trial.run(2);
        trial.give(build({0, 0}, 30));
        trial.step();
        COMPARE_NEAR(length(turnedBy(trial.place(), -30) - Vec2d{1.4, 0.2}), 0, 0.03);
    }

    void itBlocksSightAndShotsAndFlyersGoOver() {
        Scenario scenario = town();
        weapon(scenario).range = 20;
        weapon(scenario).projectile = ProjectileSpec{.speed = 200};
        const ArchetypeId bird = addArchetype(scenario);
        archetype(scenario, bird).attack.reset();
        archetype(scenario, bird).move.model = MoveModel::Aircraft;
        archetype(scenario, bird).aircraft.hoverHeight = {2, 2};
        archetype(scenario, wall).collider.height = 7;
        archetype(scenario, wall).structure = {{2, 30}, false};
        place(scenario, {-5, 0});
        placeEnemy(scenario, {5, 0});
        place(scenario, {-20, 5}, Vec2d{20, 5}, bird);
        place(scenario, {0, 0}, {}, wall);
        Trial trial(scenario, currentMath());
        for (int tick = 0; tick < 600; ++tick) {
            trial.step();
            QVERIFY(std::abs(trial.place(2).x) > 1 || trial.pose(2).position.z >= 7);
            COMPARE_NEAR(trial.place(2).y, 5, 1);
        }
        QCOMPARE_GT(trial.place(2).x, 18);
        QCOMPARE(trial.pose(1).health, 1);
        trial.give(RemoveCommand{AgentId{3}});
        trial.run(1.5);
        QCOMPARE_LT(trial.pose(1).health, 1);
    }

    void rangesAreMeasuredToTheFootprint() {
        for (const auto& [gap, strikes] : {std::pair(0.9, true), std::pair(1.1, false)}) {
            Scenario scenario = town();
            archetype(scenario).move.enabled = false;
            archetype(scenario, wall).structure->size = {20, 4};
            archetype(scenario, wall).attack = weapon(scenario);
            place(scenario, turnedBy(Vec2d{7, 2 + 0.4 + gap}, 40));
            placeEnemy(scenario, {0, 0}, {}, wall).yaw = 40;
            Trial trial(scenario, currentMath());
            trial.run(1);
            QCOMPARE(trial.pose(0).health < 1, strikes);
            QCOMPARE(trial.pose(1).health < 1, strikes);
        }
    }

    void aHordeWeighsHealthAgainstTheWayRound_data() {
        QTest::addColumn<double>("health");
        QTest::addColumn<bool>("breaks");
        // The way round is 35 m longer. A blow takes 20 hit points, and counts as 1.5 m.
        QTest::newRow("flimsy") << 100.0 << true;
        QTest::newRow("stout") << 1000.0 << false;
    }
    void aHordeWeighsHealthAgainstTheWayRound() {
        QFETCH(const double, health);
        QFETCH(const bool, breaks);
        Scenario scenario = town();
        archetype(scenario, wall).health->maximum = health;
        placeEnemy(scenario, {-15, 0}, Vec2d{15, 0}, fighter);
        for (int y = -28; y <= 28; y += 2) {
            place(scenario, {0, y * 1.0}, {}, wall);
        }
        Trial trial(scenario, currentMath());
        trial.run(25);
        COMPARE_NEAR(trial.place().x, 15, 1);
        QCOMPARE(fallenIn(trial), breaks ? 1U : 0U);
    }

    void aHordeSpreadsAlongTheWallAndPoursThroughTheBreach() {
        for (const std::optional<FormationSpec>& formation :
             {std::optional<FormationSpec>(), {FormationSpec{}}}) {
            Scenario scenario = town();
            archetype(scenario, wall).health->maximum = 600;
            archetype(scenario, wall).structure->drawsAttacks = false;
            for (const Vec2d start : block({-30, 0}, 8, 8)) {
                placeEnemy(scenario, start, {}, fighter);
            }
            addRing(scenario, 12);
            scenario.orders.push_back(
                {.kind = OrderKind::AttackMove, .team = TeamId{1}, .goal = Point{}, .formation = formation});
            Trial trial(scenario, currentMath());
            std::set<AgentId> struck;
            for (int second = 0; second < 60; ++second) {
                trial.run(1);
                for (int agent = 0; agent < 64; ++agent) {
                    struck.insert(trial.pose(agent).phase != AttackPhase::None
                                      ? trial.pose(agent).target.value_or(noAgent)
                                      : noAgent);
                }
            }
            QCOMPARE_GT(struck.size(), 5U);
            QCOMPARE_LE(fallenIn(trial), 12U);
            for (int agent = 0; agent < 64; ++agent) {
                QCOMPARE_LT(length(trial.place(agent)), 11);
            }
        }
    }

    void friendsAndAlliesNeverBreakTheirOwn() {
        Scenario scenario = town();
        scenario.alliances = {{{0, 2}}};
        weapon(scenario).area = muster::Blast{.radius = 3, .friendlyFire = true};
        place(scenario, {-20, 0}, Vec2d{0, 0});
        place(scenario, {20, 0}, Vec2d{0, 0}).team = TeamId{2};
        placeEnemy(scenario, {-8, 0});
        addRing(scenario, 6);
        Trial trial(scenario, currentMath());
        trial.run(30);
        QCOMPARE(trial.simulation().results().teams.at(1).alive, 0U);
        const std::vector<AgentPose> poses = posesOf(trial.simulation());
        QCOMPARE(std::ranges::count(poses, 1, &AgentPose::health), 26);
    }

    void aGateOpensForOneAllianceAndIsAttackedByTheRest() {
        Scenario scenario = town();
        scenario.alliances = {{{0, 2}}};
        addWallWithGap(scenario, 0, 1, 4);
        scenario.map.gates.push_back({.name = "door", .polygon = rectangle(0, -2, 1, 2), .health = 300});
        place(scenario, {-10, 0}, Vec2d{40, 0}, dummy).team = TeamId{2};
        placeEnemy(scenario, {-45, 0}, Vec2d{10, 0}, fighter);
        Trial trial(scenario, currentMath());
        trial.give(GateCommand{GateId{0}, true, TeamId{0}});
        trial.run(20);
        QCOMPARE_GT(trial.place(0).x, 38);
        QCOMPARE_LT(trial.place(1).x, 0);
        QCOMPARE(trial.watch(1).decision.gate, "door");
        trial.run(16);
        COMPARE_NEAR(trial.place(1).x, 10, 1);
    }

    void theThreeHundredthGateIsLikeTheFirst() {
        Scenario scenario = town();
        addWallWithGap(scenario, 0, 1, 4);
        for (int gate = 0; gate < 299; ++gate) {
            const int x = -55 + gate % 30;
            const int y = 30 + gate / 30 * 2;
            scenario.map.gates.push_back({fmt::format("a{:03}", gate), rectangle(x, y, x + 0.5, y + 1)});
        }
        scenario.map.gates.push_back({"last", rectangle(0, -2, 1, 2)});
        place(scenario, {-5, 0}, Vec2d{5, 0}, dummy);
        Trial trial(scenario, currentMath());
        trial.run(5);
        QCOMPARE_LT(trial.place().x, 0);
        trial.give(GateCommand{GateId{299}, true});
        trial.run(5);
        COMPARE_NEAR(trial.place().x, 5, 1);
    }

    void itBlocksItsOwnStoreyAlone() {
        Scenario scenario = town();
        scenario.map = overpass();
        archetype(scenario, wall).structure->size = {2, 6};
        place(scenario, {0, -10}, Vec2d{0, 10}, dummy);
        place(scenario, {-20, 0}, Vec2d{}, dummy).goal = Point{{4, 0}, 3};
        place(scenario, {0, 0}, {}, wall).position.z = 3;
        Trial trial(scenario, currentMath());
        for (int tick = 0; tick < 750; ++tick) {
            trial.step();
            COMPARE_NEAR(trial.place(0).x, 0, 1);
            QVERIFY(trial.pose(1).position.z < 2 || std::abs(trial.place(1).x) > 1.3);
        }
        COMPARE_NEAR(trial.place(0).y, 10, 1);
        COMPARE_NEAR(length(trial.pose(1).position - Vec3d{4, 0, 3}), 0, 1);
    }

    void fiftyThousandStandAtOnce() {
        Scenario scenario = town();
        scenario.map.bounds = Bounds{{-260, -260}, {260, 260}};
        place(scenario, {-255, -255}, Vec2d{-255, -240}, dummy);
        for (const Vec2d site : block({0, 0}, 250, 200, 2)) {
            place(scenario, site, {}, wall);
        }
        Trial trial(scenario, currentMath());
        trial.run(6);
        COMPARE_NEAR(trial.place().y, -240, 1);
        QCOMPARE(trial.watch(50'000).isStructure, true);
    }
};

const muster::tests::Suite structuresSuite(muster::tests::run<StructuresTest>);
#include "structures_test.moc"
