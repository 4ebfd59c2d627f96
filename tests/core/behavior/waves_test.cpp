// What later waves are ordered to do, and what their going counts for.
#include "core/trials/winner.h"
#include "tests/core/behavior/arena.h"
#include "tests/scenes/battle.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

/// Three waves of four, 5 s apart, at x = -30.
Scenario threeWaves() {
    Scenario scenario = arena();
    scenario.spawners.push_back({.squad = "van",
                                 .count = 4,
                                 .archetypes = {{}},
                                 .generators = {{.position = {{-30, 0}}}},
                                 .waves = 3,
                                 .interval = 5});
    return scenario;
}

Order vanTo(Vec2d goal, double time = 0, bool queued = false) {
    return {.kind = OrderKind::Move,
            .squad = "van",
            .goal = Point{goal},
            .queued = queued,
            .when = {.time = time}};
}

std::ptrdiff_t countNear(const Scenario& scenario, Vec2d point) {
    Trial trial(scenario, currentMath());
    trial.run(40);
    return std::ranges::count_if(positionsIn(trial.simulation()),
                                 [&](Vec2d place) { return length(place - point) < 5; });
}

/// Team 1 has `lasting` dummies, the first `reached` of them in the fighter's way, and ten far off that
/// expire.
Scenario withSummons(int lasting, int reached, double lifetime, double share) {
    Scenario scenario = arena();
    weapon(scenario) = {.damage = 100, .range = 5, .cooldown = 1};
    archetype(scenario).move.enabled = false;
    place(scenario, {0, 0});
    for (int index = 0; index < lasting; ++index) {
        placeEnemy(scenario, {index < reached ? 2.0 : 30.0, index - 2.0});
    }
    scenario.spawners.push_back({.team = TeamId{1},
                                 .count = 10,
                                 .archetypes = {{dummy}},
                                 .generators = {{.position = {{-40, 0}}}},
                                 .lifetime = lifetime});
    scenario.victory.push_back({.when = {.losses = Losses{.team = TeamId{1}, .share = share}}});
    return scenario;
}

bool isWon(const Scenario& scenario) {
    Trial trial(scenario, currentMath());
    trial.run(10);
    return !winnersOf(trial.simulation()).empty();
}

} // namespace

class WavesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void anOrderToASquadOrATeamReachesLaterWaves() {
        Scenario scenario = threeWaves();
        scenario.spawners[0].start = 2;
        scenario.orders = {vanTo({10, 0})};
        QCOMPARE(countNear(scenario, {10, 0}), 12);
        scenario.orders = {{.kind = OrderKind::AttackMove, .team = TeamId{0}, .goal = Point{{10, 0}}}};
        QCOMPARE(countNear(scenario, {10, 0}), 12);
        scenario.orders[0].team = TeamId{1};
        QCOMPARE(countNear(scenario, {10, 0}), 0);
    }

    void aSpawnersOwnGoalComesFirst() {
        Scenario scenario = threeWaves();
        scenario.spawners[0].goal = Point{{-30, 30}};
        scenario.orders = {vanTo({10, 0})};
        QCOMPARE(countNear(scenario, {10, 0}), 4);
        QCOMPARE(countNear(scenario, {-30, 30}), 8);
    }

    void laterWavesGetTheLatestOrderAndWhatIsQueuedBehindIt() {
        Scenario scenario = threeWaves();
        scenario.orders = {vanTo({-30, -40}), vanTo({-30, 20}, 1), vanTo({0, 20}, 2, true)};
        Trial trial(scenario, currentMath());
        trial.run(11);
        QCOMPARE(trial.pose(11).goal.value().xy(), (Vec2d{-30, 20}));
        QCOMPARE(countNear(scenario, {0, 20}), 12);
    }

    void aCommandedOrderStandsToo() {
        Trial trial(threeWaves(), currentMath());
        trial.give(OrderCommand{std::make_shared<const Order>(vanTo({10, 0}))});
        trial.run(11);
        QCOMPARE(trial.pose(11).goal.value().xy(), (Vec2d{10, 0}));
    }

    void wavesInFormationEndAsOneFormation() {
        Scenario scenario = threeWaves();
        scenario.orders = {vanTo({10, 0})};
        scenario.orders[0].formation = FormationSpec{.shape = FormationShape::Line, .spacing = 2, .yaw = 0};
        const auto placesAtEnd = [&] {
            Trial trial(scenario, currentMath());
            trial.run(45);
            return positionsIn(trial.simulation());
        };
        const std::vector<Vec2d> inWaves = placesAtEnd();
        scenario.spawners[0].count = 12;
        scenario.spawners[0].waves = 1;
        QVERIFY(std::ranges::is_permutation(inWaves, placesAtEnd(),
                                            [](Vec2d a, Vec2d b) { return length(a - b) < 0.5; }));
    }

    void aDespawnNeverWinsABattle() {
        QVERIFY(!isWon(withSummons(0, 0, 2, 0.5)));
        // Four of fourteen were killed, and the other ten expire afterwards.
        QVERIFY(!isWon(withSummons(4, 4, 7, 0.5)));
        QVERIFY(!isWon(withSummons(4, 4, 7, 1)));
        Scenario unscripted = withSummons(0, 0, 2, 1);
        unscripted.victory.clear();
        QVERIFY(!isWon(unscripted));
    }

    void aTeamWithAWaveToComeIsNotWipedOut() {
        Scenario scenario = withSummons(2, 2, 1, 1);
        scenario.victory.clear();
        scenario.spawners[0].start = 20;
        QVERIFY(!isWon(scenario));
        scenario.spawners.clear();
        QVERIFY(isWon(scenario));
    }

    void aRemovedAgentIsNoLoss() {
        Trial trial(withSummons(1, 0, 0.1, 1), currentMath());
        trial.run(1);
        trial.give(RemoveCommand{AgentId{1}});
        trial.run(1);
        QVERIFY(!trial.simulation().outcome());
    }

    void thoseWhoAreLeftCanStillBeBeaten() {
        QVERIFY(isWon(withSummons(4, 4, 0.1, 1)));
        QVERIFY(isWon(withSummons(4, 2, 0.1, 0.5)));
        QVERIFY(!isWon(withSummons(4, 1, 0.1, 0.5)));
    }
};

const tests::Suite wavesSuite(tests::run<WavesTest>);
#include "waves_test.moc"
