// Whole crowds, judged from their positions: they arrive, keep apart, keep out of walls and come to rest.
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/verdict.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

enum class Variant : std::uint8_t { Plain, Turned, Mirrored, TenHertz, HundredTwentyHertz, Slow, Fast };

void requireOrderly(const Verdict& verdict) {
    QCOMPARE_LE(verdict.overlap, 0.1);
    QCOMPARE_LE(verdict.wallDepth, 0.02);
    QCOMPARE_LE(verdict.restlessness, 0.02);
    QCOMPARE_LE(verdict.shaking, 0.12);
}

/// Returns how much longer than the deadline the variant may take.
double vary(Scenario& scenario, Variant variant) {
    const auto setSpeed = [&](double factor) {
        for (Archetype& kind : scenario.archetypes) {
            kind.move.speed = clamp(kind.move.speed * factor, 1, 15);
        }
    };
    switch (variant) {
    case Variant::Plain:
        break;
    case Variant::Turned:
    case Variant::Mirrored:
        scenario =
            scenes::turned(scenario, variant == Variant::Turned ? 31 : 200, variant == Variant::Mirrored);
        break;
    case Variant::TenHertz:
        scenario.sim.tickRate = 10;
        return 1.25;
    case Variant::HundredTwentyHertz:
        scenario.sim.tickRate = 120;
        break;
    case Variant::Slow:
        setSpeed(1.0 / 3);
        return 3;
    case Variant::Fast:
        setSpeed(5);
        break;
    }
    return 1;
}

} // namespace

class CrowdsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void situationHolds_data() {
        QTest::addColumn<int>("index");
        QTest::addColumn<Variant>("variant");
        const std::array names{"plain", "turned", "mirrored", "10 Hz", "120 Hz", "1 m/s", "15 m/s"};
        for (int index = 0; index < std::ssize(situations()); ++index) {
            for (std::size_t variant = 0; variant < names.size(); ++variant) {
                QTest::addRow("%s, %s", std::string(situations()[index].name).c_str(), names[variant])
                    << index << static_cast<Variant>(variant);
            }
        }
    }

    void situationHolds() {
        QFETCH(int, index);
        QFETCH(Variant, variant);
        const Situation& situation = situations()[index];
        Scenario scenario = situation.make();
        scenario.sim.math = currentMath();
        const double stretch = vary(scenario, variant);
        const Verdict verdict = judge(scenario, (max(situation.deadline, 20) + 20) * stretch);
        requireOrderly(verdict);
        if (situation.deadline > 0) {
            QCOMPARE_GE(verdict.arrived, 0.99);
            QCOMPARE_LE(verdict.arrivalTime, situation.deadline * stretch);
        }
    }

    void forceFieldArrivesAndKeepsOutOfWalls() {
        for (const Situation& situation : situations()) {
            if (std::ranges::count(std::array{"head on", "pillar", "gather", "gate"}, situation.name) == 1) {
                Scenario scenario = situation.make();
                scenario.sim.math = currentMath();
                archetype(scenario).avoidance.solver = Solver::ForceField;
                const Verdict verdict = judge(scenario, situation.deadline + 15);
                QCOMPARE_GE(verdict.arrived, 0.99);
                QCOMPARE_LE(verdict.arrivalTime, situation.deadline);
                QCOMPARE_LE(verdict.wallDepth, 0.02);
            }
        }
    }

    void farFromTheOriginIsLikeAnywhere() {
        const Vec2d far{80'000, -80'000};
        Scenario shifted = situation("head on");
        shifted.map.bounds = Bounds{shifted.map.bounds->min + far, shifted.map.bounds->max + far};
        for (Placement& agent : shifted.agents) {
            agent.position.xy += far;
            agent.goal->xy += far;
        }
        Trial here(situation("head on"), currentMath());
        Trial there(shifted, currentMath());
        here.run(4);
        there.run(4);
        QCOMPARE_LT(length(there.place() - far - here.place()), 1e-6);
    }

    void blockedCrowdWaitsAndMovesOnWhenTheWayOpens_data() {
        QTest::addColumn<NavigationMode>("mode");
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 6; ++seed) {
            QTest::addRow("field %d", seed) << NavigationMode::FlowField << seed;
            QTest::addRow("path %d", seed) << NavigationMode::AStar << seed;
        }
    }

    void blockedCrowdWaitsAndMovesOnWhenTheWayOpens() {
        QFETCH(NavigationMode, mode);
        QFETCH(int, seed);
        Scenario scenario = stage({24, 12}, mode);
        scenario.sim.seed = seed;
        addWallWithGap(scenario, -0.5, 0.5, 2.4);
        Placement& plug = place(scenario, {0, 0});
        plug.control = Control::External;
        plug.scale = 2.8;
        for (const Vec2d start : block({-8, 0}, 5, 6)) {
            place(scenario, start, Vec2d{14, 0});
        }
        Trial trial(scenario, currentMath());
        trial.run(30);
        for (int agent = 1; agent <= 30; ++agent) {
            QCOMPARE_LT(trial.place(agent).x, 0);
            QCOMPARE_LT(trial.speed(agent), 0.01);
        }
        QVERIFY(trial.watch(1).state.waiting);

        trial.give(DriveCommand{AgentId{0}, {-20, 10, 0}});
        trial.run(25);
        for (int agent = 1; agent <= 30; ++agent) {
            QCOMPARE_LT(length(trial.place(agent) - Vec2d{14, 0}), 4.5);
        }
    }

    void restingCrowdTakesANewOrder() {
        Trial trial(situation("gather"), currentMath());
        trial.run(25);
        const auto count = static_cast<int>(trial.simulation().battle().scenario.agents.size());
        for (int agent = 0; agent < count; ++agent) {
            QCOMPARE(trial.pose(agent).state, MoveState::Arrived);
            trial.give(MoveCommand{static_cast<AgentId>(agent), {{14, 0}}});
        }
        trial.run(30);
        for (int agent = 0; agent < count; ++agent) {
            QCOMPARE(trial.pose(agent).state, MoveState::Arrived);
            QCOMPARE_LT(length(trial.place(agent) - Vec2d{14, 0}), 9.5);
        }
    }
};

const tests::Suite crowdsSuite(tests::run<CrowdsTest>);
#include "crowds_test.moc"
