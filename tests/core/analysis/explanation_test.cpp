// Explanations say what happened, in every section and every state.
#include "core/analysis/explanation.h"
#include "core/analysis/solver_steps.h"
#include "core/scenario/property.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/stage.h"
#include "tests/scenes/trial.h"
#include "tests/suite.h"

#include <QTest>

#include <set>

using namespace muster;
using namespace muster::scenes;

namespace {

Explanation explainAfter(const Scenario& scenario, double seconds) {
    Trial trial(scenario, MathMode::Float);
    trial.run(seconds);
    return stepAndExplain(trial.simulation(), AgentId{0}).value();
}

Scenario soleWalker() {
    Scenario scenario = stage({40, 40});
    place(scenario, {0, 0}, Vec2d{0, 30});
    return scenario;
}

void requireComplete(const Explanation& explanation) {
    int number = 0;
    for (const ExplainedSection& section : explanation.sections) {
        QCOMPARE(section.number, ++number);
        QVERIFY(section.summary.ends_with('.') && !section.name.empty() && !section.values.empty());
        std::set<std::string> keys;
        for (const ExplainedValue& value : section.values) {
            QVERIFY(keys.insert(value.key).second);
            QVERIFY(value.text().find("nan") == std::string::npos);
        }
    }
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void freeWalkerMakesWhatItWants() {
        const Explanation explanation = explainAfter(soleWalker(), 2);
        QCOMPARE(explanation.tick, 61);
        QCOMPARE(explanation.summary, "Makes the 3.0 m/s north that it wants.");
        QCOMPARE(explanation.sections[3].values.front().key, "speed");
        QCOMPARE(explanation.sections[3].values.front().text(), "3.00 m/s");
        QCOMPARE(explanation.sections[5].summary, "No knockback.");
    }

    void namesWhatMatteredMost() {
        QCOMPARE(explainAfter(soleWalker(), 15).summary, "Stands: it has arrived.");
        Scenario walled = soleWalker();
        addWall(walled, {-40, 2}, {40, 3});
        QCOMPARE(explainAfter(walled, 1.5).summary,
                 "Wants 3.0 m/s north, makes 0 m/s: the wall 0.0 m ahead is in its way (Avoidance).");
        QCOMPARE(explainAfter(walled, 6).summary,
                 "Wants to go north, but waits: the wall 0.0 m ahead is in its way (Move state).");
        QVERIFY(explainAfter(situation("head on"), 2.8)
                    .summary.find("keeps right for oncoming traffic (Avoidance)") != std::string::npos);
    }

    void blamesWhatWasPlanted() {
        const auto blames = [](const Explanation& explanation, Section section, std::string_view words) {
            QVERIFY2(explanation.blamed == section && explanation.summary.find(words) != std::string::npos,
                     explanation.summary.c_str());
        };
        const auto after = [](const Command& command, double seconds) {
            Trial trial(soleWalker(), MathMode::Float);
            trial.run(1);
            trial.give(command);
            trial.run(seconds);
            return stepAndExplain(trial.simulation(), AgentId{0}).value();
        };
        blames(after(SlowCommand{AgentId{0}, 0.6, 5}, 1), Section::Speed, "a slow takes 60% of its speed");
        blames(after(LaunchCommand{AgentId{0}, {6, 0, 6}}, 0.2), Section::Launch, "it was launched");

        Scenario walled = soleWalker();
        walled.map.obstacles.push_back({{{-9, -4}, {9, 14}, {-9, 14}}});
        blames(explainAfter(walled, 2), Section::Avoidance, "the wall");

        // With no traffic rules to turn it early, only the solver keeps it off a giant that stands.
        Scenario crossed = soleWalker();
        archetype(crossed).traffic = {.keepRight = 0, .jamTurn = 0, .flank = 0, .sidestep = 0};
        const ArchetypeId giant = addArchetype(crossed);
        archetype(crossed, giant).collider.radius = 2;
        archetype(crossed, giant).move.enabled = false;
        place(crossed, {0.2, 6}, {}, giant);
        blames(explainAfter(crossed, 1.2), Section::Avoidance, "yields 100% to agent 1");

        Scenario cart = soleWalker();
        archetype(cart).move.model = MoveModel::Vehicle;
        archetype(cart).vehicle.turnRadius = 10;
        cart.agents[0].yaw = 0;
        blames(explainAfter(cart, 1.5), Section::Yaw, "steer");
    }

    void namesAClimbAPullingOutAndADampedStep() {
        const auto everSays = [](const Scenario& scenario, Section section, std::string_view words) {
            Trial trial(scenario, MathMode::Float);
            bool said = false;
            while (!said && trial.simulation().tick() < 300) {
                said = stepAndExplain(trial.simulation(), AgentId{0})
                           ->sections[indexOf(section)]
                           .summary.find(words) != std::string::npos;
            }
            return said;
        };
        Scenario flight = soleWalker();
        archetype(flight).move.model = MoveModel::Aircraft;
        QVERIFY(!everSays(flight, Section::Tilt, "to clear"));
        addWall(flight, {-40, 12}, {40, 14});
        flight.map.obstacles.back().height = 20;
        QVERIFY(everSays(flight, Section::Tilt, "to clear what is in its way"));

        Scenario parked = stage({40, 40});
        archetype(parked).move.model = MoveModel::Vehicle;
        archetype(parked).collider.radius = 1;
        addWallWithGap(parked, -3, 3, 3);
        place(parked, {0, 0}).yaw = 90;
        place(parked, {-8, 0}, Vec2d{20, 0});
        QVERIFY(everSays(parked, Section::Yaw, "pulling out"));

        Scenario crush = stage({40, 40});
        place(crush, {0, 0});
        for (const Vec2d each : block({0, 0}, 10, 10, 1.6)) {
            place(crush, each, Vec2d{0, 0});
        }
        QVERIFY(everSays(crush, Section::Collision, "steadies itself"));
    }

    void theLastSolverStepIsTheRealResult() {
        std::set<std::string> effects;
        std::set<TrafficRule> rules;
        int corrected = 0;
        for (const MathMode math : {MathMode::Float, MathMode::Fixed}) {
            Scenario scenario = situation("two-way gate");
            // With no slack, the lines often allow no velocity at all.
            archetype(scenario).avoidance.slack = 0;
            Trial trial(scenario, math);
            for (int tick = 0; tick < 300; ++tick) {
                const int agent = tick * 7 % 72;
                const Vec2d before = trial.place(agent);
                const AgentRecord move = trial.watch(agent);
                const std::vector<PbdStep> pbd = pbdSteps(move);
                QVERIFY(pbd.back().step == move.collision.step);
                QVERIFY(length(before + pbd.back().step - trial.place(agent)) < 2e-6);
                for (const PbdStep& step : pbd) {
                    for (const ContactRecord& contact : move.collision.withinReach) {
                        // A projection leaves the step on that contact's line.
                        QVERIFY(!step.correction || step.correction->agent != contact.agent ||
                                std::abs(dot(step.step, contact.toward) - contact.allowance) < 1e-4);
                    }
                }
                corrected += pbd.size() > 1 ? 1 : 0;

                const std::vector<OrcaStep> orca = orcaSteps(move);
                QVERIFY(orca.back().optimum == move.avoidance.velocity);
                for (const OrcaStep& step : orca) {
                    effects.insert(step.effect);
                    const bool solved = step.lines <= move.avoidance.failedLine.value_or(step.lines);
                    for (std::size_t line = 0; solved && line < step.lines; ++line) {
                        QVERIFY(violationOf(move.avoidance.lines[line], step.optimum) < 0.02);
                    }
                }
                for (const EncounterRecord& other : move.avoidance.encounters) {
                    rules.insert(other.rules.begin(), other.rules.end());
                }
            }
        }
        for (const char* effect : {"not in its way", "boxes it in", "left for the compromise"}) {
            QVERIFY2(effects.contains(effect), effect);
        }
        QVERIFY(corrected > 20 && rules.size() >= 5);
    }

    void aRuleIsPutDownToTheNeighbourThatCausedIt() {
        Scenario scenario = situation("head on");
        place(scenario, {-11, 0}, Vec2d{7, 0});
        Trial trial(scenario, MathMode::Float);
        trial.run(2.7);
        const std::vector<EncounterRecord> met = trial.watch().avoidance.encounters;
        QCOMPARE(met.size(), 2U);
        for (const EncounterRecord& other : met) {
            QCOMPARE(std::ranges::count(other.rules, TrafficRule::KeepRight), other.agent == AgentId{1});
        }
    }

    void everySettingIsAFieldOfTheSchema() {
        for (const MoveModel model : {MoveModel::Creature, MoveModel::Vehicle, MoveModel::Aircraft}) {
            Scenario scenario = soleWalker();
            archetype(scenario).move.model = model;
            for (const ExplainedSection& section : explainAfter(scenario, 0).sections) {
                QVERIFY(!section.settings.empty());
                for (const std::string_view path : section.settings) {
                    QVERIFY2(findProperty(schemaOf<Archetype>(), path), path.data());
                }
            }
        }
    }

    void everySectionAlwaysHasASummaryAndValues() {
        for (const Situation& each : situations()) {
            Trial trial(each.make(), MathMode::Float);
            requireComplete(explainSpawn(trial.pose()));
            for (int second = 0; second < 12; ++second) {
                requireComplete(stepAndExplain(trial.simulation(), AgentId{0}).value());
                trial.run(1);
            }
        }
        Scenario statue = soleWalker();
        archetype(statue).move.enabled = false;
        requireComplete(explainAfter(statue, 1));
    }

    void unknownAgentHasNoExplanation() {
        const Trial trial(soleWalker(), MathMode::Float);
        QVERIFY(!stepAndExplain(trial.simulation(), AgentId{1}));
    }
};

const tests::Suite explanationSuite(tests::run<ExplanationTest>);
#include "explanation_test.moc"
