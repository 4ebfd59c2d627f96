// Whole runs on real ground, in both number types: gates, storeys, layers and sweeps.
#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/sim/simulation.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr std::array bothMaths{MathMode::Float, MathMode::Fixed};

std::unique_ptr<Simulation> start(Scenario scenario, MathMode math, int threads = 1) {
    scenario.sim.math = math;
    return runOf(std::move(scenario), {.threads = threads});
}

Scenario scenarioOn(MapSpec map, const std::string& archetype, const std::string& agents) {
    Scenario scenario =
        parseScenario(R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 1, 1]},
        "archetypes": {"a": )" +
                      archetype + R"(}, "agents": [)" + agents + "]}");
    scenario.map = std::move(map);
    return scenario;
}

Vec3d positionOf(const Simulation& run, std::uint32_t agent) {
    return run.pose(AgentId{agent}).value().position;
}

void advance(Simulation& run, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        run.step();
    }
}

MapSpec gatedWall(bool open) {
    MapSpec map = square(20, {rectangle(0, -20, 1, -2), rectangle(0, 2, 1, 20)});
    map.gates.push_back({"door", rectangle(0, -2, 1, 2), 3, std::nullopt, open});
    return map;
}

} // namespace

class MarchingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anAgentWaitsAtAShutGateAndGoesOnWhenItOpens() {
        for (const MathMode math : bothMaths) {
            const auto run = start(scenarioOn(gatedWall(false), "{}",
                                              R"({"archetype": "a", "position": [-10, 0], "goal": [10, 0]})"),
                                   math);
            advance(*run, 200);
            QVERIFY(length(positionOf(*run, 0) - Vec3d{-0.5, 0, 0}) < 1);
            run->step(std::array{Command{GateCommand{GateId{0}, true}}});
            advance(*run, 200);
            QVERIFY(length(positionOf(*run, 0) - Vec3d{10, 0, 0}) < 0.6);
        }
    }

    void aShuttingGatePutsAgentsOutOnTheNearerSide() {
        for (const MathMode math : bothMaths) {
            const auto run =
                start(scenarioOn(gatedWall(true), "{}", R"({"archetype": "a", "position": [0.45, -1]},
                                                                        {"archetype": "a", "position": [0.55, 1]})"),
                      math);
            run->step(std::array{Command{GateCommand{GateId{0}, false}}});
            QVERIFY(length(positionOf(*run, 0) - Vec3d{-0.4, -1, 0}) < 0.1);
            QVERIFY(length(positionOf(*run, 1) - Vec3d{1.4, 1, 0}) < 0.1);
        }
    }

    void aWalkerKeepsItsSpeedAlongASlopeAndTiltsToIt() {
        MapSpec map = square(30);
        map.ramps.push_back({{-10, 0, 0}, {10, 0, 15}});
        for (const MathMode math : bothMaths) {
            Scenario scenario = scenarioOn(map, R"({"move": {"speed": 2}})",
                                           R"({"archetype": "a", "position": [-12, 0], "goal": [9, 0, 14]})");
            scenario.archetypes[0].tilt.ground = 1;
            const auto run = start(scenario, math);
            advance(*run, 150);
            const Vec3d before = positionOf(*run, 0);
            advance(*run, 30);
            // A second's walk up a slope of 3 in 4.
            QVERIFY(length(positionOf(*run, 0) - before - Vec3d{1.6, 0, 1.2}) < 0.02);
            QVERIFY(length(as<double>(run->pose(AgentId{0})->up) - Vec3d{-0.6, 0, 0.8}) < 0.03);
        }
    }

    void aBlindWalkerFallsOffALedgeAndLandsOrIsLost() {
        const std::string walker = R"({"archetype": "a", "position": [0, 0, 5], "goal": [15, 0, 0]})";
        MapSpec map = square(30);
        map.boxes.push_back({{0, 0, 0}, {6, 6, 5}});
        QTemporaryDir folder;
        MapSpec island = square(30);
        island.meshes.emplace_back().file = {folder.filePath("island.obj").toStdString()};
        writeFile(island.meshes[0].file.path, "v -3 5 3\nv 3 5 3\nv 3 5 -3\nv -3 5 -3\nf 1 2 3 4\n");
        for (const MathMode math : bothMaths) {
            const auto run = start(scenarioOn(map, R"({"navigation": {"mode": "direct"}})", walker), math);
            QCOMPARE(positionOf(*run, 0).z, 5);
            int airborne = 0;
            for (int tick = 0; tick < 200; ++tick) {
                run->step();
                airborne += positionOf(*run, 0).z > 0 && positionOf(*run, 0).z < 5 ? 1 : 0;
            }
            // At the default 20 m/s², five metres take 0.71 s.
            QVERIFY(std::abs(airborne - 21) <= 1 && positionOf(*run, 0).z == 0);

            for (const NavigationMode mode : {NavigationMode::Direct, NavigationMode::AStar}) {
                Scenario scenario = scenarioOn(island, "{}", walker);
                scenario.archetypes[0].navigation.mode = mode;
                const auto overVoid = start(scenario, math);
                advance(*overVoid, 240);
                QCOMPARE(overVoid->pose(AgentId{0}).has_value(), mode == NavigationMode::AStar);
            }
        }
    }

    void aLayerKeepsItsArchetypeOutOfWater() {
        MapSpec map = square(20);
        map.areas.push_back({"water", rectangle(-0.5, -20, 0.5, 15)});
        map.layers.push_back({"dry", {{"water", 1, true}}});
        const auto northmost = [&](const std::optional<std::string>& layer) {
            Scenario scenario =
                scenarioOn(map, "{}", R"({"archetype": "a", "position": [-10, 0], "goal": [10, 0]})");
            scenario.archetypes[0].navigation.layer = layer;
            const auto run = start(scenario, MathMode::Float);
            advance(*run, 10);
            return std::ranges::max(run->pathOf(AgentId{0}), {}, &Vec3d::y).y;
        };
        QVERIFY(northmost(std::nullopt) < 3);
        QVERIFY(northmost("dry") > 14.5);
    }

    void aFlyerIsSweptAndGetsPastABridge() {
        for (const MathMode math : bothMaths) {
            const auto run =
                start(scenarioOn(overpass(),
                                 R"({"move": {"model": "aircraft"}, "aircraft": {"hoverHeight": [2, 2]}})",
                                 R"({"archetype": "a", "position": [0, -15], "yaw": 90, "goal": [0, 15]})"),
                      math);
            std::size_t hits = 0;
            for (int tick = 0; tick < 500; ++tick) {
                run->beginTick({});
                const AgentRecord record = run->probe(AgentId{0}).value();
                hits += record.avoidance.sweep ? record.avoidance.sweep->hits.size() : 0;
                run->moveFirst(1);
                run->moveRest();
                const Vec3d feet = positionOf(*run, 0);
                QVERIFY(feet == record.position);
                QVERIFY(std::abs(feet.y) > 2.3 || feet.z < 0.75 || feet.z > 2.95);
            }
            QVERIFY(hits > 0);
            QVERIFY(positionOf(*run, 0).y > 13);
        }
    }

    void theSamplesBridgeIsCrossedAndPassedUnderAtOnce() {
        const Scenario scenario = loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/river_crossing.json");
        for (const MathMode math : bothMaths) {
            const auto run = start(scenario, math);
            const auto threaded = start(scenario, math, 3);
            advance(*run, 450);
            advance(*threaded, 450);
            QVERIFY(run->hash() == threaded->hash());
            std::vector<AgentPose> poses = posesOf(*run);
            const auto atBridge = [&](bool above) {
                return std::ranges::count_if(poses, [&](const AgentPose& pose) {
                    return std::abs(pose.position.x - 80) < 14 && std::abs(pose.position.y - 60) < 4 &&
                           (pose.position.z > 5) == above;
                });
            };
            QVERIFY(atBridge(true) > 30 && atBridge(false) > 10);
            advance(*run, 1500);
            run->readPoses(poses);
            for (std::size_t id = 0; id < poses.size(); ++id) {
                QVERIFY2(length(poses[id].position.xy() - scenario.agents[id].goal->xy) < 10,
                         std::to_string(id).c_str());
            }
        }
    }
};

const tests::Suite marchingSuite(tests::run<MarchingTest>);
#include "marching_test.moc"
