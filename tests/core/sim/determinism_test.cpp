// However a run is computed or looked at, it is the same run.
#include "core/scenario/scenario_file.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <hwy/targets.h>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr int medleySize = 180;

/// Every model, solver, way of routing and control, crowded into a gate from both sides.
Scenario medley() {
    Scenario scenario = stage({26, 14}, NavigationMode::FlowField);
    addWallWithGap(scenario, -0.5, 0.5, 5);
    for (const MoveModel model : {MoveModel::Creature, MoveModel::Vehicle, MoveModel::Aircraft}) {
        for (const Solver solver : {Solver::Orca, Solver::ForceField}) {
            Archetype& kind = archetype(scenario, addArchetype(scenario));
            kind.move.model = model;
            kind.avoidance.solver = solver;
            kind.avoidance.lengthScale = solver == Solver::Orca ? 1.5 : 1;
            kind.aircraft.hoverHeight = {0.5, 2};
            kind.collision.iterations = static_cast<int>(scenario.archetypes.size()) / 2;
            kind.navigation.mode = static_cast<NavigationMode>(scenario.archetypes.size() % 3);
        }
    }
    for (const double side : {-1, 1}) {
        for (const Vec2d start : block({side * 6, 0}, 9, 10, 1)) {
            const std::size_t id = scenario.agents.size();
            Placement& agent = place(scenario, start, Vec2d{side * -18, 0}, static_cast<ArchetypeId>(id % 7));
            agent.scale = id % 5 == 0 ? 1.3 : 1;
        }
    }
    scenario.agents[0].control = Control::Player;
    scenario.agents[1].control = Control::External;
    scenario.agents[3].position = scenario.agents[2].position;
    scenario.sim.math = currentMath();
    return scenario;
}

std::vector<Command> medleyCommands(Tick tick) {
    const auto agent = static_cast<AgentId>(tick * 7 % medleySize);
    const std::array<Command, 5> inTurn{LaunchCommand{agent, {4, -3, 6}}, SlowCommand{agent, 0.5, 1},
                                        ReturnCommand{agent}, MoveCommand{agent, {{0, 10}}},
                                        StopCommand{agent}};
    return {InputCommand{AgentId{0}, {1, 0.2}}, DriveCommand{AgentId{1}, {tick * 0.05 - 10, -3, 0}},
            inTurn[tick % inTurn.size()]};
}

/// The medley at war, with every kind of blow, a formation, waves, a gate that falls and logic levels.
Scenario melee() {
    Scenario scenario = medley();
    const std::array attacks{Attack{.damage = 30, .range = 1, .accuracy = 0.8},
                             Attack{.range = 8, .projectile = ProjectileSpec{.spread = 5}, .slow = Slow{}},
                             Attack{.area = muster::Blast{.friendlyFire = true}, .knockback = Knockback{}}};
    for (std::size_t nth = 0; Archetype & kind : scenario.archetypes) {
        kind.attack = attacks[nth++ % attacks.size()];
    }
    archetype(scenario).patrol = Patrol{.wait = 0};
    archetype(scenario).appear.emplace();
    for (Placement& agent : scenario.agents) {
        agent.team = TeamId{agent.position.xy.x > 0};
        agent.squad = agent.position.xy.y > 0 && agent.position.xy.x < 0 ? "van" : "";
    }
    scenario.map.gates.push_back(
        {.name = "door", .polygon = {{-0.2, -2.5}, {0.2, -2.5}, {0.2, 2.5}, {-0.2, 2.5}}, .health = 100});
    Spawner& spawner = scenario.spawners.emplace_back();
    spawner.team = TeamId{1};
    spawner.count = 8;
    spawner.waves = 9;
    spawner.interval = 1;
    spawner.archetypes.emplace_back();
    spawner.generators.emplace_back().shape = GeneratorShape::Area;
    spawner.lifetime = 4;
    scenario.orders = {{.kind = OrderKind::Attack, .squad = "van", .gate = "door"},
                       {.kind = OrderKind::AttackMove,
                        .squad = "van",
                        .goal = Point{{20, 0}},
                        .formation = FormationSpec{},
                        .when = {.gateDestroyed = "door"}}};
    scenario.logicLod.emplace().levels = {{3, 6, 20, {}}, {8, 10, {}, {10, 5, 10}}};
    return scenario;
}

std::vector<Command> meleeCommands(Tick tick) {
    return {ViewerCommand{ViewerId{0}, Viewer{.position = {{tick * 0.1 - 10, 0}}, .fieldOfView = 120}},
            InputCommand{AgentId{0}, {1, 0.2}}};
}

struct Fixture {
    std::shared_ptr<const Battle> battle;
    std::vector<Command> (*commands)(Tick);

    /// `split(tick)` is the share of the first move sub-tick.
    Hash hashAfter200(const RunOptions& options, double (*split)(Tick) = nullptr) const {
        const auto simulation = Simulation::create(battle, options);
        for (Tick tick = 0; tick < 200; ++tick) {
            simulation->beginTick(commands(tick));
            simulation->moveFirst(split ? split(tick) : 1);
            simulation->moveRest();
        }
        return simulation->hash();
    }
};

std::vector<Fixture> fixtures() {
    return {{battleOf(medley()), medleyCommands}, {battleOf(melee()), meleeCommands}};
}

/// Large enough for every stage to be shared among threads.
Fixture siege() {
    Scenario scenario = loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/siege.json");
    scenario.sim.math = currentMath();
    return {battleOf(scenario), [](Tick) { return std::vector<Command>(); }};
}

bool probesMatchNextTick(Simulation& simulation, std::size_t agents, std::span<const Command> commands) {
    simulation.beginTick(commands);
    std::vector<MoveRecord> records;
    for (std::uint32_t id = 0; id < agents; ++id) {
        if (std::optional<MoveRecord> record = simulation.probe(AgentId{id})) {
            records.push_back(std::move(*record));
        }
    }
    simulation.moveFirst(0.5);
    simulation.moveRest();
    return !records.empty() && std::ranges::all_of(records, [&](const MoveRecord& record) {
        const AgentPose pose = simulation.pose(record.agent).value();
        return record.position == pose.position && as<float>(record.velocityAfter) == pose.velocity;
    });
}

} // namespace

class DeterminismTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void threadsAndSplitsChangeNothing() {
        for (const Fixture& fixture : fixtures()) {
            const Hash expected = fixture.hashAfter200({.threads = 1});
            QCOMPARE(fixture.hashAfter200({.threads = 2}), expected);
            QCOMPARE(fixture.hashAfter200({.threads = 7}), expected);
            QCOMPARE(fixture.hashAfter200({.threads = 1}, [](Tick tick) { return tick * 37 % 101 / 100.0; }),
                     expected);
        }
    }

    void siegeHasOneHashHoweverItIsRun() {
        const Fixture fixture = siege();
        QCOMPARE(fixture.hashAfter200({.threads = 3, .simd = Simd::Scalar}),
                 fixture.hashAfter200({.threads = 1}));
    }

    void instructionSetsChangeNothing() {
        for (const Fixture& fixture : fixtures()) {
            const Hash expected = fixture.hashAfter200({.threads = 1, .simd = Simd::Scalar});
            for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(target);
                const Hash actual = fixture.hashAfter200({.threads = 1});
                hwy::SetSupportedTargetsForTest(0);
                QVERIFY2(actual == expected, hwy::TargetName(target));
            }
        }
    }

    void seedChangesTheRun() {
        Scenario reseeded = medley();
        reseeded.sim.seed = 2;
        QVERIFY((Fixture{battleOf(reseeded), medleyCommands}.hashAfter200({}) !=
                 Fixture{battleOf(medley()), medleyCommands}.hashAfter200({})));
    }

    void restoringIntoAColdSimulationChangesNothing() {
        const auto battle = battleOf(medley());
        const auto warm = Simulation::create(battle);
        for (Tick tick = 0; tick < 120; ++tick) {
            const auto cold = Simulation::create(battle);
            cold->restore(*warm->save());
            cold->step(medleyCommands(tick));
            warm->step(medleyCommands(tick));
            QCOMPARE(cold->hash(), warm->hash());
        }
    }

    void battleRestoredBeforeEveryTickIsTheSameBattle() {
        const auto battle = battleOf(melee());
        const auto straight = Simulation::create(battle);
        std::shared_ptr<const SavedState> saved = straight->save();
        for (Tick tick = 0; tick < 240; ++tick) {
            const auto cold = Simulation::create(battle);
            cold->restore(*saved);
            cold->step(meleeCommands(tick));
            saved = cold->save();
            straight->step(meleeCommands(tick));
            QCOMPARE(cold->hash(), straight->hash());
        }
        QCOMPARE(straight->results().gates.at(0).health, 0);
        QCOMPARE_GT(straight->results().teams.at(1).dead, 5U);
    }

    void probeGivesTheRealMoveInABattle() {
        const Fixture fixture{battleOf(melee()), meleeCommands};
        const auto simulation = Simulation::create(fixture.battle);
        for (Tick tick = 0; tick < 200; ++tick) {
            QVERIFY(probesMatchNextTick(*simulation, medleySize, meleeCommands(tick)));
            simulation->results();
        }
        QCOMPARE(simulation->hash(), fixture.hashAfter200({}));
    }

    void probeGivesTheRealMoveAndChangesNothing() {
        const Fixture fixture{battleOf(medley()), medleyCommands};
        const auto simulation = Simulation::create(fixture.battle);
        for (Tick tick = 0; tick < 200; ++tick) {
            QVERIFY(probesMatchNextTick(*simulation, medleySize, medleyCommands(tick)));
            simulation->pathOf(static_cast<AgentId>(tick % medleySize));
        }
        QCOMPARE(simulation->hash(), fixture.hashAfter200({}));
    }

    // The probe finds all the neighbours of one who stands among the still, and a plain move only those in
    // touch.
    void leavingOutStillNeighborsChangesNothing() {
        Scenario scenario = stage({40, 20});
        scenario.sim.math = currentMath();
        const ArchetypeId quick = addArchetype(scenario);
        archetype(scenario, quick).move.speed = 25;
        for (double east = -30; const double spacing : {0.3, 0.7, 0.85, 1.05, 1.6}) {
            for (const Vec2d start : block({std::exchange(east, east + 14), 0}, 4, 4, spacing)) {
                place(scenario, start);
                place(scenario, start + Vec2d{0, 12}, std::nullopt, quick);
            }
        }
        place(scenario, {-38, 1}, Vec2d{38, 1}, quick);
        const auto simulation = Simulation::create(battleOf(scenario));
        for (Tick tick = 0; tick < 150; ++tick) {
            QVERIFY(probesMatchNextTick(*simulation, scenario.agents.size(), {}));
        }
    }

    // The probe never skips a move, so it shows what those who have settled would have done.
    void skippingTheSettledChangesNothing() {
        Scenario scenario = stage({30, 12}, NavigationMode::FlowField);
        scenario.sim.math = currentMath();
        for (const Vec2d start : block({0, 0}, 6, 6, 0.9)) {
            place(scenario, start);
        }
        for (const Vec2d start : block({16, 0}, 4, 4)) {
            place(scenario, start, Vec2d{10, 0});
        }
        archetype(scenario, addArchetype(scenario)).collider.radius = 1.5;
        place(scenario, {-25, 0.2}, Vec2d{25, 0}, ArchetypeId{1});
        const auto commands = [](Tick tick) -> std::vector<Command> {
            if (tick == 60) {
                return {LaunchCommand{AgentId{0}, {2, 2, 3}}, MoveCommand{AgentId{35}, {{0, -8}}}};
            }
            return {};
        };
        const auto simulation = Simulation::create(battleOf(scenario));
        for (Tick tick = 0; tick < 750; ++tick) {
            QVERIFY2(probesMatchNextTick(*simulation, scenario.agents.size(), commands(tick)),
                     qPrintable(QString::number(tick)));
        }
        QVERIFY(length(positionsIn(*simulation)[35] - Vec2d{0, -8}) < 1);
    }

    void subTicksOutOfOrderAreRefused() {
        const auto simulation = Simulation::create(battleOf(medley()));
        QVERIFY_THROWS_EXCEPTION(std::logic_error, simulation->moveRest());
        simulation->beginTick({});
        QVERIFY_THROWS_EXCEPTION(std::logic_error, simulation->save());
    }

    void runsWithNoAgents() {
        Trial trial(stage({5, 5}), currentMath());
        trial.run(1);
        QCOMPARE(trial.simulation().tick(), 30);
        QVERIFY(!trial.simulation().pose(AgentId{0}));
    }
};

const tests::Suite determinismSuite(tests::run<DeterminismTest>);
#include "determinism_test.moc"
