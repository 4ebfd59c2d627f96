// A timeline over a real simulation must give what running straight gives.
#include "core/timeline/timeline.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/field.h"
#include "tests/suite.h"

#include <QTest>

#include <random>

using namespace muster;

namespace {

constexpr Tick lastTick = 90;
constexpr AgentId watched{44};

using Script = std::map<Tick, std::vector<Command>>;

struct Frame {
    Hash hash{};
    Vec3d position;
    std::vector<MoveEvent> events;

    bool operator==(const Frame&) const = default;
};

Frame frameOf(const Simulation& simulation) {
    return {simulation.hash(),
            simulation.pose(watched).value().position,
            {simulation.events().begin(), simulation.events().end()}};
}

std::unique_ptr<Simulation> squads(MathMode math = MathMode::Float) {
    Scenario scenario = scenes::field(150);
    scenario.sim.math = math;
    // The marches end far away; a coarse map is quicker to bake.
    scenario.map.cellSize = 2;
    return scenes::runOf(std::move(scenario));
}

/// By tick.
std::vector<Frame> runStraight(Script script = {}, MathMode math = MathMode::Float) {
    const auto simulation = squads(math);
    std::vector<Frame> frames{frameOf(*simulation)};
    for (Tick tick = 1; tick <= lastTick; ++tick) {
        simulation->step(script[tick]);
        frames.push_back(frameOf(*simulation));
    }
    return frames;
}

Script someOrders() {
    return {{20, {StopCommand{watched}, MoveCommand{AgentId{3}, {{0, 0}}}}},
            {33, {LaunchCommand{watched, {2, 0, 5}, AgentId{1}}}}};
}

void recordAll(Timeline& timeline, const Script& script) {
    for (const auto& [tick, commands] : script) {
        for (const Command& command : commands) {
            timeline.history()->record(tick, command);
        }
    }
}

Timeline::Progress countingInto(int& ticks) {
    return [&ticks](Tick /*reached*/) {
        ++ticks;
        return true;
    };
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seekingGivesTheStraightRun_data() {
        QTest::addColumn<MathMode>("math");
        QTest::addColumn<int>("room");
        QTest::newRow("float") << MathMode::Float << 1000;
        QTest::newRow("fixed") << MathMode::Fixed << 1000;
        QTest::newRow("five keyframes") << MathMode::Float << 5;
        QTest::newRow("one keyframe") << MathMode::Float << 1;
    }

    void seekingGivesTheStraightRun() {
        QFETCH(const MathMode, math);
        QFETCH(const int, room);
        const std::vector<Frame> straight = runStraight(someOrders(), math);
        auto simulation = squads(math);
        const std::size_t firstBytes = simulation->save()->bytes();
        const std::size_t budget = room * firstBytes;
        Timeline timeline(std::move(simulation), budget);
        recordAll(timeline, someOrders());
        std::mt19937 random(7);
        for (int seek = 0; seek < 30; ++seek) {
            const auto target = static_cast<Tick>(random() % (lastTick + 1));
            QVERIFY(timeline.seek(target));
            QCOMPARE(timeline.tick(), target);
            QVERIFY(frameOf(timeline.simulation()) == straight[target]);
            // The first keyframe is always kept, and a quarter of the budget is for what is compressed.
            QCOMPARE_LE(timeline.history()->usage().memoryBytes, std::max(budget, firstBytes + budget / 4));
        }
    }

    void steppingBackReplaysLittle() {
        const std::vector<Frame> straight = runStraight();
        Timeline timeline(squads());
        timeline.seek(lastTick);
        int replayed = 0;
        for (Tick tick = lastTick - 1; tick >= 0; --tick) {
            timeline.seek(tick, countingInto(replayed));
            QVERIFY(frameOf(timeline.simulation()) == straight[tick]);
            QVERIFY(tick < lastTick - 7 || replayed == 0);
        }
        QCOMPARE_LE(replayed, 2 * lastTick);
        QCOMPARE(timeline.furthest(), lastTick);
        timeline.seek(-1);
        QCOMPARE(timeline.tick(), 0);
    }

    void aFilledPastCostsNoLongReplay() {
        Timeline timeline(squads());
        timeline.visit(lastTick);
        timeline.seek(60);
        QCOMPARE(timeline.history()->startFor(59)->tick(), 59);
        for (Tick tick = 59; tick > 10; --tick) {
            timeline.fillBehind();
            timeline.visit(tick + 1);
            int replayed = 0;
            timeline.seek(tick, countingInto(replayed));
            QCOMPARE(replayed, 0);
        }
    }

    void aCancelledSeekStaysWhereItGot() {
        const std::vector<Frame> straight = runStraight();
        Timeline timeline(squads());
        QVERIFY(!timeline.seek(lastTick, [](Tick reached) { return reached < 21; }));
        QCOMPARE(timeline.furthest(), 21);
        QVERIFY(frameOf(timeline.simulation()) == straight[21]);
        int computed = 0;
        QVERIFY(timeline.seek(lastTick, countingInto(computed)));
        QCOMPARE(computed, lastTick - 21);
        QVERIFY(frameOf(timeline.simulation()) == straight[lastTick]);
    }

    void aCommandInThePastRewritesWhatFollows() {
        const std::vector<Frame> ordered = runStraight(someOrders());
        Timeline timeline(squads());
        timeline.seek(lastTick);
        QVERIFY(timeline.simulation().hash() != ordered[lastTick].hash);
        recordAll(timeline, someOrders());
        QCOMPARE(timeline.furthest(), 19);
        timeline.seek(lastTick);
        QVERIFY(frameOf(timeline.simulation()) == ordered[lastTick]);
        QVERIFY_THROWS_EXCEPTION(std::logic_error, timeline.history()->record(0, StopCommand{watched}));
    }

    void probingLeavesTheRunAlone() {
        const std::vector<Frame> straight = runStraight(someOrders());
        Timeline timeline(squads());
        recordAll(timeline, someOrders());
        for (const Tick tick : {50, 1, 20, 33, 51, 80}) {
            timeline.visit(tick - 1);
            const std::optional<MoveRecord> record = timeline.stepProbing(watched);
            QVERIFY(record && record->position == straight[tick].position);
            QVERIFY(frameOf(timeline.simulation()) == straight[tick]);
        }
        QVERIFY(!timeline.stepProbing(AgentId{150}));
        timeline.seek(lastTick);
        QVERIFY(frameOf(timeline.simulation()) == straight[lastTick]);
    }
};

const tests::Suite timelineSuite(tests::run<TimelineTest>);
#include "timeline_test.moc"
