// Conditions, breakpoints, traces and diffs, none of which may change the run that they look at.
#include "core/analysis/agent_trace.h"
#include "core/analysis/breakpoints.h"
#include "core/analysis/diff.h"
#include "core/analysis/run_stats.h"
#include "core/analysis/wait_chain.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// At 3 m/s, agent 0 passes x = 0 after 5 s and arrives after 10. Agent 1 is 5 s behind it.
Scenario twoWalkers() {
    Scenario scenario = stage({40, 10});
    archetype(scenario).name = "old and bold";
    place(scenario, {-15, 0}, Vec2d{15, 0});
    place(scenario, {-30, 5}, Vec2d{15, 5}).team = TeamId{1};
    return scenario;
}

Scenario fourHundred() {
    Scenario scenario = stage({40, 40});
    for (const Vec2d point : block({}, 20, 20)) {
        place(scenario, point, point + Vec2d{20, 0});
    }
    return scenario;
}

} // namespace

class SearchingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void conditionsPickAgents_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("answer");
        const auto row = [](const char* text, const char* answer) { QTest::newRow(text) << text << answer; };
        row("1", "1");
        row("team = 0", "0");
        row("Team==1 AND speed>2.5", "1");
        row("radius = 0.4", "01");
        row("radius < 0.4 or position.y >= 5", "1");
        row("state != Moving", "");
        row("archetype = \"old and bold\" and id <= 0", "0");
        row("sped < 1", R"(unknown field "sped"; did you mean "speed"?)");
        row("speed < fast", R"(speed needs a number, not "fast")");
        row("state > moving", "state takes only = and !=");
        row("speed", R"(expected a comparison such as speed < 0.5, found "speed")");
    }
    void conditionsPickAgents() {
        QFETCH(const QString, text);
        const auto simulation = runOf(twoWalkers());
        while (simulation->tick() < 30) {
            simulation->step();
        }
        QString found;
        try {
            const Condition condition(text.toStdString(), simulation->battle().scenario);
            for (const AgentId id : {AgentId{0}, AgentId{1}}) {
                found += condition.holdsFor(simulation->pose(id).value()) ? QString::number(indexOf(id)) : "";
            }
        } catch (const InputError& error) {
            found = error.what();
        }
        QTEST(found, "answer");
    }

    void aConditionTellsNamesThatDifferInCase() {
        Scenario scenario;
        scenario.archetypes.resize(2);
        scenario.archetypes[0].name = "Guard";
        scenario.archetypes[1].name = "guard";
        AgentPose pose{};
        pose.archetype = ArchetypeId{1};
        QVERIFY(Condition("archetype = guard", scenario).holdsFor(pose));
        QVERIFY(!Condition("archetype = Guard", scenario).holdsFor(pose));
    }

    void breakpointsAreFoundEitherWay() {
        Timeline timeline(runOf(twoWalkers()));
        const Scenario& scenario = timeline.simulation().battle().scenario;
        const std::array conditions{Condition("position.x > 0", scenario),
                                    Condition("event = arrived and team = 1", scenario)};
        std::vector<BreakpointHit> hits;
        while (const auto hit = findHit(timeline, conditions, hits.empty() ? 0 : hits.back().tick, 600)) {
            hits.push_back(*hit);
        }
        QCOMPARE(hits.size(), 3U);
        for (int nth = 0; nth < 3; ++nth) {
            QVERIFY(std::abs(hits[nth].tick - 150 * (nth + 1)) <= 6);
            QCOMPARE(hits[nth].agent, AgentId{nth == 0 ? 0U : 1U});
            QCOMPARE(hits[nth].condition, nth == 2 ? 1U : 0U);
            const Tick later = nth == 2 ? 600 : hits[nth + 1].tick;
            QCOMPARE(findHit(timeline, conditions, later, 0).value().tick, hits[nth].tick);
        }
        QVERIFY(!findHit(timeline, conditions, hits[0].tick, 0));
        QVERIFY(!findHit(timeline, conditions, 0, 600, [](Tick reached) { return reached < 100; }));
    }

    void aTraceFollowsOneAgent() {
        Timeline timeline(runOf(twoWalkers()));
        timeline.history()->record(61, SlowCommand{AgentId{1}, 0.5, 10});
        AgentTrace trace{.reached = 30, .samples = {}, .values = {}};
        extendTrace(trace, timeline, AgentId{1}, 90);
        QCOMPARE(trace.samples.size(), 60U);
        QVERIFY(trace.samples.back().position == timeline.simulation().pose(AgentId{1})->position);
        for (const TracedValue& speed : trace.values.at({Section::Speed, "speed"})) {
            QCOMPARE(speed.parts[0], speed.tick <= 60 ? 3.0F : 1.5F);
        }
    }

    void noLookingChangesAHash() {
        const Scenario scenario = situation("two-way gate");
        const auto plain = runOf(scenario);
        std::vector<Hash> hashes;
        for (; plain->tick() <= 240; plain->step()) {
            hashes.push_back(plain->hash());
        }
        Timeline timeline(runOf(scenario));
        StatsCollector survey(*plain->battle().world);
        timeline.history()->watch([&](const Simulation& simulation) { survey.observe(simulation); });
        const std::array conditions{Condition("pressure > 0.3", scenario)};
        for (const Tick tick : {100, 37, 200, 199, 150, 230}) {
            const AgentId agent{static_cast<std::uint32_t>(tick % 72)};
            findHit(timeline, conditions, tick, 0);
            AgentTrace trace{.reached = tick - 9, .samples = {}, .values = {}};
            extendTrace(trace, timeline, agent, tick - 2);
            timeline.stepTiming();
            timeline.stepLooking([&](const Simulation& simulation) { followWaits(simulation, agent); });
            timeline.simulation().flowOf(agent, {{-20, -10}, {20, 10}}, 1);
            QCOMPARE(timeline.simulation().hash(), hashes[tick]);
            timeline.seek(tick + 10);
            QCOMPARE(timeline.simulation().hash(), hashes[tick + 10]);
        }
        QCOMPARE(survey.report().seconds.size(), 8U);
    }

    void diffNamesTheOneAgentThatWasMoved() {
        Scenario moved = fourHundred();
        moved.agents[273].position.xy.y += 0.01;
        const Difference difference = firstDifference({*runOf(fourHundred())}, {*runOf(moved)}, 60).value();
        QCOMPARE(difference.tick, 0);
        QCOMPARE(difference.agent, AgentId{273});
        QCOMPARE(difference.field, "position.y");
        QVERIFY(!firstDifference({*runOf(moved)}, {*runOf(moved)}, 20));
    }

    void diffNamesTheCommandThatOnlyOneWasGiven() {
        const ReplayLog replay{CommandsByTick{{25, {StopCommand{AgentId{1}}}}}, {}};
        const Difference difference =
            firstDifference({*runOf(twoWalkers())}, {*runOf(twoWalkers()), &replay}, 60).value();
        QCOMPARE(difference.tick, 25);
        QCOMPARE(difference.agent, AgentId{1});
        QCOMPARE(difference.command, R"({"tick":25,"command":"stop","agent":1})");
    }
};

const tests::Suite searchingSuite(tests::run<SearchingTest>);
#include "searching_test.moc"
