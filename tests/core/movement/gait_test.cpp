// Walking as people do, and going backward.
#include "core/scenario/scenario_file.h"
#include "tests/core/movement/both_maths.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Runs until that many are east of x = 1, and returns the time then.
double timeWhenThrough(Trial& trial, int count) {
    constexpr int giveUpSeconds = 120;
    const Simulation& simulation = trial.simulation();
    const int rate = simulation.battle().scenario.sim.tickRate;
    while (std::ranges::count_if(positionsIn(simulation), [](Vec2d at) { return at.x > 1; }) < count &&
           simulation.tick() < rate * giveUpSeconds) {
        trial.step();
    }
    return static_cast<double>(simulation.tick()) / rate;
}

Archetype civilianPreset() {
    const Scenario library = loadScenario(MUSTER_SOURCE_DIR "/resources/scenarios/library/presets.json");
    return *std::ranges::find(library.archetypes, "civilian", &Archetype::name);
}

} // namespace

class GaitTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aFollowerStaysItsTimeGapBehind() {
        Scenario scenario = promptStage();
        addWallWithGap(scenario, -30, 30, 1);
        archetype(scenario, addArchetype(scenario)).move.speed = 1;
        archetype(scenario).traffic.timeGap = 1.5;
        place(scenario, {-28, 0}, Vec2d{40, 0});
        place(scenario, {-22, 0}, Vec2d{45, 0}, ArchetypeId{1});
        Trial trial(scenario, currentMath());
        trial.run(15);
        COMPARE_NEAR(trial.speed(0), 1, 0.02);
        COMPARE_NEAR(trial.place(1).x - trial.place(0).x, 0.8 + 1.5, 0.1);
    }

    void aGatePassesTheSameFlowAtAnyTickRate() {
        std::vector<double> seconds;
        for (const int rate : {10, 30, 60}) {
            Scenario scenario = stage({30, 16});
            scenario.sim.tickRate = rate;
            addWallWithGap(scenario, 0, 0.3, 3);
            for (const Vec2d start : block({-10, 0}, 12, 12)) {
                place(scenario, start, Vec2d{22, 0});
            }
            Trial trial(scenario, currentMath());
            seconds.push_back(timeWhenThrough(trial, 137));
        }
        QCOMPARE_LT(std::ranges::max(seconds), std::ranges::min(seconds) * 1.15);
    }

    /// Measured crowds pass 2.39 people a metre a second (doi:10.34735/ped.da).
    void civiliansPassADoorAsPeopleDo() {
        for (const double width : {2.4, 3.6}) {
            Scenario scenario = stage({36, 12});
            archetype(scenario) = civilianPreset();
            addWallWithGap(scenario, -0.5, 0.5, width);
            for (const Vec2d start : block({-8, 0}, 14, 20, 0.6)) {
                place(scenario, start, Vec2d{32, 0});
            }
            Trial trial(scenario, currentMath());
            const double begins = timeWhenThrough(trial, 30);
            COMPARE_NEAR(220 / (timeWhenThrough(trial, 250) - begins) / width, 2.39, 2.39 * 0.15);
        }
    }

    /// The same experiments, in 2 m of a corridor 1.8 m wide, while the 60th to the 145th of 170 people enter
    /// that.
    void civiliansFillACorridorAsPeopleDo() {
        for (const auto [wayOut, density, speed] :
             {std::array{0.7, 3.07, 0.34}, std::array{0.95, 2.46, 0.44}, std::array{1.2, 2.07, 0.63},
              std::array{1.8, 1.64, 0.96}}) {
            Scenario scenario = stage({40, 8});
            archetype(scenario) = civilianPreset();
            addWallWithGap(scenario, -3, 5, 1.8);
            addWallWithGap(scenario, 4.8, 5, wayOut);
            for (const Vec2d start : block({-11, 0}, 12, 14, 0.6)) {
                place(scenario, start, Vec2d{33, 0});
            }
            Trial trial(scenario, currentMath());
            timeWhenThrough(trial, 60);
            int ticks = 0;
            double sightings = 0;
            double speeds = 0;
            for (int entered = 0; entered < 145 && ticks < 3600; ++ticks, trial.step()) {
                entered = 0;
                for (int agent = 0; agent < 12 * 14; ++agent) {
                    const double x = trial.place(agent).x;
                    entered += x > 1 ? 1 : 0;
                    sightings += x > 1 && x < 3 ? 1 : 0;
                    speeds += x > 1 && x < 3 ? trial.speed(agent) : 0;
                }
            }
            COMPARE_NEAR(sightings / ticks / (2 * 1.8), density, density * 0.25);
            COMPARE_NEAR(speeds / sightings, speed, speed * 0.25);
        }
    }

    /// An about-turn takes 2 s, in which it would cover 6 m. So backing up at half speed is quicker up to
    /// that far.
    void aCreatureBacksUpOnlyToANearGoal() {
        for (const double behind : {4, 9}) {
            Scenario scenario = promptStage();
            archetype(scenario).move.turnRate = 90;
            archetype(scenario).move.backSpeed = 0.5;
            place(scenario, {0, 0}, Vec2d{-behind, 0}).yaw = 0;
            Trial trial(scenario, currentMath());
            trial.run(0.5);
            QCOMPARE(trial.watch().speed.backsUp, behind < 6);
            COMPARE_NEAR(trial.speed(), behind < 6 ? 1.5 : 3, 0.01);
            trial.run(5);
            COMPARE_NEAR(trial.place().x, -behind, 0.5);
            QCOMPARE(std::abs(trial.pose().yawDegrees()) < 1, behind < 6);
        }
    }
};

const muster::tests::Suite gaitSuite(muster::tests::run<GaitTest>);
#include "gait_test.moc"
