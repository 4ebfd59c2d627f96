// A test file is a suite. Suites share a program, because compiling their headers once is much quicker.
#pragma once

#include <QCoreApplication>
#include <QTest>

#include <cmath>
#include <source_location>

/// Compares within a tolerance, and prints both values on failure.
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double got = (actual);                                                                         \
        const double wanted = (expected);                                                                    \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                      \
                 qPrintable(QStringLiteral(#actual " is %1, not near %2").arg(got).arg(wanted)));            \
    } while (false)

namespace muster::tests {

/// Defined at the end of `<folder>/<name>_test.cpp`, it lets the program run that file as `<folder>.<name>`.
class Suite {
public:
    using Main = int (*)(int argc, char** argv);

    explicit Suite(Main entry, std::source_location place = std::source_location::current());
};

/// Runs a Qt Test class. One that shows widgets names `QApplication`.
template <class Test, class Application = QCoreApplication>
int run(int argc, char** argv) {
    const Application application(argc, argv);
    // Text has the same size on every display.
    Application::setAttribute(Qt::AA_Use96Dpi);
    Test test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace muster::tests
