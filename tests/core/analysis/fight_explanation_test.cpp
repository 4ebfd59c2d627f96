// The fight probe hears what really happened, changes none of it, and is put into words.
#include "core/analysis/agent_trace.h"
#include "core/analysis/fight_wording.h"
#include "tests/core/behavior/arena.h"
#include "tests/suite.h"

using namespace muster;
using namespace muster::scenes;

namespace {

/// A run with the fight probe on one agent.
class ProbedFight {
public:
    ProbedFight(const Scenario& scenario, int agent, const RunOptions& options = {.threads = 1})
        : trial_(scenario, currentMath(), options), agent_(static_cast<AgentId>(agent)) {}

    void step(const std::vector<Command>& commands = {}) {
        const FightListener listener(trial_.simulation(), agent_, history_.log);
        last_ = stepAndExplain(trial_.simulation(), agent_, commands);
    }
    void runTo(Tick tick) {
        while (simulation().tick() < tick) {
            step();
        }
    }

    const Simulation& simulation() const { return trial_.simulation(); }
    const FightLog& log() const { return history_.log; }
    const std::string& summary() const { return last_.value().summary; }
    FightExplanation explain() const {
        return explainFight(agent_, last_ ? &last_->record.value() : nullptr, &history_);
    }
    FightTopic topic(std::string_view name) const {
        const std::vector<FightTopic> topics = explain().topics;
        return topics.at(std::ranges::find(topics, name, &FightTopic::name) - topics.begin());
    }

private:
    Trial trial_;
    AgentId agent_;
    FightHistory history_;
    std::optional<Explanation> last_;
};

/// Blows of 20 against 100 hit points and armour 4. They land at ticks 11, 41, 71 and so on.
Scenario armouredDuel() {
    Scenario scenario = fighterAndDummy({1.2, 0});
    archetype(scenario, dummy).health = Health{.maximum = 100, .armor = 4};
    return scenario;
}

} // namespace

class FightExplanationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBothMaths(); }

    void eachBlowHasItsArithmetic() {
        ProbedFight attacker(armouredDuel(), 0);
        attacker.runTo(60);
        const FightTopic dealt = attacker.topic("Dealt");
        QCOMPARE(dealt.summary, "32 HP in 2 hits.");
        QCOMPARE(dealt.lines.at(0).label, "Tick 41, at agent 1");
        QCOMPARE(dealt.lines.at(0).text, "20 \u2212 4 armor = 16 HP, which leaves 68 HP");
        QCOMPARE(attacker.summary(), "Waits 0.1 s more before its next attack on agent 1.");

        ProbedFight victim(armouredDuel(), 1);
        victim.runTo(60);
        QCOMPARE(victim.topic("Health").summary, "68 of 100 HP. Lost 32 HP to 2 blows.");
        QCOMPARE(victim.topic("Health").lines.at(1).label, "Tick 11, from agent 0");
    }

    void modifiersAndTheLeastDamageShowInTheSum() {
        ProbedFight fight(armouredDuel(), 1);
        fight.step({ModifyCommand{.agents = AgentId{0}, .seconds = 9, .damage = 1.5}});
        fight.runTo(20);
        fight.step({ModifyCommand{.agents = AgentId{1}, .seconds = 9, .armor = 25}});
        fight.runTo(50);
        QCOMPARE(describeBlow(fight.log().blows.at(0)),
                 "20 \u00d7 1.5 modifier \u2212 4 armor = 26 HP, which leaves 74 HP");
        QCOMPARE(describeBlow(fight.log().blows.at(1)), "20 \u00d7 1.5 modifier \u2212 29 armor, but a tenth "
                                                        "always gets through: 3 HP, which leaves 71 HP");
    }

    void commandsAreBlowsToo() {
        Scenario scenario = armouredDuel();
        scenario.agents[0].position.xy = {-50, 0};
        ProbedFight fight(scenario, 1);
        // The body's surface is 2 m from the centre, which is half of the radius.
        fight.step({BlastCommand{.position = {{3.6, 0}}, .radius = 4, .damage = 40, .falloff = 1}});
        fight.step({DamageCommand{AgentId{1}, 10}});
        fight.step({HealCommand{AgentId{1}, 500}});
        const std::vector<BlowRecord>& blows = fight.log().blows;
        QCOMPARE(blows.size(), 3U);
        QCOMPARE(describeAttacker(blows[0]), "a blast command");
        COMPARE_NEAR(blows[0].damage.share.toDouble(), 0.5, 0.001);
        COMPARE_NEAR(toHitPoints(blows[0].healthAfter), 84, 0.01);
        QCOMPARE(blows[1].healthBefore - blows[1].healthAfter, 10'000);
        QCOMPARE(blows[2].healthAfter, 100'000);
    }

    void theDeadSayWhatKilledThem() {
        ProbedFight fight(armouredDuel(), 1);
        fight.runTo(300);
        QVERIFY(!fight.simulation().pose(AgentId{1}));
        QCOMPARE(fight.topic("Health").summary,
                 "Killed at tick 191 by agent 0: 20 \u2212 4 armor = 16 HP, which takes the last 4 HP. "
                 "Lost 100 HP to 7 blows.");
    }

    void aFailedAimIsListed() {
        Scenario scenario = armouredDuel();
        weapon(scenario).accuracy = 0;
        ProbedFight fight(scenario, 0);
        fight.runTo(10);
        QCOMPARE(fight.topic("Dealt").summary, "No damage; 1 attack failed.");
        QCOMPARE(fight.log().blows.at(0).kind, BlowKind::Fumbled);
    }

    void saysWhyEachEnemyWasPassedOver() {
        Scenario scenario = fighterAndDummy({6, 0});
        archetype(scenario).perception.fieldOfView = 180;
        placeEnemy(scenario, {-2, 0});
        placeEnemy(scenario, {1, 4});
        addWall(scenario, {-1, 2}, {2, 2.5});
        placeEnemy(scenario, {6, -4});
        placeEnemy(scenario, {30, 0});
        ProbedFight fight(scenario, 0);
        fight.step();
        const FightTopic target = fight.topic("Target");
        QVERIFY2(target.summary.starts_with("Agent 1, chosen at tick 1: that was the nearest"),
                 target.summary.c_str());
        std::vector<std::string> lines;
        lines.reserve(target.lines.size());
        for (const FightLine& line : target.lines) {
            lines.push_back(line.label + ", " + line.text);
        }
        QCOMPARE(lines,
                 (std::vector<std::string>{"Agent 2, 1.20 m away: outside its field of view",
                                           "Agent 3, 3.32 m away: hidden by something solid",
                                           "Agent 1, 5.20 m away: chosen", "Agent 4, 6.41 m away: no nearer",
                                           "Agent 5, 29.20 m away: further than it can see"}));
    }

    void stayingOnATargetKeepsTheLookThatChoseIt() {
        ProbedFight fight(armouredDuel(), 0);
        fight.runTo(100);
        QCOMPARE(fight.log().looks.back().reason, TargetReason::StillInRange);
        QCOMPARE(fight.explain().choice.value().tick, 1);
    }

    void aFormationsOrderLeadsToItsWaypointAndNotToTheSlot() {
        Scenario scenario = arena();
        for (const Vec2d each : block({0, 0}, 3, 3)) {
            place(scenario, each).squad = "guard";
        }
        Order& march = scenario.orders.emplace_back();
        march.kind = OrderKind::Move;
        march.squad = "guard";
        march.goal = Point{{40, 5}};
        march.formation = FormationSpec{.shape = FormationShape::Line};
        ProbedFight fight(scenario, 0);
        fight.runTo(60);
        QCOMPARE(fight.topic("Behaviour").summary,
                 "Keeps its place in the formation. Its order is to move to (40.0, 5.0), in formation.");
    }

    void listeningChangesNoHashAndHearsEveryHit() {
        for (const int tickRate : {30, 10}) {
            Scenario scenario = arena();
            scenario.sim.tickRate = tickRate;
            weapon(scenario).accuracy = 0.8;
            for (const Vec2d each : block({-4, 0}, 4, 6)) {
                place(scenario, each);
                placeEnemy(scenario, each + Vec2d{8, 0}, {}, fighter);
            }
            Trial plain(scenario, currentMath());
            ProbedFight fight(scenario, 6, {.threads = 2});
            std::vector<std::pair<Tick, double>> hits;
            for (Tick tick = 1; tick <= 20 * tickRate; ++tick) {
                plain.step();
                fight.step();
                QCOMPARE(fight.simulation().hash(), plain.simulation().hash());
                for (const BattleEvent& event : plain.simulation().battleEvents()) {
                    if (event.kind == BattleEventKind::Hit &&
                        (event.agent == AgentId{6} || event.other == AgentId{6})) {
                        hits.emplace_back(tick, event.amount);
                    }
                }
            }
            std::vector<std::pair<Tick, double>> heard;
            for (const BlowRecord& blow : fight.log().blows) {
                if (isHit(blow.kind)) {
                    heard.emplace_back(blow.tick, toHitPoints(blow.healthBefore - blow.healthAfter));
                }
            }
            std::ranges::sort(hits);
            std::ranges::sort(heard);
            QCOMPARE_GT(hits.size(), 2U);
            QCOMPARE(heard, hits);
        }
    }

    void aHistoryStopsAtAGapInTheTrace() {
        TracePieces pieces;
        for (const Tick start : {0, 20, 30}) {
            AgentTrace piece{start + 10, {}, {}};
            piece.fight.blows = {{.tick = start + 2}, {.tick = start + 8}};
            pieces[start] = std::make_shared<AgentTrace>(piece);
        }
        const FightHistory history = fightHistoryUpTo(pieces, 35, 0).value();
        QCOMPARE(history.since, 20);
        QCOMPARE(history.log.blows.size(), 3U);
        QVERIFY(!fightHistoryUpTo(pieces, 15, 0));
    }
};

const tests::Suite fightExplanationSuite(tests::run<FightExplanationTest>);
#include "fight_explanation_test.moc"
