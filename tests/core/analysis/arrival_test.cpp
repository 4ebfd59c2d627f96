// Checks and incidents say where agents really are.
#include "core/analysis/incident_finder.h"
#include "core/trials/checks.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

Scenario crowdBoundFor(std::optional<Vec2d> goal, int count) {
    Scenario scenario = stage({40, 20}, NavigationMode::FlowField);
    scenario.spawners.push_back({.squad = "all",
                                 .count = count,
                                 .archetypes = {{}},
                                 .generators = {{.position = {{-20, 0}}}},
                                 .goal = goal ? std::optional(Point{*goal}) : std::nullopt});
    scenario.expect.push_back({.kind = ExpectationKind::Arrives, .by = 90});
    return scenario;
}

/// Whether it passes, and how many are then west of x = 0.
std::pair<bool, std::ptrdiff_t> checkOf(const Scenario& scenario) {
    const Trial trial(scenario, currentMath());
    const bool passed = runChecks(trial.simulation(), {}).at(0).passed;
    return {passed,
            std::ranges::count_if(positionsIn(trial.simulation()), [](Vec2d at) { return at.x < 0; })};
}

bool hasIncident(const Scenario& scenario, IncidentKind kind, double seconds) {
    Trial trial(scenario, currentMath());
    IncidentFinder finder;
    for (finder.observe(trial.simulation()); trial.simulation().tick() < seconds * 30;) {
        trial.step();
        finder.observe(trial.simulation());
    }
    return std::ranges::count(finder.incidents(), kind, &Incident::kind) > 0;
}

/// Agent 0 is ordered onto agent 1, which nothing can kill.
Scenario orderedOnto(Vec2d target) {
    Scenario scenario = fighterAndDummy(target);
    archetype(scenario, dummy).health = Health{.maximum = 1e6};
    scenario.orders.push_back({.kind = OrderKind::Attack, .agents = {0}, .target = AgentId{1}});
    return scenario;
}

bool isReportedCutOff(const Scenario& scenario) {
    return hasIncident(scenario, IncidentKind::Unreachable, 15);
}

} // namespace

class ArrivalTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aCrowdHasArrivedOnlyIfNoneIsLeftOutsideTheDoor() {
        int failures = 0;
        for (const auto& [door, inside, count] :
             {std::tuple(1.5, 2.0, 60), {2, 6, 200}, {3, 4, 120}, {2, 20, 60}, {4, 25, 120}}) {
            Scenario scenario = crowdBoundFor(Vec2d{inside, 0}, count);
            addWallWithGap(scenario, 0, 0.3, door);
            // Or those who are in would let all the others in.
            archetype(scenario).traffic.makeRoom = 0;
            const auto [passed, outside] = checkOf(scenario);
            QCOMPARE(passed, outside == 0);
            QCOMPARE(hasIncident(scenario, IncidentKind::Stuck, 90), outside > 0);
            failures += passed ? 0 : 1;
        }
        QCOMPARE(failures, 3);
    }

    void aCrowdRoundAPillarOrACornerHasArrived() {
        for (const Polygon& wall : {rectangle(7, -1, 9, 1), rectangle(-5, 1, 9, 20)}) {
            Scenario scenario = crowdBoundFor(Vec2d{10, 0}, 150);
            scenario.map.obstacles.push_back({wall});
            QVERIFY(checkOf(scenario).first);
        }
    }

    void nobodyArrivesFromBeneathTheGoalOrBehindAWall() {
        for (const auto mode : {NavigationMode::FlowField, NavigationMode::Direct}) {
            for (const bool inFormation : {false, true}) {
                Scenario open = crowdBoundFor({}, 4);
                archetype(open).navigation.mode = mode;
                archetype(open).move.acceptanceRadius = inFormation ? 0.5 : 3;
                open.expect[0].by = 20;
                open.orders.push_back({.squad = "all", .goal = Point{{1, 0}, 3.3}});
                open.orders[0].formation = inFormation ? std::optional(FormationSpec{}) : std::nullopt;
                QVERIFY(checkOf(open).first);
                Scenario beneath = open;
                beneath.map.boxes.push_back({{0, 0, 3}, {12, 12, 0.3}});
                QVERIFY(!checkOf(beneath).first);
                addWall(open, {0, -20}, {0.2, 20});
                QVERIFY(!checkOf(open).first);
            }
        }
    }

    void aFormationArrivesOnceTheGateThatHeldItOpens() {
        Scenario scenario = crowdBoundFor({}, 20);
        addWallWithGap(scenario, 0, 0.5, 6);
        scenario.map.gates.push_back({.name = "door", .polygon = rectangle(0, -3, 0.5, 3)});
        scenario.orders.push_back(
            {.squad = "all", .goal = Point{{25, 0}}, .formation = FormationSpec{FormationShape::Wedge}});
        QVERIFY(!checkOf(scenario).first);
        QVERIFY(hasIncident(scenario, IncidentKind::Unreachable, 30));
        scenario.orders.push_back({.kind = OrderKind::OpenGate, .gate = "door", .when = {.time = 35}});
        QCOMPARE(checkOf(scenario), (std::pair<bool, std::ptrdiff_t>(true, 0)));
    }

    void anAttackOnATargetBehindAWallIsReported() {
        for (const auto mode : {NavigationMode::FlowField, NavigationMode::AStar, NavigationMode::Direct}) {
            Scenario scenario = orderedOnto({20, 0});
            archetype(scenario).navigation.mode = mode;
            QVERIFY(!isReportedCutOff(scenario));
            addWall(scenario, {10, -60}, {11, 60});
            QVERIFY(isReportedCutOff(scenario));
        }
    }

    void soIsOneOnATargetOnARoofOrInTheAir() {
        Scenario onRoof = orderedOnto({20, 0});
        onRoof.map.boxes.push_back({{20, 0, 0}, {3, 3, 5}});
        QVERIFY(isReportedCutOff(onRoof));
        weapon(onRoof) = {.range = 15, .projectile = ProjectileSpec{}};
        QVERIFY(!isReportedCutOff(onRoof));

        Scenario aloft = orderedOnto({20, 0});
        archetype(aloft, dummy).move.model = MoveModel::Aircraft;
        archetype(aloft, dummy).aircraft.hoverHeight = {8, 8};
        QVERIFY(isReportedCutOff(aloft));
    }

    void aRearRankThatWaitsItsTurnIsNot() {
        Scenario scenario = orderedOnto({20, 0});
        for (const Vec2d start : block({-8, 0}, 8, 8)) {
            scenario.orders[0].agents.push_back(static_cast<int>(scenario.agents.size()));
            place(scenario, start);
        }
        QVERIFY(!isReportedCutOff(scenario));
    }
};

const tests::Suite arrivalSuite(tests::run<ArrivalTest>);
#include "arrival_test.moc"
