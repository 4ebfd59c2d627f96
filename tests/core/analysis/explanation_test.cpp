// Explanations say what happened, in every section and every state.
#include "core/analysis/explanation.h"
#include "tests/scenes/situations.h"
#include "tests/scenes/stage.h"
#include "tests/scenes/trial.h"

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

Scenario loneWalker() {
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
        const Explanation explanation = explainAfter(loneWalker(), 2);
        QCOMPARE(explanation.tick, 61);
        QCOMPARE(explanation.summary, "Makes the 3.0 m/s north that it wants.");
        QCOMPARE(explanation.sections[3].values.front().key, "speed");
        QCOMPARE(explanation.sections[3].values.front().text(), "3.00 m/s");
        QCOMPARE(explanation.sections[5].summary, "No knockback.");
    }

    void namesWhatMatteredMost() {
        QCOMPARE(explainAfter(loneWalker(), 15).summary, "Stands: it has arrived.");
        Scenario walled = loneWalker();
        addWall(walled, {-40, 2}, {40, 3});
        QCOMPARE(explainAfter(walled, 1.5).summary,
                 "Wants 3.0 m/s north, makes 0 m/s: it steers clear of a wall.");
        QCOMPARE(explainAfter(walled, 6).summary, "Stands: it waits for the way to open.");
        QVERIFY(
            explainAfter(situation("head on"), 2.8).summary.ends_with("keeps right for oncoming traffic."));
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
        Scenario statue = loneWalker();
        archetype(statue).move.enabled = false;
        requireComplete(explainAfter(statue, 1));
    }

    void unknownAgentHasNoExplanation() {
        const Trial trial(loneWalker(), MathMode::Float);
        QVERIFY(!stepAndExplain(trial.simulation(), AgentId{1}));
    }
};

QTEST_APPLESS_MAIN(ExplanationTest)
#include "explanation_test.moc"
