// Nothing but the battle picks the winner: not ids, the tick rate or a viewer.
#include "tests/core/behavior/arena.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

Scenario atRate(Scenario scenario, int tickRate) {
    scenario.sim.tickRate = tickRate;
    return scenario;
}

/// Every agent has a goal of its own behind a wall, so each needs a search. Sides are mirrored in x = 0.
void addRunners(Scenario& scenario, int side, TeamId team) {
    addWall(scenario, {side * 30.0, -50}, {side * 31.0, 50});
    for (const Vec2d start : block({45, 0}, 15, 40)) {
        place(scenario, {side * start.x, start.y}, Vec2d{side * (start.x - 35), start.y}).team = team;
    }
}

/// The mean tick at which the agents west and east of x = 0 first have a route round their wall.
std::array<double, 2> meanPlanningTicks(const Scenario& scenario) {
    Trial trial(scenario, currentMath());
    std::array<double, 2> means{};
    for (int tick = 1; tick <= 30; ++tick) {
        trial.step();
        for (std::uint32_t id = 0; id < scenario.agents.size(); ++id) {
            const bool waits = trial.simulation().pathOf(AgentId{id}).size() < 2;
            means[scenario.agents[id].position.xy.x > 0 ? 1 : 0] += waits ? 1.0 / 600 : 0;
        }
    }
    return means;
}

} // namespace

class FairnessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void lowerIdsDoNotGetTheirRoutesFirst() {
        for (const int secondTeam : {0, 1}) {
            Scenario scenario = promptStage(NavigationMode::AStar);
            addRunners(scenario, -1, TeamId{0});
            addRunners(scenario, 1, static_cast<TeamId>(secondTeam));
            const auto [west, east] = meanPlanningTicks(scenario);
            QCOMPARE_GT(west, 1.5);
            COMPARE_NEAR(west, east, 0.5);
        }
    }

    void nobodyStandsWaitingForARoute() {
        Scenario scenario = promptStage(NavigationMode::AStar);
        addRunners(scenario, 1, TeamId{1});
        addRunners(scenario, -1, TeamId{0});
        Trial trial(scenario, currentMath());
        trial.step();
        const std::vector<AgentPose> poses = posesOf(trial.simulation());
        QVERIFY(std::ranges::all_of(poses, [](const AgentPose& pose) { return pose.wantedSpeed > 0; }));
    }

    void theSeedAndNotTheIdPicksWhoBacksOutOfALane() {
        int firstWins = 0;
        for (std::uint64_t seed = 1; seed <= 24; ++seed) {
            Scenario scenario = promptStage();
            scenario.sim.seed = seed;
            addWallWithGap(scenario, -8, 8, 1.1);
            place(scenario, {-6, 0}, Vec2d{20, 0});
            place(scenario, {6, 0}, Vec2d{-20, 0});
            Trial trial(scenario, currentMath());
            trial.run(4);
            firstWins += trial.place(0).x > 0 ? 1 : 0;
        }
        COMPARE_NEAR(firstWins, 12, 6);
    }

    void aCooldownKeepsItsRemainder() {
        for (const int tickRate : {10, 24, 30, 45, 120}) {
            for (const double cooldown : {0.02, 0.25, 0.37}) {
                Scenario scenario = atRate(fighterAndDummy({1.3, 0}), tickRate);
                weapon(scenario) = {.damage = 0.01, .cooldown = cooldown};
                Chronicle trial(scenario, currentMath());
                trial.fight(20);
                COMPARE_NEAR(trial.wounds(1) * 100, 20 / cooldown, 1.01);
            }
        }
    }

    void wavesKeepTheirRemainder() {
        for (const int tickRate : {10, 30, 45}) {
            for (const double interval : {0.01, 0.25}) {
                Scenario scenario = atRate(promptStage(), tickRate);
                scenario.spawners.push_back({.archetypes = {{}},
                                             .generators = {{.shape = GeneratorShape::Area, .radius = 50}},
                                             .waves = 1000,
                                             .interval = interval});
                Trial trial(scenario, currentMath());
                trial.run(5);
                COMPARE_NEAR(static_cast<double>(trial.simulation().agentsMade()), 5 / interval + 1, 1);
            }
        }
    }

    void aBattleIsTheSameAtTenFifteenAndThirtyTicksASecond() {
        const auto hashAt = [](int tickRate) {
            Trial trial(atRate(pitchedBattle(30, 20), tickRate), currentMath());
            trial.run(14);
            return trial.simulation().hash();
        };
        QCOMPARE(hashAt(10), hashAt(30));
        QCOMPARE(hashAt(15), hashAt(30));
    }

    void aSlowTickHasTheEventsOfAllItsSteps() {
        Scenario scenario = atRate(fighterAndDummy({1.3, 0}), 10);
        weapon(scenario) = {.damage = 25, .cooldown = 0.45, .windUp = 0.05, .swing = 0};
        scenario.victory.push_back({.when = {.losses = Losses{.team = TeamId{1}}}});
        Chronicle trial(scenario, currentMath());
        trial.fight(1);
        const auto saved = scenes::storedAndRead(trial.simulation());
        trial.fight(1);
        // At 0.05, 0.5, 0.95 and 1.4 s after the first step, which ends at 0.03 s.
        QCOMPARE(trial.ticksOf(BattleEventKind::Hit, 1), (Ticks{1, 6, 10, 15}));
        QCOMPARE(trial.simulation().outcome().value().tick, 15);
        trial.simulation().restore(*saved);
        QCOMPARE(trial.simulation().tick(), 10);
        QCOMPARE(trial.simulation().results().events.size(), 2U);
    }

    void inputAndADriveLastForAWholeSlowTick() {
        Scenario scenario = atRate(promptStage(), 10);
        place(scenario, {0, 0}).control = Control::Player;
        place(scenario, {0, 10}).control = Control::External;
        Trial trial(scenario, currentMath());
        for (int tick = 1; tick <= 10; ++tick) {
            trial.give(InputCommand{AgentId{0}, {1, 0}});
            trial.give(DriveCommand{AgentId{1}, {0.5 * tick, 10, 0}});
            trial.step();
        }
        COMPARE_NEAR(trial.speed(0), 3, 0.01);
        COMPARE_NEAR(trial.speed(1), 5, 0.01);
        COMPARE_NEAR(trial.place(1).x, 5, 0.001);
    }

    void oneWhoIsPlacedAndDrivenInOneSlowTickStandsStill() {
        Trial trial(atRate(promptStage(), 10), currentMath());
        trial.give(PlaceCommand{
            std::make_shared<Placement>(Placement{.position = {{30, 30}}, .control = Control::External})});
        trial.give(DriveCommand{AgentId{0}, {30, 30, 0}});
        trial.step();
        COMPARE_NEAR(trial.speed(), 0, 0.01);
        COMPARE_NEAR(trial.place().x, 30, 0.001);
    }

    void aRaceIsTheSameWhereverTheViewerStands() {
        Scenario scenario = stage({60, 60}, NavigationMode::FlowField);
        addWallWithGap(scenario, -20, -19, 2);
        for (const Vec2d start : block({-40, 0}, 8, 8)) {
            place(scenario, start, Vec2d{10, 0});
        }
        scenario.victory.push_back(
            {.when = {.entered = AreaEntered{.area = {{0, -9}, {20, 9}}, .count = 40}}});
        const auto finish = [&] {
            Trial trial(scenario, currentMath());
            trial.run(30);
            return trial.simulation().outcome().value().tick;
        };
        const Tick withoutLevels = finish();
        scenario.logicLod.emplace();
        QCOMPARE(finish(), withoutLevels);
    }

    void aFightIsTheSameWhereverTheViewerStands() {
        for (const bool shoots : {false, true}) {
            Scenario scenario = arena();
            if (shoots) {
                weapon(scenario) = {.damage = 14, .range = 25, .projectile = ProjectileSpec{.spread = 1.5}};
            }
            for (const Vec2d start : block({45, 0}, 3, 10)) {
                place(scenario, -start, Vec2d{20, 0});
                placeEnemy(scenario, start, Vec2d{-20, 0}, fighter);
            }
            const auto survivors = [&] {
                Trial trial(scenario, currentMath());
                while (positionsIn(trial.simulation()).size() > 40) {
                    trial.step();
                }
                return positionsIn(trial.simulation());
            };
            const std::vector<Vec2d> withoutLevels = survivors();
            for (const double x : {-59, 59}) {
                scenario.logicLod =
                    LogicLod{.viewers = {{.position = {{x, 0}}, .yaw = 90, .fieldOfView = 90}}};
                QVERIFY(survivors() == withoutLevels);
            }
        }
    }
};

const tests::Suite fairnessSuite(tests::run<FairnessTest>);
#include "fairness_test.moc"
