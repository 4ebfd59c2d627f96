// Faults are planted among healthy agents, and must be found at the right agent and time.
#include "core/analysis/run_stats.h"
#include "core/analysis/wait_chain.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/stage.h"
#include "tests/scenes/trial.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr int rate = 30;
/// The first agent that is added to `withBystanders`.
constexpr AgentId victim{2};

Scenario withBystanders(NavigationMode mode = NavigationMode::Direct) {
    Scenario scenario = stage({40, 40}, mode);
    place(scenario, {-35, -35}, Vec2d{35, -35});
    place(scenario, {-35, 35});
    return scenario;
}

/// `meddle` is called before each step, with the tick that it leads to.
RunStats surveyOf(const Scenario& scenario, double seconds,
                  const std::function<void(Trial&, Tick)>& meddle = {}) {
    Trial trial(scenario, MathMode::Float);
    StatsCollector survey(*trial.simulation().battle().world);
    survey.observe(trial.simulation());
    for (Tick tick = 1; tick <= seconds * rate; ++tick) {
        if (meddle) {
            meddle(trial, tick);
        }
        trial.step();
        survey.observe(trial.simulation());
    }
    return survey.report();
}

std::string listOf(const RunStats& report) {
    std::string list;
    for (const Incident& incident : report.incidents) {
        list += std::string(enumName(incident.kind)) + " at tick " + std::to_string(incident.tick) + ": " +
                describe(incident) + "; ";
    }
    return list;
}

void requireOnly(const RunStats& report, IncidentKind kind, double seconds, double slack = 0.5) {
    QVERIFY2(report.incidents.size() == 1 && report.incidents[0].kind == kind, listOf(report).c_str());
    QCOMPARE(report.incidents[0].agent, victim);
    QVERIFY2(std::abs(report.incidents[0].tick - seconds * rate) <= slack * rate, listOf(report).c_str());
}

WaitChain chainAfter(const Scenario& scenario, double seconds, int agent) {
    Trial trial(scenario, MathMode::Float);
    trial.run(seconds);
    trial.simulation().beginTick({});
    return followWaits(trial.simulation(), static_cast<AgentId>(agent)).value();
}

/// Three in single file, in a corridor too narrow to pass in.
Scenario fileInACorridor() {
    Scenario scenario = stage({20, 6});
    addWallWithGap(scenario, -18, 10, 1.1);
    for (const double x : {-4, -6, -8}) {
        place(scenario, {x, 0}, Vec2d{x + 24, 0});
    }
    return scenario;
}

} // namespace

class IncidentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsOneThatIsStuck() {
        Scenario scenario = withBystanders();
        addWall(scenario, {-20, 12.4}, {20, 13});
        place(scenario, {0, 0}, Vec2d{0, 30});
        requireOnly(surveyOf(scenario, 12), IncidentKind::Stuck, 12.0 / 3);
    }

    /// The file is 24 m long. It stands either way, but behind a fight it is only waiting its turn.
    void aLongQueueIsStuckOnlyIfItsHeadIs() {
        for (const bool headFights : {true, false}) {
            Scenario scenario = stage({40, 6});
            addWallWithGap(scenario, -35, 10, 1.1);
            const ArchetypeId plug = addArchetype(scenario);
            archetype(scenario, plug).move.enabled = false;
            archetype(scenario, plug).health = Health{.maximum = 100'000};
            const ArchetypeId head = addArchetype(scenario);
            archetype(scenario, head).attack.emplace();
            place(scenario, {0, 0}, {}, plug).team = headFights ? TeamId{1} : TeamId{0};
            place(scenario, {-1, 0}, Vec2d{30, 0}, head);
            for (int behind = 2; behind <= 25; ++behind) {
                place(scenario, {-1.0 * behind, 0}, Vec2d{30, 0});
            }
            const RunStats report = surveyOf(scenario, 15);
            QVERIFY2(report.incidents.size() == (headFights ? 0 : 1), listOf(report).c_str());
            QVERIFY(headFights || report.incidents[0].agents.front() == AgentId{1});
        }
    }

    void findsAGoalThatCannotBeReached() {
        Scenario scenario = withBystanders(NavigationMode::FlowField);
        addWall(scenario, {8, -4}, {16, 4});
        place(scenario, {0, 0});
        const auto order = [](Trial& trial, Tick tick) {
            if (tick == 3 * rate) {
                trial.give(MoveCommand{victim, {{12, 0}}});
            }
        };
        requireOnly(surveyOf(scenario, 15, order), IncidentKind::Unreachable, 3);
    }

    void findsOneThatShakes() {
        Scenario scenario = withBystanders();
        place(scenario, {0, 0}).control = Control::External;
        const auto shake = [](Trial& trial, Tick tick) {
            trial.give(DriveCommand{victim, {tick > 2 * rate ? 0.05 * (tick % 2) : 0, 0, 0}});
        };
        requireOnly(surveyOf(scenario, 6, shake), IncidentKind::Jitter, 2);
    }

    void findsOneThatCircles() {
        // A statue stands on its goal, and it flanks so hard that it never stops going round.
        Scenario scenario = withBystanders();
        archetype(scenario).traffic.flank = 5;
        archetype(scenario).traffic.jamTurn = 5;
        const ArchetypeId statue = addArchetype(scenario);
        archetype(scenario, statue).collider.radius = 1;
        archetype(scenario, statue).move.enabled = false;
        place(scenario, {-11, 0}, Vec2d{0, 0});
        place(scenario, {0, 0}, {}, statue);
        requireOnly(surveyOf(scenario, 20), IncidentKind::Orbit, 9.0 / 3, 1);
    }

    void findsTwoInsideEachOther() {
        Scenario scenario = withBystanders();
        const ArchetypeId ghost = addArchetype(scenario);
        archetype(scenario, ghost).avoidance.ignoreGroups = {0};
        archetype(scenario, ghost).move.acceptanceRadius = 0.1;
        place(scenario, {-9, 0}, Vec2d{0, 0}, ghost);
        place(scenario, {0, 0}, {}, ghost);
        requireOnly(surveyOf(scenario, 10), IncidentKind::Overlap, 9.0 / 3);
    }

    void findsOneThatFalls() {
        Scenario scenario = withBystanders();
        scenario.map.boxes.push_back({{0, 0, 0}, {12, 12, 6}});
        place(scenario, {0, 0}, Vec2d{20, 0}).position.z = 6;
        requireOnly(surveyOf(scenario, 10), IncidentKind::Fell, 6.0 / 3);
    }

    void healthyScenesRaiseNone() {
        for (const Situation& each : situations()) {
            if (each.deadline > 0) {
                const RunStats report = surveyOf(each.make(), each.deadline + 10);
                QVERIFY2(report.incidents.empty(), (std::string(each.name) + ": " + listOf(report)).c_str());
            }
        }
    }

    void aWholeCrowdIsOneRow() {
        for (const auto& [name, kind, agents] : {std::tuple("sealed goal", IncidentKind::Unreachable, 120U),
                                                 {"wall in the way", IncidentKind::Stuck, 80U}}) {
            const RunStats report = surveyOf(situation(name), 25);
            QVERIFY2(report.incidents.size() == 1, listOf(report).c_str());
            QCOMPARE(report.incidents[0].kind, kind);
            QCOMPARE(report.incidents[0].agents.size(), agents);
        }
    }

    void followsAJamToItsRoot() {
        Scenario blocked = fileInACorridor();
        const ArchetypeId statue = addArchetype(blocked);
        archetype(blocked, statue).move.enabled = false;
        place(blocked, {0, 0}, {}, statue);
        QCOMPARE(chainAfter(blocked, 8, 2).summary,
                 "Agent 2 waits, behind 2 others, for agent 3, which stands: its movement is disabled.");

        Scenario walled = fileInACorridor();
        addWall(walled, {0, -1}, {1, 1});
        const WaitChain toWall = chainAfter(walled, 8, 2);
        QVERIFY2(toWall.root == JamRoot::Wall, toWall.summary.c_str());
        QCOMPARE(toWall.links.back().agent, AgentId{0});

        Scenario opposed = fileInACorridor();
        archetype(opposed).traffic = {.keepRight = 0, .jamTurn = 0, .giveWay = false};
        archetype(opposed).pressure.repulsion = 0;
        for (const double x : {0, 2, 4}) {
            place(opposed, {x, 0}, Vec2d{x - 20, 0});
        }
        const WaitChain cycle = chainAfter(opposed, 8, 2);
        QVERIFY2(cycle.root == JamRoot::Cycle, cycle.summary.c_str());
        QCOMPARE(cycle.links[cycle.cycleStart].agent, AgentId{0});
        QCOMPARE(cycle.links.back().agent, AgentId{3});

        QCOMPARE(chainAfter(fileInACorridor(), 2, 2).summary, "Agent 2 is moving.");
    }

    void heatLiesWhereAgentsWaitAndDie() {
        Scenario scenario = withBystanders();
        addWall(scenario, {-20, 3}, {20, 4});
        place(scenario, {0.5, 2.5}, Vec2d{0.5, 30});
        const ArchetypeId killer = addArchetype(scenario);
        archetype(scenario, killer).attack.emplace().damage = 1000;
        place(scenario, {20.5, -10.5}).team = TeamId{1};
        place(scenario, {21.5, -10.5}, {}, killer);
        const RunStats report = surveyOf(scenario, 10);
        const HeatGrid grid(*Trial(scenario, MathMode::Float).simulation().battle().world);

        const std::vector<HeatCell> waiting = heatMap(report, grid, HeatKind::Waiting, 3 * rate, 7 * rate);
        QCOMPARE(waiting.size(), 1U);
        QCOMPARE(waiting[0].value, 5.0);
        QVERIFY(length(waiting[0].centre.xy() - Vec2d{0.5, 2.5}) < 0.8);
        const std::vector<HeatCell> deaths = heatMap(report, grid, HeatKind::Deaths, 0, 10 * rate);
        QCOMPARE(deaths.size(), 1U);
        QVERIFY(length(deaths[0].centre.xy() - Vec2d{20.5, -10.5}) < 0.8);
        double agents = 0;
        for (const HeatCell& cell : heatMap(report, grid, HeatKind::Density, 5 * rate, 10 * rate)) {
            agents += cell.value * grid.cellSize * grid.cellSize;
        }
        QCOMPARE(agents, 4.0);
    }
};

const tests::Suite incidentsSuite(tests::run<IncidentsTest>);
#include "incidents_test.moc"
