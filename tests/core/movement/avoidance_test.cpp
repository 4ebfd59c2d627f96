// Sections 7 to 9: the search against its definition, and each rule and solver against a run without it.
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/verdict.h"
#include "tests/suite.h"

#include <random>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Every agent's separation from `self`, as the search defines it.
std::vector<double> separationsFrom(const std::vector<AgentPose>& poses, const AgentPose& self) {
    const auto units = [](double metres) { return std::trunc(metres * 64); };
    std::vector<double> separations;
    for (const AgentPose& other : poses) {
        const double distance = std::hypot(units(other.position.x) - units(self.position.x),
                                           units(other.position.y) - units(self.position.y));
        const double radii = units(self.radius) + units(other.radius);
        const double separation =
            distance * distance - radii * radii + 4 * units(self.radius) * units(self.radius);
        separations.push_back(other.id == self.id ? HUGE_VAL : max(separation, 2));
    }
    return separations;
}

struct Passing {
    double closest = HUGE_VAL;
    double slowest = HUGE_VAL;
};

/// Of agents 0 and 1, once they are up to speed and until they near their goals.
Passing watchPassing(const Scenario& scenario) {
    Trial trial(scenario, currentMath());
    trial.run(1);
    Passing passing;
    for (int tick = 0; tick < 130; ++tick) {
        trial.step();
        passing.closest = min(passing.closest, length(trial.place(0) - trial.place(1)));
        passing.slowest = std::min({passing.slowest, trial.speed(0), trial.speed(1)});
    }
    return passing;
}

/// Two whose paths cross at right angles, with nothing but the solver to part them in time.
Scenario crossingPair(Solver solver) {
    Scenario scenario = promptStage();
    archetype(scenario).avoidance.solver = solver;
    archetype(scenario).avoidance.slack = 0;
    archetype(scenario).avoidance.horizon = 2;
    archetype(scenario).avoidance.lengthScale = archetype(scenario).avoidance.widthScale = 1.5;
    archetype(scenario).traffic.jamTurn = 0;
    archetype(scenario).pressure.repulsion = 0;
    place(scenario, {-10, 0}, Vec2d{10, 0});
    place(scenario, {0, -10.2}, Vec2d{0, 10});
    return scenario;
}

template <typename Value>
std::pair<Verdict, Verdict> withAndWithout(std::string_view name, Value Traffic::* rule, double seconds) {
    Scenario scenario = situation(name);
    scenario.sim.math = currentMath();
    const Verdict with = judge(scenario, seconds);
    for (Archetype& kind : scenario.archetypes) {
        kind.traffic.*rule = {};
    }
    return {with, judge(scenario, seconds)};
}

/// What a rule does to the preferred velocity in a tick, if it acts at all.
std::optional<Vec2d> effectOf(TrafficRule rule, const MoveRecord& record) {
    Vec2d before = record.velocity.velocity;
    for (const RuleRecord& step : record.avoidance.rules) {
        if (step.rule == rule) {
            return step.velocity - before;
        }
        before = step.velocity;
    }
    return std::nullopt;
}

} // namespace

class AvoidanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void searchFindsWhatBruteForceDoes() {
        std::mt19937 random(7);
        const auto between = [&](double low, double high) {
            return lerp(low, high, static_cast<double>(random()) / 0x1p32);
        };
        Scenario scenario = promptStage();
        scenario.map.bounds = Bounds{{-500, -50}, {500, 50}};
        // These make the cells of their rows wide.
        for (const double y : {-22, -5, 1, 30}) {
            place(scenario, {490, y});
        }
        for (int agent = 0; agent < 500; ++agent) {
            const double spread = agent % 2 == 0 ? 6 : 40;
            place(scenario, {between(-spread, spread), between(-spread, spread)}).scale =
                agent % 9 == 0 ? 4 : between(0.5, 1.5);
        }
        Trial trial(scenario, currentMath());
        const std::vector<AgentPose> poses = posesOf(trial.simulation());
        trial.simulation().beginTick({});
        for (const AgentPose& self : poses) {
            std::vector<double> separations = separationsFrom(poses, self);
            const auto found = trial.simulation().probe(self.id)->avoidance.encounters;
            double furthest = 0;
            for (const EncounterRecord& other : found) {
                QCOMPARE_GE(separations[indexOf(other.agent)] * 1.032, furthest);
                furthest = max(furthest, std::exchange(separations[indexOf(other.agent)], HUGE_VAL));
            }
            const double range = 256.0 * 256 + 4 * std::pow(std::trunc(self.radius * 64), 2);
            QCOMPARE_LT(furthest, range);
            QCOMPARE_GE(std::ranges::min(separations) * 1.032, found.size() == 10 ? furthest : range);
        }
    }

    void pileOnOnePointParts() {
        Scenario scenario = promptStage();
        for (int agent = 0; agent < 150; ++agent) {
            place(scenario, {});
        }
        Trial trial(scenario, currentMath());
        trial.run(25);
        double deepest = 0;
        for (int agent = 0; agent < 150; ++agent) {
            deepest = max(deepest, trial.watch(agent).collision.deepestOverlap);
        }
        QCOMPARE_LT(deepest, 0.08);
    }

    void encounterHoldsThePairsGeometry() {
        Scenario scenario = promptStage();
        place(scenario, {0, 0}, Vec2d{30, 0});
        place(scenario, {1.6, 1.2}, Vec2d{1.6, -30}).scale = 3;
        archetype(scenario).move.acceleration = 0.5;
        Trial trial(scenario, currentMath());
        trial.step();
        const EncounterRecord other = trial.watch().avoidance.encounters.at(0);
        QCOMPARE(other.rank, Rank::Moving);
        COMPARE_NEAR(other.distance, 2, 0.01);
        COMPARE_NEAR(other.gap, 0.4, 0.01);
        COMPARE_NEAR(other.alignment, 0, 0.01);
        COMPARE_NEAR(other.ahead, 0.8, 0.01);
        COMPARE_NEAR(other.approach, 0.6, 0.01);
        COMPARE_NEAR(other.side, 0.6, 0.01);
        COMPARE_NEAR(other.ourSide, 0.8, 0.01);
        COMPARE_NEAR(other.yield, 0.75, 0.001);
        QVERIFY(other.reachesUs && other.solved && !other.sameGoal);
    }

    void ranksSetTheYieldAndTheVelocityRead() {
        Scenario scenario = promptStage();
        place(scenario, {0, 0}, Vec2d{0, 30});
        place(scenario, {1.5, 0});
        place(scenario, {-2, 0}).control = Control::Player;
        place(scenario, {0, -3.5}).control = Control::External;
        Trial trial(scenario, currentMath());
        trial.give(InputCommand{AgentId{2}, {-1, 0}});
        trial.step();
        const auto others = trial.watch().avoidance.encounters;
        QCOMPARE(others.size(), 3);
        COMPARE_NEAR(others[0].yield, 0.25, 0.001);
        COMPARE_NEAR(others[1].yield, 0.75, 0.001);
        COMPARE_NEAR(others[1].velocity.x, -3, 0.001);
        COMPARE_NEAR(others[2].yield, 1, 0.001);
        // Beyond 3^2 / 40 + 3 * 0.5 m only the rules see it.
        QVERIFY(others[0].solved && !others[2].solved);
    }

    void solversKeepCrossingAgentsApartAtSpeed() {
        const Passing unsteered = watchPassing(crossingPair(Solver::None));
        QCOMPARE_LT(unsteered.slowest, 2);
        for (const Solver solver : {Solver::Orca, Solver::ForceField}) {
            const Passing steered = watchPassing(crossingPair(solver));
            QCOMPARE_GT(steered.closest, 0.8);
            QCOMPARE_GT(steered.slowest, 2.3);
        }
    }

    void defaultOrcaSteersBeforeContact() {
        Scenario scenario = promptStage();
        place(scenario, {-10, 0}, Vec2d{10, 0});
        place(scenario, {0, -10.4}, Vec2d{0, 10});
        const Passing steered = watchPassing(scenario);
        QCOMPARE_GT(steered.closest, 0.8);
        archetype(scenario).avoidance.solver = Solver::None;
        QCOMPARE_GT(steered.slowest, watchPassing(scenario).slowest);
    }

    /// A pair shares its block with agents that have a second neighbour, so its own lanes hold a blank one.
    void longEllipsesMoveAlikeWhoeverSharesTheirBlock() {
        Scenario scenario = stage({200, 50});
        scenario.sim.math = currentMath();
        archetype(scenario).collider.radius = 5;
        archetype(scenario).avoidance.lengthScale = 4;
        archetype(scenario).avoidance.range = 20;
        for (const Vec2d start : {Vec2d{-150, 0}, {-150, 12}, {120, 0}, {120, 12}, {131, 6}}) {
            place(scenario, start, start + Vec2d{20, 0});
        }
        const auto inLanes = runOf(scenario);
        const auto oneByOne = runOf(scenario, {.threads = 1, .simd = Simd::Scalar});
        while (inLanes->tick() < 10) {
            inLanes->step();
            oneByOne->step();
        }
        QCOMPARE(inLanes->hash(), oneByOne->hash());
    }

    void ellipseIsReadAlongTheLineOfApproach() {
        Scenario scenario = promptStage();
        const ArchetypeId lancer = addArchetype(scenario);
        archetype(scenario, lancer).avoidance.lengthScale = 3;
        place(scenario, {0, 0}, std::nullopt, lancer).scale = 2;
        for (const Vec2d where : {Vec2d{0, 2.5}, Vec2d{2, -2}, Vec2d{3.5, 0}}) {
            place(scenario, where);
        }
        const auto others = Trial(scenario, currentMath()).watch().avoidance.encounters;
        QCOMPARE(others.size(), 3);
        COMPARE_NEAR(others[0].ellipseGap, 2.5 - 0.8 - 0.4, 0.005);
        COMPARE_NEAR(others[1].ellipseGap,
                     std::sqrt(8) - 2.4 * 0.8 / std::sqrt((2.4 * 2.4 + 0.8 * 0.8) / 2) - 0.4, 0.005);
        COMPARE_NEAR(others[2].ellipseGap, 3.5 - 2.4 - 0.4, 0.005);
        COMPARE_NEAR(others[2].gap, 3.5 - 0.8 - 0.4, 0.005);
    }

    void groupsThatIgnoreEachOtherPassThrough() {
        Scenario scenario = promptStage();
        archetype(scenario).avoidance.group = 9;
        archetype(scenario).avoidance.ignoreGroups = {9};
        place(scenario, {-10, 0}, Vec2d{10, 0});
        place(scenario, {10, 0}, Vec2d{-10, 0});
        QCOMPARE_LT(watchPassing(scenario).closest, 0.11);
    }

    void keepsRightAndNoFurtherThanItsDrift() {
        Trial trial(situation("head on"), currentMath());
        trial.run(3.2);
        QCOMPARE_LT(trial.place(0).y, -0.3);
        QCOMPARE_GT(trial.place(1).y, 0.3);
        QCOMPARE_GT(trial.watch().avoidance.lateralOffset, 0.3);

        Scenario tethered = situation("head on");
        archetype(tethered).traffic.maxDrift = 0.5;
        Trial held(tethered, currentMath());
        held.run(3.2);
        QCOMPARE_GT(held.place(0).y, trial.place(0).y);

        const auto [with, without] = withAndWithout("counterflow", &Traffic::keepRight, 40);
        QCOMPARE_LT(with.arrivalTime, without.arrivalTime * 0.85);
    }

    void jamTurnFreesOneStuckDeadAheadOfAnother() {
        Scenario scenario = promptStage();
        archetype(scenario).avoidance.solver = Solver::None;
        archetype(scenario).traffic.goRound = false;
        place(scenario, {-5, 0}, Vec2d{5, 0});
        place(scenario, {0, 0}).control = Control::External;
        Trial with(scenario, currentMath());
        archetype(scenario).traffic.jamTurn = 0;
        Trial without(scenario, currentMath());
        with.run(6);
        without.run(6);
        QCOMPARE_GT(with.place().x, 4);
        QCOMPARE_LT(without.place().x, 0);
    }

    void laneShiftFollowsThoseAhead() {
        Scenario scenario = promptStage();
        archetype(scenario).traffic.jamTurn = 0;
        place(scenario, {0, 0}, Vec2d{50, 0});
        place(scenario, {2, 0}, Vec2d{42, 30});
        Trial trial(scenario, currentMath());
        trial.step();
        // Its weight is 0.8 * 1 * (1 - 1.2 / 3), and the direction leans by 0.7 of that along (0.8, 0.6).
        const double lean = 0.7 * 0.48;
        COMPARE_NEAR(effectOf(TrafficRule::LaneShift, trial.watch()).value_or(Vec2d{}).y,
                     unit(Vec2d{1 + 0.8 * lean, 0.6 * lean}).y * 3, 0.02);
    }

    void flanksOneWhoWillNotMove() {
        Scenario scenario = promptStage();
        archetype(scenario).traffic.jamTurn = 0;
        place(scenario, {0, 0}, Vec2d{50, 0});
        place(scenario, {1.2, 0.5}).control = Control::External;
        // It stands 1.3 m off, 5/13 to the left and 12/13 ahead, across a gap of 0.5 m.
        const double lean = 2 * (5.0 / 13) * (12.0 / 13) * (1 - 0.5);
        const AgentRecord record = Trial(scenario, currentMath()).watch();
        COMPARE_NEAR(effectOf(TrafficRule::Flank, record).value_or(Vec2d{}).y, unit(Vec2d{1, -lean}).y * 3,
                     0.01);
    }

    void swingsWideOfAWallWhenCrowded() {
        Scenario scenario = promptStage();
        addWall(scenario, {-10, -2}, {40, -1.4});
        place(scenario, {0, 0}, Vec2d{50, 0});
        place(scenario, {-0.8, 0});
        // The wall is 1 m off, one neighbour touches it, and it has been held up for one tick.
        const double lean = 0.5 * 0.5 * 0.5 * (1 - 0.125 * 0.125);
        const AgentRecord record = Trial(scenario, currentMath()).watch();
        COMPARE_NEAR(effectOf(TrafficRule::SwingWide, record).value_or(Vec2d{}).y, unit(Vec2d{1, lean}).y * 3,
                     0.01);
    }

    void stalledAgentQueuesBehindItsLeader() {
        Scenario scenario = promptStage();
        addWallWithGap(scenario, -10, 10, 1);
        const ArchetypeId slowCoach = addArchetype(scenario);
        archetype(scenario, slowCoach).move.speed = 0.02;
        place(scenario, {-1, 0}, Vec2d{50, 0});
        place(scenario, {0, 0}, Vec2d{40, 0}, slowCoach);
        Trial trial(scenario, currentMath());
        trial.run(3);
        QCOMPARE_LT(effectOf(TrafficRule::Queue, trial.watch()).value_or(Vec2d{}).x, -0.3);
        QCOMPARE_GT(trial.watch().avoidance.encounters.at(0).gap, 0.1);
    }

    void sidestepLetsAGiantThrough() {
        const auto [with, without] = withAndWithout("through idle", &Traffic::sidestep, 25);
        QCOMPARE_LT(with.arrivalTime, without.arrivalTime * 0.9);
    }

    void givingWaySortsOutALane() {
        for (const char* lane : {"foot lane", "vehicle lane"}) {
            const auto [with, without] = withAndWithout(lane, &Traffic::giveWay, 30);
            QCOMPARE(with.arrived, 1);
            QCOMPARE_LT(with.arrivalTime, without.arrivalTime);
            // Those who do not give way either jam, or squeeze through one another.
            QVERIFY(with.arrivalTime < without.arrivalTime * 0.9 || with.overlap < without.overlap / 2);
        }
    }

    void pressureCountsOnlyOpposedTouches() {
        Scenario scenario = promptStage();
        place(scenario, {});
        place(scenario, {0.8, 0});
        COMPARE_NEAR(Trial(scenario, currentMath()).watch().pressure.squeeze, 0, 1e-3);
        place(scenario, {-0.8, 0});
        COMPARE_NEAR(Trial(scenario, currentMath()).watch().pressure.squeeze, 2.0 / 6, 1e-3);
    }

    void pressureRelievesACrush() {
        const auto meanPressure = [](Pressure pressure) {
            constexpr int seeds = 6;
            Scenario scenario = situation("gate");
            archetype(scenario).pressure = pressure;
            double sum = 0;
            for (scenario.sim.seed = 1; scenario.sim.seed <= seeds; ++scenario.sim.seed) {
                Trial trial(scenario, currentMath());
                trial.run(5);
                for (int tick = 0; tick < 100; ++tick) {
                    trial.step();
                    for (int agent = 0; agent < 144; ++agent) {
                        sum += trial.pose(agent).pressure;
                    }
                }
            }
            return sum / (seeds * 100 * 144);
        };
        QCOMPARE_LT(meanPressure({}), meanPressure({.relief = 0}));
        QCOMPARE_LT(meanPressure({}), meanPressure({.repulsion = 0}) * 0.7);
    }

    void overlapIsCorrectedByMass() {
        Scenario scenario = promptStage();
        const ArchetypeId heavy = addArchetype(scenario);
        archetype(scenario, heavy).collider.mass = 320;
        place(scenario, {0, 0});
        place(scenario, {0.75, 0}, std::nullopt, heavy);
        Trial trial(scenario, currentMath());
        trial.step();
        // 5 cm deep, less 5 mm of tolerance, times a stiffness of 1.25, shared 4 to 1.
        COMPARE_NEAR(trial.place(0).x, -0.045 * 1.25 * 0.8, 2e-4);
        COMPARE_NEAR(trial.place(1).x - 0.75, 0.045 * 1.25 * 0.2, 2e-4);
    }

    void nothingTunnelsAThinWall() {
        for (const int tickRate : {10, 30, 120}) {
            Scenario scenario = promptStage();
            scenario.sim.tickRate = tickRate;
            archetype(scenario).move.speed = speedLimit;
            archetype(scenario).move.acceleration = 1000;
            archetype(scenario).collider.radius = 0.05;
            archetype(scenario).avoidance.walls = 0;
            addWall(scenario, {0, -60}, {0.01, 60});
            for (const Vec2d start : block({-20, 0}, 4, 4, 7.3)) {
                place(scenario, start, Vec2d{50, start.y * -3});
            }
            Trial trial(turned(scenario, 20, false), currentMath());
            for (int tick = 0; tick < tickRate * 2; ++tick) {
                trial.give(LaunchCommand{static_cast<AgentId>(tick % 8), {1e7, 2e6, 0}});
                trial.step();
                for (int agent = 0; agent < 16; ++agent) {
                    QCOMPARE_LT(dot(trial.place(agent), Vec2d{0.9396926, 0.3420201}), -0.04);
                }
            }
        }
    }
};

const tests::Suite avoidanceSuite(tests::run<AvoidanceTest>);
#include "avoidance_test.moc"
