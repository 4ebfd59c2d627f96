// A fault is planted in a busy scene. A shrink must leave the fault's own parts, and nothing else.
#include "core/scenario/scenario_file.h"
#include "core/trials/checks.h"
#include "core/trials/shrink.h"
#include "tests/core/refusal.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

class ShrinkTest : public QObject {
    Q_OBJECT

    static constexpr Tick patience = 30 * 30;

    /// Walkers, houses, a gate, mud, orders and an unused archetype, all south of y = -15.
    static Scenario busyScene(NavigationMode mode = NavigationMode::Direct) {
        Scenario scenario = stage({40, 40}, mode);
        addArchetype(scenario);
        for (const Vec2d point : block({-30, -30}, 4, 3, 2)) {
            place(scenario, point, point + Vec2d{10, 0}).squad = "walkers";
        }
        for (const double x : {10, 16, 22}) {
            addWall(scenario, {x, -20}, {x + 2, -18});
        }
        scenario.map.gates.push_back({.name = "postern", .polygon = {{30, -20}, {32, -20}, {32, -18}}});
        AreaSpec& mud = scenario.map.areas.emplace_back();
        mud.polygon = {{0, -38}, {5, -38}, {5, -34}};
        mud.kind = "mud";
        scenario.orders = {{.kind = OrderKind::OpenGate, .gate = "postern"},
                           {.kind = OrderKind::Stop, .agents = {3, 7}, .when = {.time = 1}},
                           {.kind = OrderKind::Hold, .squad = "walkers", .when = {.time = 9}}};
        scenario.victory = {{TeamId{0}, {.time = 1000}}};
        scenario.expect = {{.kind = ExpectationKind::Arrives, .agents = {2}}};
        return scenario;
    }

    static Spawner spawnerAt(Vec2d position, int count, std::optional<Vec2d> goal) {
        Spawner spawner;
        spawner.count = count;
        spawner.archetypes.emplace_back();
        spawner.generators.emplace_back().position = {position};
        spawner.goal = goal ? std::optional(Point{*goal}) : std::nullopt;
        return spawner;
    }

    static Scenario shrunk(const Scenario& scenario, IncidentKind kind, int threads = 2) {
        return shrink({battleOf(scenario)}, {kind, patience}, {threads}).value().battle.scenario;
    }

    /// Whether its expectation fails once it has been written, read and baked afresh.
    static bool failsItsCheck(const Scenario& scenario) {
        const auto run = runOf(parseScenario(formatScenario(scenario)));
        const std::vector<CheckResult> results = runChecks(*run);
        return results.size() == 1 && !results[0].passed;
    }

    static void requireLeft(const Scenario& scenario, IncidentKind kind, ScenarioSize size) {
        QVERIFY2(sizeOf(scenario) == size, formatScenario(scenario).c_str());
        QVERIFY(scenario.victory.empty());
        QCOMPARE(scenario.expect.at(0).incident, kind);
        QVERIFY(failsItsCheck(scenario));
    }

    static QString refusalOf(const RunSource& source, const ShrinkGoal& goal) {
        return tests::refusalFrom([&] { shrink(source, goal); });
    }

private Q_SLOTS:
    void leavesOneThatIsStuckAndItsWall() {
        Scenario scenario = busyScene();
        addWall(scenario, {-20, 12.4}, {20, 13});
        const Placement victim = place(scenario, {0, 0}, Vec2d{0, 30});
        Scenario left = shrunk(scenario, IncidentKind::Stuck);
        requireLeft(left, IncidentKind::Stuck, {1, 1, 0});
        QCOMPARE(left.agents[0].position, victim.position);
        QCOMPARE(left.map.obstacles.at(0), scenario.map.obstacles.back());
        QCOMPARE(left.archetypes.size(), 1U);

        left.map.obstacles.clear();
        QVERIFY(!failsItsCheck(left));
    }

    void renumbersTheOrderThatCausesIt() {
        Scenario scenario = busyScene(NavigationMode::FlowField);
        addWall(scenario, {8, -4}, {16, 4});
        place(scenario, {0, 0});
        scenario.orders.push_back({.agents = {5, 12}, .goal = Point{{12, 0}}, .when = {.time = 3}});
        const Scenario left = shrunk(scenario, IncidentKind::Unreachable);
        requireLeft(left, IncidentKind::Unreachable, {1, 1, 1});
        QCOMPARE(left.orders[0].agents, std::vector{0});
        QCOMPARE(left.orders[0].when, Trigger{});
    }

    void leavesOneThatCirclesAndTheStatueOnItsGoal() {
        Scenario scenario = busyScene();
        const ArchetypeId flanker = addArchetype(scenario);
        archetype(scenario, flanker).traffic.flank = 5;
        archetype(scenario, flanker).traffic.jamTurn = 5;
        const ArchetypeId statue = addArchetype(scenario);
        archetype(scenario, statue).collider.radius = 1;
        archetype(scenario, statue).move.enabled = false;
        place(scenario, {-11, 0}, Vec2d{0, 0}, flanker);
        place(scenario, {0, 0}, {}, statue);
        requireLeft(shrunk(scenario, IncidentKind::Orbit), IncidentKind::Orbit, {2, 0, 0});
    }

    /// They push on one another in a dead end, with forces far too strong for the tick.
    void leavesThoseThatShake() {
        Scenario scenario = stage({20, 20});
        Archetype& unit = archetype(scenario);
        unit.move.speed = 10;
        unit.move.acceleration = unit.move.deceleration = 1000;
        unit.move.turnRate = 3600;
        unit.avoidance.solver = Solver::ForceField;
        unit.avoidance.forceStrength = 4;
        unit.collision.softness = 0.5;
        unit.pressure.repulsion = 2;
        addWall(scenario, {0, -20}, {1, 20});
        addWallWithGap(scenario, -10, 0, 6);
        addWall(scenario, {10, 10}, {12, 12});
        for (const Vec2d point : block({-5, 0}, 5, 5)) {
            place(scenario, point, Vec2d{15, 0});
        }
        for (const Vec2d point : block({10, -10}, 3, 3)) {
            place(scenario, point);
        }
        const Scenario left = shrunk(scenario, IncidentKind::Jitter);
        QVERIFY(left.agents.size() < 25 && left.map.obstacles.size() <= 3);
        QVERIFY(
            std::ranges::all_of(left.agents, [](const Placement& agent) { return agent.goal.has_value(); }));
        QVERIFY(failsItsCheck(left));
    }

    void leavesTwoInsideEachOther() {
        Scenario scenario = busyScene();
        const ArchetypeId ghost = addArchetype(scenario);
        archetype(scenario, ghost).avoidance.ignoreGroups = {0};
        archetype(scenario, ghost).move.acceptanceRadius = 0.1;
        place(scenario, {-9, 0}, Vec2d{0, 0}, ghost);
        place(scenario, {0, 0}, {}, ghost);
        requireLeft(shrunk(scenario, IncidentKind::Overlap), IncidentKind::Overlap, {2, 0, 0});
    }

    void leavesOneThatFallsAndItsLedge() {
        Scenario scenario = busyScene();
        scenario.map.boxes.push_back({{0, 0, 0}, {12, 12, 6}});
        place(scenario, {0, 0}, Vec2d{20, 0}).position.z = 6;
        requireLeft(shrunk(scenario, IncidentKind::Fell), IncidentKind::Fell, {1, 1, 0});
    }

    void placesOneOfASpawnersLateWave() {
        Scenario scenario = busyScene(NavigationMode::FlowField);
        addWall(scenario, {8, -4}, {16, 4});
        scenario.spawners = {spawnerAt({-30, 30}, 9, {}), spawnerAt({-10, 0}, 20, Vec2d{12, 0})};
        scenario.spawners[1].start = 4;
        scenario.spawners[1].waves = 3;
        const Scenario left = shrunk(scenario, IncidentKind::Unreachable);
        requireLeft(left, IncidentKind::Unreachable, {1, 1, 0});
        QVERIFY(left.spawners.empty());
    }

    void keepsToTheIncidentOfTheAgentsAskedFor() {
        Scenario scenario = stage({40, 40}, NavigationMode::FlowField);
        for (const double y : {-20, 20}) {
            addWall(scenario, {8, y - 4}, {16, y + 4});
            scenario.spawners.push_back(spawnerAt({-10, y}, 4, Vec2d{12, y}));
        }
        for (const auto& [agent, wall] : {std::pair(AgentId{1}, 0), {AgentId{6}, 1}}) {
            const Scenario left =
                shrink({battleOf(scenario)}, {IncidentKind::Unreachable, patience, {agent}})->battle.scenario;
            QCOMPARE(left.map.obstacles, std::vector{scenario.map.obstacles[wall]});
        }
    }

    void leavesOutFineCutsThatArePastItsBudget() {
        // Each of 24 pieces of a wall is needed to shut the agent off from its goal.
        Scenario scenario = stage({10, 24}, NavigationMode::AStar);
        for (int y = -24; y < 24; y += 2) {
            addWall(scenario, {0, y + 0.0}, {1, y + 2.0});
        }
        place(scenario, {-5, 0}, Vec2d{5, 0});
        ShrinkGoal goal{IncidentKind::Unreachable, 30};
        const Shrunk whole = shrink({battleOf(scenario)}, goal).value();
        goal.passBudget = 0;
        const Shrunk hasty = shrink({battleOf(scenario)}, goal).value();
        QVERIFY(whole.isMinimal && !hasty.isMinimal);
        QCOMPARE(whole.battle.scenario.map.obstacles.size(), 24U);
        QCOMPARE(whole.trials - hasty.trials, 24U);
    }

    void isTheSameOnAnyNumberOfThreads() {
        Scenario scenario = busyScene();
        addWall(scenario, {-20, 12.4}, {20, 13});
        scenario.spawners = {spawnerAt({0, 0}, 30, Vec2d{0, 30})};
        const auto withThreads = [&](int threads) {
            return shrink({battleOf(scenario)}, {IncidentKind::Stuck, patience}, {threads}).value();
        };
        const Shrunk alone = withThreads(1);
        const Shrunk shared = withThreads(5);
        QCOMPARE(formatScenario(shared.battle.scenario), formatScenario(alone.battle.scenario));
        QCOMPARE(shared.trials, alone.trials);
    }

    void restagesWhatCommandsBroughtAbout() {
        Scenario scenario = busyScene();
        addWall(scenario, {-20, 12.4}, {20, 13});
        Placement late = place(scenario, {0, 0}, Vec2d{0, 30});
        scenario.agents.pop_back();
        CommandLog commands;
        commands.add(150, PlaceCommand{std::make_shared<const Placement>(late)});
        const Shrunk left =
            shrink({battleOf(scenario), nullptr, commands, 150}, {IncidentKind::Stuck, patience}).value();
        // It walks 12 m at 3 m/s, and the restaging is 3 s before it stops.
        QVERIFY(std::abs(left.restagedAt.value() - (150 + 30)) <= 15);
        requireLeft(left.battle.scenario, IncidentKind::Stuck, {1, 1, 0});
    }

    void saysWhyItCannot() {
        Scenario scenario = stage({20, 20});
        place(scenario, {0, 0}).control = Control::External;
        CommandLog shaking;
        for (Tick tick = 1; tick <= 150; ++tick) {
            shaking.add(tick, DriveCommand{AgentId{0}, {0.05 * (tick % 2), 0, 0}});
        }
        const RunSource source{battleOf(scenario), nullptr, shaking, 150};
        QVERIFY(refusalOf(source, {IncidentKind::Jitter, 150}).contains("that a scenario cannot hold"));
        QCOMPARE(refusalOf(source, {IncidentKind::Fell, 150}).trimmed(),
                 R"(no "fell" incident happens within 150 ticks; the run has these kinds: jitter)");
    }

    void stopsWhenAsked() {
        Scenario scenario = busyScene();
        addWall(scenario, {-20, 12.4}, {20, 13});
        place(scenario, {0, 0}, Vec2d{0, 30});
        std::stop_source stop;
        QVERIFY(!shrink({battleOf(scenario)}, {IncidentKind::Stuck, patience}, {.stop = stop.get_token()},
                        [&](double /*share*/) { stop.request_stop(); }));
    }
};

const tests::Suite shrinkSuite(tests::run<ShrinkTest>);
#include "shrink_test.moc"
