// Which routes a change of the map puts out of date.
#include "core/navigation/map_change.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

class MapChangeTest : public QObject {
    Q_OBJECT

    /// A detour of 30 m between two places that are 10 m apart, at the east end of the longest map.
    static bool outdatesADetour(Fixed clearedAtX) {
        const std::array<Vec3x, 4> points{{{8190, 0, 0}, {8190, 10, 0}, {8180, 10, 0}, {8180, 0, 0}}};
        MapChange change;
        change.cleared.add({{clearedAtX, -1}, {clearedAtX + 1, 1}});
        return change.outdates(points.front(), points, points.back(), 0.5);
    }

private Q_SLOTS:
    void aClearingCountsOnlyIfTheWayThroughItIsShorter() {
        QVERIFY(outdatesADetour(8185));
        // There and back is 19 m and 9 m, and then 21 m and 11 m.
        QVERIFY(outdatesADetour(8170));
        QVERIFY(!outdatesADetour(8168));
    }

    void oneTooFarForItsLengthToFitDoesNotCount() {
        const std::uint64_t overflows = overflowCount();
        QVERIFY(!outdatesADetour(-8201));
        QCOMPARE(overflowCount(), overflows);
    }
};

const tests::Suite mapChangeSuite(tests::run<MapChangeTest>);

#include "map_change_test.moc"
