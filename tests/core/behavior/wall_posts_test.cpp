// Defenders who are sent to a rampart line its parapet.
#include "tests/core/behavior/turned_trial.h"
#include "tests/suite.h"

#include <QTest>

#include <set>

using namespace muster;
using namespace muster::scenes;

namespace {

/// A wall 24 m long on y = 0 faces south, and has stairs at its east end. Archers wait north of it.
Scenario garrisonOf(int columns, int rows) {
    Scenario scenario = arenaOf({30, 30});
    scenario.map.ramparts = {{.path = {{-12, 0}, {12, 0}}}};
    scenario.map.stairs = {{{10, 0}}};
    weapon(scenario).range = 25;
    weapon(scenario).projectile.emplace();
    placeSquad(scenario, block({-8, 10}, columns, rows), fighter, "archers");
    scenario.orders = {{.kind = OrderKind::Move, .squad = "archers", .goal = Point{{0, 0}}}};
    return scenario;
}

/// How many of the first agents stand on the walkway between these lines, and face south.
int postedBetween(const Trial& run, int agents, double south, double north) {
    int count = 0;
    for (int agent = 0; agent < agents; ++agent) {
        const AgentPose pose = run.pose(agent);
        count += pose.position.z > 5.9 && pose.position.y >= south && pose.position.y < north &&
                         pose.heading.y < -0.95 && pose.behavior == Behavior::Hold
                     ? 1
                     : 0;
    }
    return count;
}

} // namespace

class WallPostsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void aFewStandInOneRankAboutTheGoal() {
        Trial run(garrisonOf(3, 3), currentMath());
        run.run(30);
        QCOMPARE(postedBetween(run, 9, -1.5, -0.4), 9);
        // Nine posts, 1.05 m apart.
        for (int agent = 0; agent < 9; ++agent) {
            COMPARE_NEAR(run.place(agent).x, 0, 4.2 + 0.5);
        }
    }

    void moreMakeASecondRank() {
        // The front rank has room for 23.
        Trial run(garrisonOf(8, 4), currentMath());
        run.run(60);
        QCOMPARE(postedBetween(run, 32, -1.5, -0.4), 23);
        QCOMPARE(postedBetween(run, 32, -0.4, 1), 9);
    }

    void aLaterSquadTakesThePostsThatAreLeft() {
        Scenario scenario = garrisonOf(3, 1);
        placeSquad(scenario, block({-8, 14}, 2, 1), fighter, "reserve");
        scenario.orders.push_back(
            {.kind = OrderKind::AttackMove, .squad = "reserve", .goal = Point{{0, 0}}, .when = {2}});
        Trial run(scenario, currentMath());
        run.run(30);
        QCOMPARE(postedBetween(run, 5, -1.5, -0.4), 5);
        std::set<long> posts;
        for (int agent = 0; agent < 5; ++agent) {
            posts.insert(std::lround(run.place(agent).x / 1.05));
        }
        QVERIFY((posts == std::set<long>{-2, -1, 0, 1, 2}));
    }

    void theyShootOverTheParapetAndStay() {
        Scenario scenario = garrisonOf(3, 1);
        archetype(scenario, dummy).health = Health{.maximum = 10'000};
        placeEnemy(scenario, {0, -20});
        scenario.orders.push_back(
            {.kind = OrderKind::Move, .agents = {3}, .goal = Point{{28, -28}}, .when = {30}});
        Chronicle run(scenario, currentMath());
        run.fight(45);
        QCOMPARE_GE(run.wounds(3), 3 * 5 * 20);
        QCOMPARE(postedBetween(run, 3, -1.5, -0.4), 3);
    }

    void thoseWhoStormAWallTakeNoPosts() {
        Scenario scenario = garrisonOf(3, 1);
        for (Placement& agent : scenario.agents) {
            agent.position.xy.y = -10;
        }
        scenario.orders.front().kind = OrderKind::AttackMove;
        Trial run(scenario, currentMath());
        run.run(40);
        for (int agent = 0; agent < 3; ++agent) {
            QVERIFY(run.pose(agent).position.z > 5.9 && run.pose(agent).behavior != Behavior::Hold);
        }
    }

    void aGoalInAPassageIsNotOnTheWall() {
        Scenario scenario = garrisonOf(2, 1);
        scenario.map.stairs.clear();
        scenario.map.gatehouses = {{{0, 0}}};
        Trial run(scenario, currentMath());
        run.run(10);
        COMPARE_NEAR(length(run.pose().position), 0, 1.5);
    }
};

const tests::Suite wallPostsSuite(tests::run<WallPostsTest>);
#include "wall_posts_test.moc"
