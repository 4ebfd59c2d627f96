// Levels of detail, for drawing and for thinking.
#include "core/behavior/rules.h"
#include "core/lod/render_lod.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

using Levels = std::vector<int>;

/// A viewer at the origin. Level 0 reaches 10 m, or 20 m in its sight; level 1 reaches 30 m, or 40 m.
Scenario withViewer(const std::vector<Vec2d>& places, double fieldOfView = 360) {
    Scenario scenario = promptStage();
    LogicLod& lod = scenario.logicLod.emplace();
    lod.levels = {{10, 20, {}, {}}, {30, 40, {}, {10, 5, 10}}};
    lod.viewers.push_back({.position = {}, .fieldOfView = fieldOfView});
    for (const Vec2d position : places) {
        place(scenario, position);
    }
    return scenario;
}

/// With no viewer, everyone is beyond the last level.
Scenario unwatched(Scenario scenario, double rate) {
    LogicLod& lod = scenario.logicLod.emplace();
    lod.farTickRate = lod.farBehaviorRate = lod.farPerceptionRate = rate;
    return scenario;
}

Levels levelsIn(const Trial& trial) {
    const std::vector<AgentPose> poses = posesOf(trial.simulation());
    Levels levels(poses.size());
    std::ranges::transform(poses, levels.begin(), &AgentPose::logicLevel);
    return levels;
}

Tick arrivalOf(const Scenario& scenario) {
    Trial trial(scenario, currentMath());
    while (std::ranges::count(trial.events(), MoveEventKind::Arrived) == 0 &&
           trial.simulation().tick() < 3000) {
        trial.step();
    }
    return trial.simulation().tick();
}

} // namespace

class LodTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void screenSizePicksOneOfFiveRenderLevels() {
        const LodShared lod = makeLodShared({});
        for (std::uint8_t level = 0; const float size : {0.07F, 0.05F, 0.02F, 0.01F, 0.001F}) {
            QCOMPARE(lod.select(size, RenderLevelId::Hidden), RenderLevelId{level++});
        }
        QCOMPARE(lod.levels.front().representation, Representation::Actor);
        QCOMPARE(lod.levels.back().mesh, 4);
        QCOMPARE(screenSizeOf(0.4F, 1.8F, 36), 0.05F);
    }

    void renderLevelIsLostOnlyWellBelowItsSize() {
        const LodShared lod = makeLodShared({});
        QCOMPARE(lod.select(0.055F, RenderLevelId{0}), RenderLevelId{0});
        QCOMPARE(lod.select(0.053F, RenderLevelId{0}), RenderLevelId{1});
        QCOMPARE(lod.select(0.059F, RenderLevelId{1}), RenderLevelId{1});
    }

    void equalSettingsAreSharedWhateverTheirCrc() {
        Scenario scenario = stage({9, 9});
        archetype(scenario).name = "123456789";
        place(scenario, {0, 0});
        place(scenario, {2, 0}, {}, addArchetype(scenario));
        place(scenario, {4, 0}, {}, addArchetype(scenario));
        scenario.archetypes[2].lod.level1.blend = 1;
        // The check value that the CRC-32 standard gives.
        QCOMPARE(makeLodShared(scenario.archetypes[0]).crc, 0xCBF43926U);
        QVERIFY(makeLodShared(scenario.archetypes[1]).crc != 0xCBF43926U);
        QVERIFY(makeLodShared(scenario.archetypes[0]) == makeLodShared(scenario.archetypes[1]));
        QCOMPARE(makeLodShared(scenario.archetypes[2]).levels[1].blend, 1);
    }

    void theMarginRoundEnemiesAllowsForTheFastestBehaviour() {
        Scenario scenario = stage({9, 9});
        archetype(scenario).move.speed = 3;
        archetype(scenario, addArchetype(scenario)).patrol = Patrol{.speedMultiplier = 3};
        archetype(scenario).idle.speedMultiplier = 4;
        const auto battle = battleOf(scenario);
        const Rules rules(battle->scenario, *battle->world, {});
        QCOMPARE(rules.archetypes[0].topSpeed.toDouble(), 12);
        QCOMPARE(rules.archetypes[1].topSpeed.toDouble(), 9);
    }

    void renderSettingsNeverTouchTheHash() {
        Scenario scenario = pitchedBattle(20, 20);
        scenario.agents[7].archetype = addArchetype(scenario);
        Trial plain(scenario, currentMath());
        scenario.archetypes[1].lod.level0.screenSize = 0.5;
        Trial changed(scenario, currentMath());
        plain.run(8);
        changed.run(8);
        QCOMPARE(changed.simulation().hash(), plain.simulation().hash());
    }

    void logicLevelFollowsDistanceAndSight() {
        const std::vector<Vec2d> places{{5, 0}, {15, 0}, {35, 0}, {45, 0}, {-15, 0}, {-35, 0}};
        QCOMPARE(levelsIn({withViewer(places), currentMath()}), (Levels{0, 0, 1, 2, 0, 1}));
        QCOMPARE(levelsIn({withViewer(places, 90), currentMath()}), (Levels{0, 0, 1, 2, 1, 2}));
        Scenario walled = withViewer(places);
        addWall(walled, {8, -5}, {9, 5});
        QCOMPARE(levelsIn({walled, currentMath()}), (Levels{0, 1, 2, 2, 0, 1}));
    }

    void significanceFallsEvenlyAcrossTheLevels() {
        Trial trial(withViewer({{10, 0}, {30, 0}, {50, 0}}), currentMath());
        for (int agent = 0; const double expected : {0.75, 0.25, 0.0}) {
            COMPARE_NEAR(trial.watch(agent++).updateRate.value().significance, expected, 0.001);
        }
    }

    void fullLevelKeepsTheMostSignificantAndTheHero() {
        Scenario scenario = withViewer({{8, 0}, {2, 0}, {6, 0}, {4, 0}});
        scenario.logicLod.value().levels[0].maxCount = 2;
        scenario.logicLod.value().levels[1].maxCount = 1;
        QCOMPARE(levelsIn({scenario, currentMath()}), (Levels{2, 0, 1, 0}));
        place(scenario, {55, 0}, {}, addArchetype(scenario));
        scenario.archetypes[1].lod.lastLogicLevel = 0;
        QCOMPARE(levelsIn({scenario, currentMath()}), (Levels{2, 0, 2, 1, 0}));
    }

    void commandsMoveAddAndRemoveViewers() {
        Trial trial(withViewer({{19, 0}, {-50, 0}}), currentMath());
        const auto levelsAfter = [&](int id, std::optional<double> x) {
            trial.give(ViewerCommand{static_cast<ViewerId>(id),
                                     x ? std::optional(Viewer{.position = {{*x, 0}}}) : std::nullopt});
            trial.run(0.5);
            return levelsIn(trial);
        };
        // At 21 m it is within the tenth that hysteresis allows.
        QCOMPARE(levelsAfter(0, -2), (Levels{0, 2}));
        QCOMPARE(levelsAfter(0, -4), (Levels{1, 2}));
        QCOMPARE(levelsAfter(0, -2), (Levels{1, 2}));
        QCOMPARE(levelsAfter(1, -55), (Levels{1, 0}));
        QCOMPARE(levelsAfter(0, {}), (Levels{2, 0}));
    }

    void farAgentMakesFullMovesAtItsRate() {
        Scenario scenario = promptStage();
        place(scenario, {-50, 1}, Vec2d{50, 1});
        Trial trial(unwatched(scenario, 5), currentMath());
        trial.run(2);
        int full = 0;
        for (int tick = 0; tick < 120; ++tick) {
            full += trial.watch().updateRate.value().coasted ? 0 : 1;
        }
        QCOMPARE(full, 20);
    }

    void anAgentWithAnEnemyNearIsAtTheFirstLevel() {
        Scenario scenario = unwatched(fighterAndDummy({12, 0}), 1);
        archetype(scenario).reinforce.radius = 0;
        place(scenario, {-40, 0});
        scenario.logicLod.value().levels[0].maxCount = 1;
        QCOMPARE(levelsIn({scenario, currentMath()}), (Levels{0, 0, 3}));
    }

    void farAgentTakesUpAnOrderAtOnce() {
        Scenario scenario = unwatched(arena(), 1);
        place(scenario, {0, 0}, {}, dummy);
        scenario.orders.push_back({.agents = {0}, .goal = Point{{30, 0}}, .when = {.time = 1.2}});
        Trial trial(scenario, currentMath());
        trial.run(1.3);
        QCOMPARE_GT(trial.speed(), 1);
    }

    void farAgentDoesNotFallBehind() {
        for (const NavigationMode mode : {NavigationMode::FlowField, NavigationMode::AStar}) {
            Scenario scenario = promptStage(mode);
            addWall(scenario, {-10, -60}, {-9.9, 10});
            addWall(scenario, {10, -10}, {10.1, 60});
            place(scenario, {-30, 0}, Vec2d{30, 0});
            COMPARE_NEAR(arrivalOf(unwatched(scenario, 1)), arrivalOf(scenario), 15);
        }
    }

    void farAgentsTunnelNeitherWallsNorEachOther() {
        Scenario scenario = promptStage();
        archetype(scenario).move.speed = 8;
        addWall(scenario, {0, 10}, {0.05, 60});
        place(scenario, {-30, 0}, Vec2d{30, 0});
        place(scenario, {30, 0}, Vec2d{-30, 0});
        place(scenario, {-30, 35}, Vec2d{30, 35});
        Trial trial(unwatched(scenario, 1), currentMath());
        for (int tick = 0; tick < 300; ++tick) {
            trial.step();
            QCOMPARE_GT(length(trial.place(0) - trial.place(1)), 0.75);
            QCOMPARE_LT(trial.place(2).x, -0.39);
        }
        COMPARE_NEAR(trial.place(0).x, 30, 0.6);
    }
};

const tests::Suite lodSuite(tests::run<LodTest>);
#include "lod_test.moc"
