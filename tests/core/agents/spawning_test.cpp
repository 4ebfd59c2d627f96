// From archetypes to agents: inheritance, traits, spawners, and what a host hears of them.
#include "core/agents/fragments.h"
#include "core/agents/goal_fragments.h"
#include "core/agents/route_fragments.h"
#include "core/agents/shares.h"
#include "core/agents/trait.h"
#include "core/scenario/inheritance.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/armies.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <numeric>
#include <random>

using namespace muster;
using namespace muster::scenes;

namespace {

Scenario spawning(int count, GeneratorShape shape = GeneratorShape::Grid) {
    Scenario scenario = stage({40, 40});
    Spawner& spawner = scenario.spawners.emplace_back();
    spawner.count = count;
    spawner.archetypes.emplace_back();
    spawner.generators.emplace_back().shape = shape;
    spawner.generators[0].spacing = 2;
    return scenario;
}

Generator& generator(Scenario& scenario) {
    return scenario.spawners[0].generators[0];
}

std::vector<Vec2d> spawnedBy(const Scenario& scenario) {
    return positionsIn(Trial(scenario, currentMath()).simulation());
}

std::size_t countIn(const Trial& trial) {
    return positionsIn(trial.simulation()).size();
}

bool samePlaces(const std::vector<Vec2d>& actual, const std::vector<Vec2d>& expected) {
    return std::ranges::is_permutation(actual, expected,
                                       [](Vec2d a, Vec2d b) { return length(a - b) < 0.01; });
}

QString spawnRefusal(const auto& attempt) {
    try {
        attempt();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

} // namespace

class SpawningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void heirTakesWhatItLeavesOutAndFollowsItsParent() {
        Scenario scenario = withArchetypes(R"(
            "guard": {"inherits": "pikeman", "move": {"speed": 4}},
            "pikeman": {"inherits": "soldier", "attack": {"range": 3}},
            "soldier": {"move": {"speed": 4}, "attack": {"damage": 7}})");
        const Archetype& guard = scenario.archetypes[0];
        QCOMPARE(guard.attack.value().damage, 7);
        QCOMPARE(guard.attack.value().range, 3);

        Archetype soldier = scenario.archetypes[2];
        soldier.move.speed = 5;
        soldier.attack.value().damage = 9;
        replaceArchetype(scenario.archetypes, ArchetypeId{2}, soldier);
        QCOMPARE(scenario.archetypes[0].attack.value().damage, 9);
        QCOMPARE(scenario.archetypes[0].move.speed, 4);
        QCOMPARE(scenario.archetypes[1].move.speed, 5);
        QVERIFY(parseScenario(formatScenario(scenario)) == scenario);
    }

    void inheritanceThatCannotBeIsRefusedByName() {
        const QString cycle =
            spawnRefusal([] { withArchetypes(R"("a": {"inherits": "b"}, "b": {"inherits": "a"})"); });
        QVERIFY2(cycle.contains("archetypes.a.inherits"), qPrintable(cycle));
        const QString orphan = spawnRefusal([] { withArchetypes(R"("a": {"inherits": "sergeant"})"); });
        QVERIFY2(orphan.contains("sergeant"), qPrintable(orphan));
    }

    void templateRefusesTraitsThatClashOrLackAPart() {
        const Scenario scenario = stage({5, 5});
        const Trait adds{"adds", [](TemplateBuilder& builder) { builder.add(GoalState{}); }};
        const Trait needs{"needs", [](TemplateBuilder& builder) { builder.needs<GoalState>(); }};
        const auto refusal = [&](const std::vector<Trait>& traits) {
            return spawnRefusal([&] { TemplateBuilder::build(traits, scenario, {}); });
        };
        QCOMPARE(refusal({needs, adds}), "");
        QCOMPARE(refusal({needs}),
                 "in archetype 'unit', trait 'needs' needs 'goalState', which no trait adds");
        QCOMPARE(refusal({adds, adds}), "in archetype 'unit', traits 'adds' and 'adds' both add 'goalState'");
    }

    void agentCarriesOnlyWhatItsArchetypeNeeds() {
        Scenario scenario = spawning(1000);
        generator(scenario).spacing = 1;
        const auto bytes = [&] { return Trial(scenario, currentMath()).simulation().save()->bytes(); };
        const std::size_t walker = bytes();
        archetype(scenario).navigation.mode = NavigationMode::AStar;
        const std::size_t router = bytes();
        archetype(scenario).attack.emplace();
        QCOMPARE_GT(router, walker + 500 * sizeof(NavState));
        QCOMPARE_GT(bytes(), router + 500 * sizeof(Maneuver));
    }

    void sharesAddUpAndStayWithinOneOfTheirQuota() {
        std::mt19937 random(1);
        for (int round = 0; round < 500; ++round) {
            std::vector<std::uint64_t> weights(1 + random() % 8);
            std::ranges::generate(weights, [&] { return random() % 50; });
            ++weights[0];
            const std::uint32_t count = random() % 1000;
            const std::vector<std::uint32_t> shares = shareOut(count, weights);
            QCOMPARE(std::reduce(shares.begin(), shares.end()), count);
            const auto total = static_cast<double>(std::reduce(weights.begin(), weights.end()));
            for (std::size_t nth = 0; nth < weights.size(); ++nth) {
                COMPARE_NEAR(shares[nth], count * static_cast<double>(weights[nth]) / total, 0.9999);
            }
        }
    }

    void countIsExactByArchetypeAndByGenerator() {
        Scenario scenario = spawning(101);
        Spawner& spawner = scenario.spawners[0];
        spawner.archetypes = {{ArchetypeId{0}, 3}, {addArchetype(scenario), 1}};
        spawner.generators.resize(2);
        spawner.generators[0].position.xy = {-20, 0};
        spawner.generators[1].position.xy = {20, 0};
        spawner.generators[1].weight = 2;
        const std::vector<AgentPose> poses = posesOf(Trial(scenario, currentMath()).simulation());
        QCOMPARE(poses.size(), 101U);
        QCOMPARE(std::ranges::count(poses, ArchetypeId{0}, &AgentPose::archetype), 76);
        QCOMPARE(std::ranges::count_if(poses, [](const AgentPose& pose) { return pose.position.x < 0; }), 34);
    }

    void generatorsLayTheirPatterns() {
        QVERIFY(samePlaces(spawnedBy(spawning(16)), block({0, 0}, 4, 4, 2)));
        QVERIFY(samePlaces(spawnedBy(spawning(12, GeneratorShape::Ring)), ring(12, 10)));
        QVERIFY(samePlaces(spawnedBy(spawning(5, GeneratorShape::Line)), block({0, 0}, 1, 5, 2)));

        Scenario wedge = spawning(4, GeneratorShape::Formation);
        generator(wedge).formation = FormationShape::Wedge;
        generator(wedge).yaw = 90;
        QVERIFY(samePlaces(spawnedBy(wedge), {{0, 0}, {-2, -2}, {0, -2}, {2, -2}}));

        Scenario area = spawning(50, GeneratorShape::Area);
        generator(area).polygon = Polygon{{0, 0}, {20, 0}, {0, 20}};
        const std::vector<Vec2d> places = spawnedBy(area);
        QCOMPARE(places.size(), 50U);
        QVERIFY(std::ranges::all_of(places,
                                    [](Vec2d at) { return at.x >= 0 && at.y >= 0 && at.x + at.y <= 20; }));
    }

    void spawnsOnlyOnFreeWalkableGround() {
        using enum GeneratorShape;
        for (const GeneratorShape shape : {Grid, Ring, Area, Line, Formation}) {
            Scenario scenario = spawning(60, shape);
            addWall(scenario, {-3, -12}, {3, 3});
            for (const Vec2d standing : block({0, 8}, 4, 4)) {
                place(scenario, standing);
            }
            const std::vector<Vec2d> places = spawnedBy(scenario);
            QCOMPARE(places.size(), 76U);
            for (const Vec2d at : places) {
                QCOMPARE_GT(length(at - Vec2d{clamp(at.x, -3, 3), clamp(at.y, -12, 3)}), 0.39);
                QCOMPARE_LT(max(abs(at.x), abs(at.y)), 39.61);
                QCOMPARE(
                    std::ranges::count_if(places, [&](Vec2d other) { return length(other - at) < 0.79; }), 1);
            }
        }
    }

    void nobodyOverlapsHoweverTightThePatternsAre() {
        using enum GeneratorShape;
        // Bodies are 0.8 m wide, and the second generator lies over the first.
        for (const GeneratorShape shape : {Grid, Ring, Line, Formation}) {
            for (const double spacing : {0.5, 0.79, 0.8, 0.81}) {
                Scenario scenario = spawning(80, shape);
                generator(scenario).spacing = spacing;
                generator(scenario).radius = 0.3;
                scenario.spawners[0].generators.resize(2, Generator(generator(scenario)));
                const std::vector<Vec2d> places = spawnedBy(scenario);
                QCOMPARE(places.size(), 80U);
                for (const Vec2d at : places) {
                    QCOMPARE(std::ranges::count_if(places,
                                                   [&](Vec2d other) { return length(other - at) < 0.795; }),
                             1);
                }
            }
        }
    }

    void aWaveKeepsClearOfTheBorderOfAnEmptyMap() {
        Scenario scenario = spawning(100);
        generator(scenario).position = {{38.8, 0}};
        const std::vector<Vec2d> places = spawnedBy(scenario);
        QCOMPARE(places.size(), 100U);
        // The rank at 39.8 m would stand in the border.
        COMPARE_NEAR(std::ranges::max(places, {}, &Vec2d::x).x, 37.8, 0.01);
    }

    void thoseWithNoRoomComeWhenThereIsSome() {
        Scenario scenario = spawning(30, GeneratorShape::Area);
        generator(scenario).radius = 1.5;
        scenario.spawners[0].goal = Point{{25, 0}};
        Trial trial(scenario, currentMath());
        QCOMPARE_LT(countIn(trial), 20U);
        trial.run(10);
        QCOMPARE(countIn(trial), 30U);
    }

    void wavesComeAndGoOnTime() {
        Scenario scenario = spawning(10);
        Spawner& spawner = scenario.spawners[0];
        spawner.start = 1;
        spawner.waves = 3;
        spawner.interval = 2;
        spawner.lifetime = 3;
        Trial trial(scenario, currentMath());
        for (const std::size_t expected : {0, 10, 10, 20, 10, 20, 10, 10, 0, 0}) {
            QCOMPARE(countIn(trial), expected);
            trial.run(1);
        }
    }

    void commandsSpawnAndDespawn() {
        Scenario scenario = spawning(10);
        scenario.spawners[0].waves = 0;
        place(scenario, {20, 20});
        Trial trial(scenario, currentMath());
        trial.give(SpawnCommand{});
        trial.step();
        QCOMPARE(trial.simulation().report().appeared.size(), 10U);
        QCOMPARE(trial.simulation().report().appeared.front(), AgentId{1});
        trial.give(RemoveCommand{AgentId{4}});
        trial.step();
        QCOMPARE(trial.simulation().report().vanished, std::vector{AgentId{4}});
        trial.give(DespawnCommand{});
        trial.step();
        QCOMPARE(positionsIn(trial.simulation()), (std::vector<Vec2d>{{20, 20}}));
    }

    void stateStaysFlatWhileWavesAreKilled() {
        Trial trial(slaughter(200, 60), currentMath());
        trial.run(10);
        const std::size_t early = trial.simulation().save()->bytes();
        trial.run(19);
        QCOMPARE(trial.simulation().results().teams.back().dead, 58U * 200);
        QCOMPARE_LE(trial.simulation().save()->bytes(), early);
    }

    void serverIssuesChecksumsAndAClientVerifiesThem() {
        const Scenario scenario = spawning(10);
        Trial server(scenario, currentMath(), {.role = ecs::Role::Server});
        QVERIFY(server.simulation().report().appeared.empty());
        server.run(1);
        for (const bool strays : {false, true}) {
            Trial client(scenario, currentMath(), {.role = ecs::Role::Client});
            QCOMPARE(client.simulation().report().appeared.size(), 10U);
            client.give(MoveCommand{strays ? AgentId{0} : noAgent, {{9, 9}}});
            client.run(1);
            QVERIFY(!client.simulation().report().checksum);
            client.give(server.simulation().report().checksum.value());
            client.step();
            QCOMPARE(client.simulation().report().diverged, strays);
        }
    }
};

const tests::Suite spawningSuite(tests::run<SpawningTest>);
#include "spawning_test.moc"
