// The ORCA solver against 120 single steps as the RVO2 library solved them: at most 3 m/s, 30 ticks a second,
// equal shares and no walls.
#include "core/movement/avoidance/orca-inl.h"
#include "tests/suite.h"

#include <QTest>
#include <nlohmann/json.hpp>

#include <fstream>

using namespace muster;
using namespace muster::HWY_NAMESPACE;

namespace {

template <Number Real>
LaneVec<Real> laneVector(const nlohmann::json& pair) {
    return {pair[0].get<double>(), pair[1].get<double>()};
}

template <Number Real>
Solution<Real> solveCase(const nlohmann::json& problem) {
    const LaneVec<Real> velocity = laneVector<Real>(problem["velocity"]);
    std::vector<Line<Real>> lines;
    for (const nlohmann::json& neighbor : problem["neighbors"]) {
        const LaneVec<Real> offset = laneVector<Real>(neighbor["position"]);
        const Lanes<Real> radii = problem["radius"].get<double>() + neighbor["radius"].get<double>();
        const Lanes<Real> perHorizon =
            select(length(offset) > radii, Lanes<Real>(1 / problem["timeHorizon"].get<double>()), 30);
        const Escape<Real> escape = escapeFrom(unit(offset), length(offset), radii,
                                               velocity - laneVector<Real>(neighbor["velocity"]), perHorizon);
        lines.push_back(lineFor<Real>(escape, velocity, 0.5, 0));
    }
    return solveLines<Real>(lines, 0, laneVector<Real>(problem["preferred"]), 3, !Mask::none(),
                            [](int, const auto&) {});
}

template <Number Real>
void compareAllCases(double tolerance) {
    const nlohmann::json cases =
        nlohmann::json::parse(std::ifstream(MUSTER_SOURCE_DIR "/tests/core/movement/orca_cases.json"));
    QCOMPARE(cases.size(), 120);
    for (const nlohmann::json& problem : cases) {
        const Solution<Real> solution = solveCase<Real>(problem);
        const double error =
            length(recorded(solution.velocity) - Vec2d{problem["result"][0], problem["result"][1]});
        QVERIFY2(error < tolerance,
                 qPrintable(QString::number(error) + " m/s off in " + problem.dump().c_str()));
        QCOMPARE(recorded(solution.feasible()), problem["feasible"].get<bool>());
    }
}

} // namespace

class OrcaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithRvo2InFloat() { compareAllCases<float>(0.002); }
    void agreesWithRvo2InFixedPoint() { compareAllCases<Fixed>(0.01); }

    void neverBreaksAHardLine() {
        // A wall allows x <= 0.5; a neighbour demands x >= 2.
        const std::array<Line<float>, 2> lines{{{{-1, 0}, -0.5}, {{1, 0}, 2}}};
        const Solution<float> solution =
            solveLines<float>(lines, 1, {0, 1}, 3, !Mask::none(), [](int, const auto&) {});
        QVERIFY(!recorded(solution.feasible()));
        QVERIFY(std::abs(recorded(solution.velocity).x - 0.5) < 1e-3);
    }
};

const tests::Suite orcaSuite(tests::run<OrcaTest>);
#include "orca_test.moc"
