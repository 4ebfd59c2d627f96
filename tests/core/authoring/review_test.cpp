// The route probe, the checks of the problems panel, and brush strokes, on maps whose measures are known.
#include "core/authoring/review.h"
#include "core/authoring/route_probe.h"
#include "core/scenario/scenario_file.h"
#include "core/world/world.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <QTest>

namespace muster {
namespace {

/// A field of 40 by 20 m, with more of the map's keys and of the scenario's.
std::shared_ptr<const Battle> fieldWith(const QString& map, const QString& rest) {
    const QString text =
        R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [-20, -10, 20, 10])" +
        (map.isEmpty() ? "" : ", " + map) + "}, " + rest + "}";
    return scenes::battleOf(parseScenario(text.toStdString()));
}

/// Across the field at x = 0, with a gap of 2 m.
const QString wallWithGap =
    R"("obstacles": [{"polygon": [[-1, -10], [1, -10], [1, -1], [-1, -1]], "height": 6},
                                             {"polygon": [[-1, 1], [1, 1], [1, 10], [-1, 10]], "height": 6}])";
const QString gateInGap = R"("gates": {"door": {"polygon": [[-0.5, -1], [0.5, -1], [0.5, 1], [-0.5, 1]]}})";
const QString walkers = R"("archetypes": {"man": {}, "ogre": {"collider": {"radius": 1.5}}})";

double heightAt(const Battle& battle, Vec2d point) {
    return as<double>(battle.world->place(battle.world->toLocal(point), std::nullopt, Body{}).z);
}

} // namespace

class ReviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theProbeGivesAnOpenRoute() {
        const ProbedRoute route =
            probeRoute(*fieldWith(wallWithGap, walkers), {{}, 1, {{-15, 0}}, {{15, 0}}, {}});
        QVERIFY(!route.blockage);
        QVERIFY(std::abs(route.length - 30) < 0.3);
    }

    void theProbeNamesWhatStopsAUnit_data() {
        QTest::addColumn<QString>("map");
        QTest::addColumn<int>("archetype");
        QTest::addColumn<QString>("start");
        QTest::addColumn<double>("measure");
        QTest::newRow("gap") << wallWithGap << 1 << "a gap of " << 2.0;
        QTest::newRow("gate") << wallWithGap + ", " + gateInGap << 0 << "the gate " << 0.0;
        QTest::newRow("step") << R"("boxes": [{"position": [10, 0, 0], "size": [20, 20, 1.2]}])" << 0
                              << "a step of " << 1.2;
        // A rise of 6 m in 4 m.
        QTest::newRow("slope") << R"("boxes": [{"position": [11, 0, 0], "size": [18, 20, 6]}],
                                     "ramps": [{"from": [-2, 0, 0], "to": [2, 0, 6], "width": 8}])"
                               << 0 << "a slope of " << 56.3;
        QTest::newRow("headroom") << wallWithGap +
                                         R"(, "boxes": [{"position": [0, 0, 1.3], "size": [2, 2, 4]}])"
                                  << 0 << "headroom of " << 1.3;
        QTest::newRow("forbidden") << R"("areaKinds": {"water": {"forbidden": true}},
                                         "painting": [{"kind": "water", "radius": 1.5, "path": [[0, -10], [0, 10]]}])"
                                   << 0 << "\"water\", which" << 0.0;
    }
    void theProbeNamesWhatStopsAUnit() {
        QFETCH(const QString, map);
        QFETCH(const int, archetype);
        QFETCH(const QString, start);
        QFETCH(const double, measure);
        const Blockage blockage =
            probeRoute(*fieldWith(map, walkers),
                       {static_cast<ArchetypeId>(archetype), 1, {{-15, 0}}, {{15, 0}}, {}})
                .blockage.value();
        QVERIFY2(blockage.cause.starts_with(start.toStdString()), blockage.cause.c_str());
        // A cause with no figure in that place gives 0.
        COMPARE_NEAR(std::strtod(&blockage.cause.at(start.size()), nullptr), measure, 0.05 * measure);
        QVERIFY(std::abs(blockage.at.x) < 2.6);
    }

    void eachFaultIsFoundAndItsFixClearsIt_data() {
        QTest::addColumn<QString>("map");
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("message");
        QTest::addColumn<bool>("hasFix");
        const auto agent = [](const QString& fields) {
            return walkers + R"(, "agents": [{)" + fields + "}]";
        };
        QTest::newRow("in a wall") << wallWithGap << agent(R"("archetype": "man", "position": [0, 5])")
                                   << "agents[0].position: (0, 5) is in a wall" << true;
        QTest::newRow("off the map") << "" << agent(R"("archetype": "man", "position": [30, 0])")
                                     << "(30, 0) is off the map" << true;
        QTest::newRow("goal in a wall")
            << wallWithGap << agent(R"("archetype": "man", "position": [-9, 5], "goal": [0, 5])")
            << "agents[0].goal: \"man\" cannot reach (0, 5)" << true;
        QTest::newRow("goal past a gap")
            << wallWithGap << agent(R"("archetype": "ogre", "position": [-9, 0], "goal": [9, 0])")
            << "and it is 3.00 m wide" << false;
        QTest::newRow("wide for every gate")
            << gateInGap << agent(R"("archetype": "ogre", "position": [-9, 0])") << "too wide for every gate"
            << false;
        QTest::newRow("crowded spawner")
            << "" << walkers + R"(, "spawners": [{"count": 500, "archetypes": [{"archetype": "man"}],
                                                   "generators": [{"shape": "area", "position": [0, 0], "radius": 3}]}])"
            << "spawners[0].count: there is room for only" << true;
        QTest::newRow("levels out of order")
            << "" << R"("archetypes": {"man": {"lod": {"level2": {"screenSize": 0.5}}}})"
            << "man.lod.level2.screenSize" << true;
        QTest::newRow("lost target") << ""
                                     << agent(R"("archetype": "man", "position": [0, 0])") +
                                            R"(, "orders": [{"kind": "attack", "team": 0, "target": 7}])"
                                     << "there is no agent 7" << true;
        QTest::newRow("range too short") << "" << R"("archetypes": {"man": {"attack": {"range": 1}},
                                                 "hawk": {"move": {"model": "aircraft"}, "aircraft": {"hoverHeight": [6, 8]}}},
                                                 "agents": [{"archetype": "man", "position": [0, 0]},
                                                            {"archetype": "hawk", "team": 1, "position": [9, 0]}])"
                                         << "stays 4.20 m or more" << true;
    }
    void eachFaultIsFoundAndItsFixClearsIt() {
        QFETCH(const QString, map);
        QFETCH(const QString, rest);
        QFETCH(const QString, message);
        QFETCH(const bool, hasFix);
        const std::shared_ptr<const Battle> battle = fieldWith(map, rest);
        const std::vector<Finding> findings = reviewBattle(*battle).findings;
        QCOMPARE(findings.size(), 1U);
        const QString said = QString::fromStdString(toString(findings[0].problem));
        QVERIFY2(said.contains(message), qPrintable(said));
        QCOMPARE(findings[0].fix.has_value(), hasFix);
        if (const std::optional<Fix>& fix = findings[0].fix) {
            Draft draft{battle->scenario, {}};
            fix->edit(draft);
            QVERIFY(reviewBattle({draft.scenario, battle->world}).findings.empty());
        }
    }

    void anArchetypeThatIsNeverSpawnedNeedNotFitAGate() {
        const auto battle = fieldWith(gateInGap, walkers + R"(, "spawners": [{"count": 2,
            "archetypes": [{"archetype": "man"}, {"archetype": "ogre", "weight": 0}],
            "generators": [{"position": [-9, 0]}]}])");
        QVERIFY(reviewBattle(*battle).findings.empty());
    }

    void anAgentInAWallStillHasItsGoalChecked() {
        const auto battle = fieldWith(
            wallWithGap,
            walkers + R"(, "agents": [{"archetype": "man", "position": [-0.9, 5], "goal": [0, -5]}])");
        QVERIFY(reviewBattle(*battle).findings.back().problem.place == "agents[0].goal");
    }

    void sculptingShapesTheGround() {
        const QString hill = R"("sculpting": [{"kind": "raise", "radius": 8, "amount": 3, "path": [[-10, 0]]},
                                              {"kind": "lower", "radius": 8, "amount": 2, "path": [[10, -2], [10, 2]]})";
        const std::shared_ptr<const Battle> rough = fieldWith(hill + "]", walkers);
        for (const auto& [x, height] : {std::pair{-10.0, 3.0}, {-6, 1.5}, {0, 0}, {10, -2}}) {
            QVERIFY(std::abs(heightAt(*rough, {x, 0}) - height) < 0.06);
        }
        const std::shared_ptr<const Battle> worked =
            fieldWith(hill + R"(, {"kind": "smooth", "radius": 6, "path": [[-10, 0]]},
                                {"kind": "flatten", "radius": 5, "level": 1, "path": [[10, 0]]}])",
                      walkers);
        QVERIFY(heightAt(*worked, {-10, 0}) > 2 && heightAt(*worked, {-10, 0}) < 2.8);
        QVERIFY(std::abs(heightAt(*worked, {12, 0}) - 1) < 0.02);
    }
};

const tests::Suite reviewSuite(tests::run<ReviewTest>);

} // namespace muster

#include "review_test.moc"
