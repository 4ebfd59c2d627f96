// Kinds of ground that change speed. Agents walk at 3 m/s.
#include "core/analysis/explanation.h"
#include "core/analysis/incident_finder.h"
#include "tests/core/movement/both_maths.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// With a bog from x = -10 to 10 that reaches `halfWidth` north and south.
Scenario boggy(double speed, NavigationMode mode = NavigationMode::Direct, double halfWidth = 60) {
    Scenario scenario = promptStage(mode);
    archetype(scenario).move.speed = 3;
    scenario.map.areaKinds = {{.name = "bog", .speed = speed}};
    scenario.map.areas = {{"bog", {{-10, -halfWidth}, {10, -halfWidth}, {10, halfWidth}, {-10, halfWidth}}}};
    return scenario;
}

} // namespace

class GroundSpeedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void groundSlowsWalkersAndVehiclesButNotFlyers() {
        Scenario scenario = boggy(0.5);
        scenario.map.layers = {{"waders", {{.name = "bog", .speed = 0.8}}}};
        const ArchetypeId cart = addArchetype(scenario);
        const ArchetypeId bird = addArchetype(scenario);
        const ArchetypeId wader = addArchetype(scenario);
        archetype(scenario, cart).move.model = MoveModel::Vehicle;
        archetype(scenario, bird).move.model = MoveModel::Aircraft;
        archetype(scenario, wader).navigation.layer = "waders";
        for (double y = -30; const ArchetypeId kind : {ArchetypeId{}, cart, bird, wader}) {
            place(scenario, {-9, y}, Vec2d{50, y}, kind);
            y += 20;
        }
        Trial trial(scenario, currentMath());
        trial.run(5);
        COMPARE_NEAR(trial.speed(0), 1.5, 0.01);
        COMPARE_NEAR(trial.speed(1), 1.5, 0.01);
        COMPARE_NEAR(trial.speed(2), 3, 0.01);
        COMPARE_NEAR(trial.speed(3), 2.4, 0.01);
        const Explanation explanation = explainMove(trial.watch(), 0);
        QVERIFY(explanation.sections[indexOf(Section::Speed)].summary.find("\"bog\" \u00d70.50") !=
                std::string::npos);
        trial.run(10);
        COMPARE_NEAR(trial.speed(0), 3, 0.01);
    }

    void aRouteTakesTheQuickerWay() {
        // Round the bog is 2 * hypot(10, 6) + 20 = 43 m. Through it counts as 20 + 20 / speed.
        for (const auto& [speed, goesRound] : {std::pair{0.95, false}, {0.5, true}}) {
            Scenario scenario = boggy(speed, NavigationMode::AStar, 6);
            place(scenario, {-20, 0}, Vec2d{20, 0});
            Trial trial(scenario, currentMath());
            trial.run(7);
            QCOMPARE(std::abs(trial.place().y) > 5.5, goesRound);
        }
    }

    void anAgentDoesNotCoastOntoOtherGround() {
        std::array<double, 2> reached{};
        for (const bool coasts : {false, true}) {
            Scenario scenario = boggy(0.1);
            place(scenario, {-15, 0}, Vec2d{50, 0});
            if (coasts) {
                scenario.logicLod =
                    LogicLod{.levels = {{.distance = 1}}, .viewers = {{.position = {{55, 55}}}}};
            }
            Trial trial(scenario, currentMath());
            trial.run(6);
            reached.at(coasts ? 1 : 0) = trial.place().x;
        }
        COMPARE_NEAR(reached[1], reached[0], 0.35);
    }

    void aFormationKeepsTogetherInABog() {
        Scenario scenario = boggy(0.2, NavigationMode::FlowField);
        for (const Vec2d at : block({-6, 0}, 1, 6)) {
            place(scenario, at);
        }
        scenario.orders = {{.team = TeamId{0}, .goal = Point{{40, 0}}, .formation = FormationSpec{}}};
        Trial trial(scenario, currentMath());
        trial.run(20);
        // Its goal is where its slot will be in half a second, and it makes about 0.85 of 0.6 m/s.
        QCOMPARE_LT(length(trial.pose().goal.value().xy() - trial.place()), 0.6);
        COMPARE_NEAR(trial.speed(), 0.5, 0.06);
    }

    void aCrawlIsNotBeingStuck() {
        Scenario scenario = boggy(0.05);
        archetype(scenario).move.speed = 1;
        place(scenario, {0, 0}, Vec2d{50, 0});
        Trial trial(scenario, currentMath());
        IncidentFinder finder;
        while (trial.simulation().tick() < 450) {
            finder.observe(trial.simulation());
            trial.step();
        }
        COMPARE_NEAR(trial.place().x, 0.75, 0.05);
        QVERIFY(finder.incidents().empty());
    }
};

const tests::Suite groundSpeedSuite(tests::run<GroundSpeedTest>);
#include "ground_speed_test.moc"
