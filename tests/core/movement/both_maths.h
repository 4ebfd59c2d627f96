// Runs every test of a class once in float and once in fixed point.
#pragma once

#include "tests/scenes/stage.h"
#include "tests/scenes/trial.h"

#include <QTest>

/// Compares within a tolerance, and prints both values on failure.
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double got = (actual);                                                                         \
        const double wanted = (expected);                                                                    \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                      \
                 qPrintable(QStringLiteral(#actual " is %1, not near %2").arg(got).arg(wanted)));            \
    } while (false)

namespace muster::scenes {

/// Call from `initTestCase_data`.
inline void addBothMaths() {
    QTest::addColumn<MathMode>("math");
    QTest::newRow("float") << MathMode::Float;
    QTest::newRow("fixed") << MathMode::Fixed;
}

inline MathMode currentMath() {
    QFETCH_GLOBAL(MathMode, math);
    return math;
}

/// Open ground whose agents react at once, so that times can be worked out.
inline Scenario promptStage(NavigationMode mode = NavigationMode::Direct) {
    Scenario scenario = stage({60, 60}, mode);
    archetype(scenario).navigation.reactionTime = {0, 0};
    return scenario;
}

} // namespace muster::scenes
