#include "core/math/trig.h"
#include "core/navigation/curved_path.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

class CurvedPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// Two quarter circles of radius 2, and the 6 m between them.
    void aboutTurnHasItsLength() {
        const std::optional<CurvedPath> path =
            CurvedPath::between({{0, 0}, {1, 0}}, {{0, 10}, {-1, 0}}, 2, {}, TurnSide::Left, TurnSide::Left);
        QCOMPARE_LT(std::abs(path->forwardLength().toDouble() - (6 + 2 * pi<double>)), 0.01);
        QCOMPARE_LT(length(as<double>(path->forwardBy(pi<Fixed> + 3).position) - Vec2d{2, 5}), 0.01);
    }

    /// A quarter circle back, with its nose swinging left, takes it from facing east to facing north.
    void backsAlongItsCircle() {
        const CurvedPath path{{{0, 0}, {1, 0}}, 2, {pi<Fixed>, pi<Fixed> * 0.5}, {}, {}, {}};
        const PathPose end = path.backedBy(pi<Fixed>);
        QCOMPARE_LT(length(as<double>(end.position) - Vec2d{-2, -2}), 0.01);
        QCOMPARE_LT(length(as<double>(end.heading) - Vec2d{0, 1}), 0.01);
    }

    void endsWhereItWasAskedTo() {
        for (int degrees = 0; degrees < 360; degrees += 35) {
            const PathPose end{{30, -7}, as<Fixed>(directionAtDegrees(degrees * 1.0))};
            for (const TurnSide first : {TurnSide::Left, TurnSide::Right}) {
                for (const TurnSide last : {TurnSide::Left, TurnSide::Right}) {
                    const CurvedPath path =
                        *CurvedPath::between({{1, 2}, {0, 1}}, end, 5, {4, -0.8}, first, last);
                    const PathPose reached = path.forwardBy(path.forwardLength());
                    QCOMPARE_LT(length(reached.position - end.position).toDouble(), 0.05);
                    QCOMPARE_LT(length(reached.heading - end.heading).toDouble(), 0.01);
                }
            }
        }
    }
};

const muster::tests::Suite curvedPathSuite(muster::tests::run<CurvedPathTest>);
#include "curved_path_test.moc"
