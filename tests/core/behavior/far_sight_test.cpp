// A search for a target passes over ground where it could take nobody. It must still find the one that it
// can.
#include "tests/core/behavior/turned_trial.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Agent 0 faces east from the origin, and sees for 300 m.
Scenario lookout() {
    Scenario scenario = arenaOf({130, 130});
    archetype(scenario, fighter).perception.radius = 300;
    archetype(scenario, fighter).returning.leash = 200;
    place(scenario, {0, 0});
    return scenario;
}

std::optional<AgentId> firstTarget(const Scenario& scenario) {
    TurnedTrial run(scenario);
    run.step();
    return run.pose().target;
}

} // namespace

class FarSightTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addMathsAndTurns(); }

    /// Nearer enemies stand at every angle from 3 degrees outside its view.
    void findsTheOneJustInsideItsFieldOfView() {
        for (const double degrees : {40, 180, 290}) {
            Scenario scenario = lookout();
            archetype(scenario, fighter).perception.fieldOfView = degrees;
            placeEnemy(scenario, directionAtDegrees(degrees / 2 - 1) * 100.0);
            for (int angle = static_cast<int>(degrees) / 2 + 3; angle < 357 - degrees / 2; angle += 6) {
                for (const double metres : {20, 50, 90}) {
                    placeEnemy(scenario, directionAtDegrees(angle) * metres);
                }
            }
            QVERIFY(firstTarget(scenario) == AgentId{1});
        }
    }

    /// A leash of 50 m, a range of 1 m and two radii of 0.4 m reach a centre 51.8 m from its post.
    void findsOneAtTheEndOfItsLeash() {
        for (const double metres : {51.7, 51.9}) {
            Scenario scenario = lookout();
            archetype(scenario, fighter).returning.leash = 50;
            placeEnemy(scenario, {0, metres});
            QCOMPARE(firstTarget(scenario).has_value(), metres < 51.8);
        }
    }

    void findsALowFlyerAmongHighOnes() {
        Scenario scenario = lookout();
        const auto flyerAt = [&](double height) {
            const ArchetypeId kind = addArchetype(scenario);
            archetype(scenario, kind).move.model = MoveModel::Aircraft;
            archetype(scenario, kind).aircraft.hoverHeight = {height, height};
            return kind;
        };
        placeEnemy(scenario, {10, 0}, {}, flyerAt(12));
        QVERIFY(!firstTarget(scenario));
        placeEnemy(scenario, {80, 0}, {}, flyerAt(2));
        QVERIFY(firstTarget(scenario) == AgentId{2});
    }
};

const muster::tests::Suite farSightSuite(muster::tests::run<FarSightTest>);
#include "far_sight_test.moc"
