// Matchups, against fights whose ends can be worked out by hand.
#include "core/scenario/check.h"
#include "core/scenario/scenario_file.h"
#include "core/trials/matchups.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

using namespace muster;

class MatchupsTest : public QObject {
    Q_OBJECT

    static Matchups play(const Scenario& scenario, const MatchupSettings& settings, int threads = 2) {
        Matchups matchups{planMatchups(scenario, settings)};
        playMatchups(
            scenario, matchups.plan, {threads},
            [&](std::size_t battle, const MatchupVerdict& verdict) { matchups.verdicts[battle] = verdict; });
        return matchups;
    }

private Q_SLOTS:
    void armiesCostTheSame() {
        const MatchupPlan plan = planMatchups(scenes::withArchetypes(R"(
            "pike": {"cost": 10, "attack": {}}, "monk": {"cost": 1}, "knight": {"cost": 40, "attack": {}},
            "levy": {"attack": {}}, "giant": {"cost": 1000, "attack": {}})"),
                                              {});
        QCOMPARE(plan.contenders.size(), 4U);
        QCOMPARE(plan.contenders[2].cost, 350.0);
        QVERIFY(describeAssumedCosts(plan).ends_with("350: levy."));
        QCOMPARE(plan.battleCount(), 36U);
        QVERIFY(plan.pairings[0][0].count == 40 && plan.pairings[0][1].count == 10);
        for (const auto& [one, other] : plan.pairings) {
            const double ratio = one.count * plan.contenders[one.contender].cost /
                                 (other.count * plan.contenders[other.contender].cost);
            QCOMPARE_LT(std::abs(ratio - 1), 0.02);
        }
    }

    void whatCannotBePlayedIsRefused() {
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 planMatchups(scenes::withArchetypes(R"("a": {"attack": {}}, "b": {})"), {}));
        const Scenario unequal =
            scenes::withArchetypes(R"("a": {"attack": {}, "cost": 1}, "b": {"attack": {}, "cost": 2001})");
        QVERIFY_THROWS_EXCEPTION(InputError, planMatchups(unequal, {}));
        const Scenario equal = scenes::withArchetypes(R"("a": {"attack": {}}, "b": {"attack": {}})");
        QVERIFY_THROWS_EXCEPTION(InputError, planMatchups(equal, {.seeds = 500'001}));
    }

    void theStrongerWinsFromEitherSideOnAnyThreads() {
        const Scenario scenario = scenes::withArchetypes(
            R"("weak": {"attack": {"damage": 0}}, "strong": {"attack": {"damage": 100}},
                                                    "fair": {"attack": {"damage": 10}})");
        const Matchups matchups = play(scenario, {.seeds = 1, .size = 4});
        const MatchupRecord rout = matchups.recordOf(1, 0).value();
        QVERIFY(rout.wins == 2 && rout.battles() == 2 && rout.timeouts == 0 && rout.margin() == 1);
        QCOMPARE(matchups.recordOf(0, 1).value().margin(), -1.0);
        QCOMPARE(matchups.recordOf(2, 0).value().winRate(), 1.0);
        const MatchupRecord beaten = matchups.recordOf(2, 1).value();
        QVERIFY(beaten.losses == 2 && beaten.left == 0 && beaten.enemyLeft > 0.5);
        QVERIFY(!matchups.recordOf(1, 1));
        QCOMPARE(play(scenario, {.seeds = 1, .size = 4}, 1).recordOf(2, 1).value().enemyLeft,
                 beaten.enemyLeft);
        QVERIFY(checkScenario(matchupScenario(scenario, matchups.plan, matchups.pairingOf(2, 1), 0)).empty());
    }

    void everyOneOfAnEnemyThatCannotMoveIsFound() {
        const Matchups matchups =
            play(scenes::withArchetypes(R"("a": {"attack": {"damage": 100}, "move": {"speed": 8}},
                    "posts": {"attack": {"damage": 0}, "structure": {"size": [8, 8]}},
                    "guns": {"attack": {"damage": 0}, "collider": {"radius": 5}, "move": {"enabled": false}})"),
                 {.seeds = 1, .size = 3, .seconds = 60});
        for (const std::size_t enemy : {1U, 2U}) {
            const MatchupRecord record = matchups.recordOf(0, enemy).value();
            QVERIFY(record.wins == 2 && record.timeouts == 0);
        }
    }

    void aTimeoutGoesToTheSideWithMoreOfItsCostLeft() {
        // They meet after 5 s, and then one deals 2 HP a second.
        const Matchups matchups =
            play(scenes::withArchetypes(R"("a": {"attack": {"damage": 2}}, "b": {"attack": {"damage": 0}},
                                                         "c": {"attack": {"damage": 0}})"),
                 {.seeds = 1, .size = 1, .seconds = 20});
        const MatchupRecord ahead = matchups.recordOf(0, 1).value();
        QVERIFY(ahead.wins == 2 && ahead.timeouts == 2 && ahead.left == 1);
        QCOMPARE_LT(std::abs(ahead.enemyLeft - 0.7), 0.05);
        QCOMPARE(matchups.recordOf(1, 2).value().draws, 2U);
    }

    void aSideThatHasRoutedForGoodHasLost() {
        // The first blow breaks it, it never recovers, and it cannot be caught.
        const Matchups matchups = play(scenes::withArchetypes(R"("a": {"attack": {"damage": 10, "range": 3}},
            "b": {"attack": {"damage": 0}, "move": {"speed": 9}, "morale": {"wounds": 100, "recovery": 0}})"),
                                       {.seeds = 1, .size = 1, .seconds = 120});
        const MatchupRecord record = matchups.recordOf(0, 1).value();
        QVERIFY(record.wins == 2 && record.timeouts == 0 && record.enemyLeft == 0);
    }
};

const tests::Suite matchupsSuite(tests::run<MatchupsTest>);

#include "matchups_test.moc"
