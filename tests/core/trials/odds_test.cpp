// Odds, against fights whose chances can be worked out by hand.
#include "core/sim/reseed.h"
#include "core/trials/odds.h"
#include "core/trials/sweep_summary.h"
#include "tests/scenes/battle.h"
#include "tests/scenes/recordings.h"
#include "tests/scenes/stage.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

class OddsTest : public QObject {
    Q_OBJECT

    /// Two who stand within reach, and kill with one blow when their aim holds.
    static Scenario duel(double accuracyOf0, double accuracyOf1) {
        Scenario scenario = stage({10, 10});
        Attack& attack = archetype(scenario).attack.emplace();
        attack.damage = 1000;
        attack.accuracy = accuracyOf0;
        const ArchetypeId other = addArchetype(scenario);
        archetype(scenario, other).attack->accuracy = accuracyOf1;
        place(scenario, {-0.6, 0});
        Placement& second = place(scenario, {0.6, 0}, {}, other);
        second.team = TeamId{1};
        second.yaw = 180;
        return scenario;
    }

    /// Teams 0 and 2 have a swordsman each, and team 1 one that cannot fight.
    static Scenario twoAgainstOne() {
        Scenario scenario = duel(1, 1);
        archetype(scenario, ArchetypeId{1}).attack.reset();
        place(scenario, {-8, 8}).team = TeamId{2};
        scenario.alliances = {{{0, 2}}};
        return scenario;
    }

    static Odds oddsOf(const Scenario& scenario, const OddsPlan& plan, int threads = 2) {
        return computeOdds({battleOf(scenario)}, plan, {threads}).value();
    }

    static std::vector<std::size_t> winsAt(const OddsPoint& point) {
        std::vector<std::size_t> wins;
        std::ranges::transform(point.teams, std::back_inserter(wins), &TeamOdds::wins);
        return wins;
    }

    using Wins = std::vector<std::size_t>;

private Q_SLOTS:
    void anotherSeedKeepsTheMomentAndVariesTheFuture_data() {
        QTest::addColumn<bool>("isFixed");
        QTest::addColumn<int>("tickRate");
        QTest::newRow("float") << false << 30;
        QTest::newRow("fixed point") << true << 30;
        QTest::newRow("in substeps") << false << 10;
    }
    void anotherSeedKeepsTheMomentAndVariesTheFuture() {
        QFETCH(const bool, isFixed);
        QFETCH(const int, tickRate);
        Scenario scenario = stage({20, 20});
        scenario.sim.math = isFixed ? MathMode::Fixed : MathMode::Float;
        scenario.sim.tickRate = tickRate;
        archetype(scenario).patrol.emplace();
        for (const Vec2d point : block({0, 0}, 2, 2, 5)) {
            place(scenario, point);
        }
        const auto battle = battleOf(scenario);
        const auto run = Simulation::create(battle, {.threads = 1});
        while (run->tick() < 5 * tickRate) {
            run->step();
        }
        const auto futureWith = [&](std::uint64_t seed) {
            const auto future = resumeWithSeed(battle, *scenes::storedAndRead(*run), seed, {.threads = 1});
            const bool keptTheMoment =
                future->tick() == run->tick() && positionsIn(*future) == positionsIn(*run);
            while (future->tick() < 25 * tickRate) {
                future->step();
            }
            return keptTheMoment ? std::optional(positionsIn(*future)) : std::nullopt;
        };
        QVERIFY(futureWith(2).value() == futureWith(2).value());
        QVERIFY(futureWith(2).value() != futureWith(3).value());
    }

    /// One try in four kills, and a second is far off. So a quarter are won by then, and the rest unfinished.
    void countsAChanceThatIsKnown() {
        Scenario scenario = duel(0.25, 1);
        archetype(scenario).attack->failedAimCooldown = 60;
        archetype(scenario, ArchetypeId{1}).attack.reset();
        const OddsPoint start = oddsOf(scenario, {.ticks = 45, .every = 100, .seeds = 400}).points.at(0);
        // Three standard deviations are 26.
        QVERIFY2(std::abs(static_cast<int>(start.teams[0].wins) - 100) <= 26,
                 std::to_string(start.teams[0].wins).c_str());
        QCOMPARE(start.teams[1].wins, 0U);
        QCOMPARE(start.unfinished, 400 - start.teams[0].wins);
        QCOMPARE(start.teams[0].winRate, static_cast<double>(start.teams[0].wins) / 400);
        // Wilson's upper end for no win in n is z² / (n + z²).
        QVERIFY(std::abs(start.teams[1].confidence.high - 3.8415 / 403.8415) < 1e-6);
    }

    void anEvenDuelEndsOnItsWinner() {
        Scenario scenario = duel(0.2, 0.2);
        scenario.sim.math = MathMode::Fixed;
        const OddsPlan plan{.ticks = 1800, .every = 60, .seeds = 40};
        const Odds odds = oddsOf(scenario, plan);
        QCOMPARE(odds.points.size(), 31U);
        QCOMPARE(odds.points.back().tick, 1800);
        for (const TeamOdds& team : odds.points.front().teams) {
            QVERIFY(team.winRate >= 0.25 && team.winRate <= 0.75);
        }

        const auto run = runOf(scenario);
        while (positionsIn(*run).size() == 2) {
            run->step();
        }
        const TeamId winner = run->results().teams[0].alive > 0 ? TeamId{0} : TeamId{1};
        QCOMPARE(odds.winners, std::vector{winner});
        QCOMPARE(odds.points.back().teams[indexOf(winner)].winRate, 1.0);
        QCOMPARE(odds.turningPoint.value().team, winner);
        QVERIFY(std::abs(odds.turningPoint->tick - run->tick()) <= plan.every);
        QVERIFY(oddsOf(scenario, plan, 1) == odds && oddsOf(scenario, plan, 5) == odds);
    }

    void alliesWinTogether() {
        Scenario scenario = twoAgainstOne();
        const OddsPlan plan{.ticks = 300, .every = 300, .seeds = 3};
        QCOMPARE(winsAt(oddsOf(scenario, plan).points[0]), (Wins{3, 0, 3}));
        scenario.victory = {{TeamId{2}, {.losses = Losses{.team = TeamId{1}}}}};
        QCOMPARE(winsAt(oddsOf(scenario, plan).points[0]), (Wins{3, 0, 3}));
        scenario.alliances.clear();
        QCOMPARE(winsAt(oddsOf(scenario, plan).points[0]), (Wins{0, 0, 3}));
    }

    void aDrawAndAPeaceAreNobodysWin() {
        Scenario scenario = twoAgainstOne();
        scenario.alliances = {{{0, 1, 2}}};
        const OddsPlan plan{.ticks = 90, .every = 30, .seeds = 2};
        const Odds peace = oddsOf(scenario, plan);
        QCOMPARE(peace.points[1].unfinished, 2U);
        QVERIFY(!peace.winners && !peace.turningPoint);

        scenario.alliances.clear();
        scenario.victory = {{TeamId{0}, {.time = 1.5}}, {TeamId{1}, {.time = 1.5}}};
        for (const OddsPoint& point : oddsOf(scenario, plan).points) {
            QCOMPARE(point.draws, 2U);
            QCOMPARE(winsAt(point), (Wins{0, 0, 0}));
        }
    }

    void aCommandCanBringATeamBack() {
        Scenario scenario = twoAgainstOne();
        Placement late = scenario.agents[1];
        late.position = {{8, -8}};
        CommandLog commands;
        commands.add(290, PlaceCommand{std::make_shared<const Placement>(late)});
        const Odds odds = computeOdds({battleOf(scenario), nullptr, commands, 300}, {300, 150, 2}).value();
        QCOMPARE(odds.points[0].unfinished, 2U);
    }

    void theTurningPointIsTheWinnersSteepestRealRise() {
        const auto turnIn = [](const Wins& wins) {
            std::vector<OddsPoint> points;
            for (const std::size_t won : wins) {
                const auto oddsFor = [](TeamId team, std::size_t count) {
                    return TeamOdds{team, count, static_cast<double>(count) / 20, confidenceOf(count, 20)};
                };
                points.push_back({static_cast<Tick>(10 * points.size()),
                                  {oddsFor(TeamId{0}, 20 - won), oddsFor(TeamId{1}, won)}});
            }
            return findTurningPoint(points, std::array{TeamId{1}});
        };
        QCOMPARE(turnIn({18, 2, 8, 17, 20}), (TurningPoint{TeamId{1}, 20, 30, 0.4, 0.85}));
        QVERIFY(!turnIn({16, 18, 17, 18}));
        QVERIFY(!turnIn({20, 20}));
    }

    void stopsWhenAsked() {
        std::stop_source stop;
        QVERIFY(!computeOdds({battleOf(duel(0.2, 0.2))}, {1800, 30, 10}, {.stop = stop.get_token()},
                             [&](double /*share*/) { stop.request_stop(); }));
    }
};

const tests::Suite oddsSuite(tests::run<OddsTest>);
#include "odds_test.moc"
