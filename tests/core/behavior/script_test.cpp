// Spawners that wait for triggers and give orders, and triggers that repeat.
#include "core/scenario/check.h"
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

Spawner& addReserve(Scenario& scenario, TeamId team) {
    Generator generator;
    generator.position = {{0, 20}};
    Spawner& spawner = scenario.spawners.emplace_back();
    spawner.team = team;
    spawner.archetypes = {{dummy}};
    spawner.generators = {generator};
    return spawner;
}

/// One for each agent that comes.
Ticks spawnTicks(Trial& trial, double seconds) {
    Ticks ticks;
    for (int step = 0; step < seconds * 30; ++step) {
        const std::size_t before = trial.simulation().agentsMade();
        trial.step();
        ticks.insert(ticks.end(), trial.simulation().agentsMade() - before, trial.simulation().tick());
    }
    return ticks;
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void wavesCountFromEachFiring() {
        Scenario scenario = arena();
        Spawner& spawner = addReserve(scenario, TeamId{0});
        spawner.start = 0.5;
        spawner.waves = 2;
        spawner.interval = 1;
        spawner.when = Trigger{.time = 1, .repeat = Repeat{.after = 4, .times = 2}};
        Trial trial(scenario, currentMath());
        // It fires at ticks 31 and 151. The spawner's time starts in the tick after.
        QCOMPARE(spawnTicks(trial, 15), (Ticks{47, 77, 167, 197}));
    }

    void aTriggerDoesNotFireAgainAmidItsWaves() {
        Scenario scenario = arena();
        Spawner& spawner = addReserve(scenario, TeamId{0});
        spawner.start = 1;
        spawner.when = Trigger{.repeat = Repeat{.after = 0.1}};
        Trial trial(scenario, currentMath());
        QCOMPARE(spawnTicks(trial, 3.5), (Ticks{32, 63, 94}));
    }

    void reinforcementsThatALastLossBringsPutOffTheDefeat() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        const Trigger wipedOut{.losses = Losses{.team = TeamId{1}}};
        addReserve(scenario, TeamId{1}).when = wipedOut;
        scenario.victory.push_back({.team = TeamId{0}, .when = wipedOut});
        Trial trial(scenario, currentMath());
        // The fifth blow of 20 falls at tick 131, the trigger sees that at 132, and the wave comes at 133.
        QCOMPARE(spawnTicks(trial, 6), Ticks{133});
        QVERIFY(!trial.simulation().outcome());
        trial.give(DamageCommand{.agents = AgentId{2}, .amount = 100});
        trial.run(1);
        QCOMPARE(trial.simulation().outcome().value().winner, std::optional(TeamId{0}));
    }

    void aWaveThatMayNeverComePutsOffNoVictory() {
        Scenario scenario = fighterAndDummy({1.3, 0});
        addReserve(scenario, TeamId{1}).when = Trigger{.entered = AreaEntered{.area = {{30, 30}, {31, 31}}}};
        scenario.victory.push_back({.team = TeamId{0}, .when = {.losses = Losses{.team = TeamId{1}}}});
        Trial trial(scenario, currentMath());
        trial.run(6);
        QCOMPARE(trial.simulation().outcome().value().tick, 132);
    }

    void eachWaveFollowsItsSpawnersOrdersInTurn() {
        Scenario scenario = arena();
        Spawner& spawner = addReserve(scenario, TeamId{0});
        spawner.waves = 2;
        spawner.interval = 10;
        spawner.orders = {{.kind = OrderKind::Move, .goal = Point{{9, 20}}},
                          {.kind = OrderKind::Move, .goal = Point{{9, 11}}}};
        // A team's standing order does not take them from their own.
        scenario.orders.push_back(
            {.kind = OrderKind::Move, .team = TeamId{0}, .goal = Point{{-20, 0}}, .when = {.time = 9}});
        Trial trial(scenario, currentMath());
        trial.run(8);
        QVERIFY(length(trial.place(0) - Vec2d{9, 11}) < 1);
        trial.run(4.5);
        COMPARE_NEAR(trial.place(1).y, 20, 0.1);
        trial.run(6);
        QVERIFY(length(trial.place(1) - Vec2d{9, 11}) < 1);
    }

    void anOrderThatRepeatsIsGivenAgain() {
        Scenario scenario = arena();
        place(scenario, {0, 0}, {}, dummy);
        const auto shuttle = [](double x, double time) {
            return Order{.kind = OrderKind::Move,
                         .agents = {0},
                         .goal = Point{{x, 0}},
                         .when = {.time = time, .repeat = Repeat{.after = 8, .times = 2}}};
        };
        scenario.orders = {shuttle(6, 0), shuttle(0, 4)};
        Trial trial(scenario, currentMath());
        for (const double x : {6, 0, 6, 0, 0}) {
            trial.run(4);
            COMPARE_NEAR(trial.place().x, x, 1);
        }
    }

    void aSpawnersScriptIsChecked() {
        Scenario scenario = arena();
        Spawner& spawner = addReserve(scenario, TeamId{0});
        spawner.when = Trigger{.gateDestroyed = "postern"};
        spawner.orders = {{.kind = OrderKind::Move}};
        const Problems problems = checkScenario(scenario);
        QCOMPARE(problems.size(), 2U);
        QCOMPARE(problems[0].place, "spawners[0].when.gateDestroyed");
        QCOMPARE(problems[1].place, "spawners[0].orders[0].goal");
    }
};

const tests::Suite scriptSuite(tests::run<ScriptTest>);
#include "script_test.moc"
