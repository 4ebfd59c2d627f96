// Runs every test of a class once in float and once in fixed point.
#pragma once

#include "tests/scenes/stage.h"
#include "tests/scenes/trial.h"
#include "tests/suite.h"

#include <QTest>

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

} // namespace muster::scenes
