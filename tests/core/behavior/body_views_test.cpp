// The agent index's copy of bodies in SIMD lanes, against one agent at a time.
#include "core/agents/capsule.h"
#include "core/behavior/body_views.h"
#include "tests/scenes/dice.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

namespace {

/// Part of a register, one and several, with and without spare lanes.
constexpr std::array<std::size_t, 5> viewCounts{1, 7, 16, 33, 66};

template <Number Real>
void compareBodyViews(std::size_t count) {
    scenes::Dice dice(count);
    const auto any = [&](double low, double high) { return as<Real>(dice.between(low, high)); };
    std::vector<AgentBody<Real>> bodies;
    std::vector<Pose<Real>> poses;
    std::vector<Motion<Real>> motions(count);
    for (Motion<Real>& motion : motions) {
        bodies.push_back({any(0.2, 2), any(0.5, 6)});
        poses.push_back(
            {{any(-900, 900), any(-900, 900), any(-9, 9)}, {1, 0}, {any(-0.6, 0.6), any(-0.6, 0.6)}});
        motion.velocity = {any(-9, 9), any(-9, 9), any(-9, 9)};
    }
    std::vector<AgentView> views(count + 1);
    const BodyColumns<Real> columns{bodies.data(), poses.data(), motions.data()};
    readBodies(columns, columns, std::span(views).first(count));
    for (std::size_t row = 0; row < count; ++row) {
        QVERIFY(views[row].position == as<Fixed>(poses[row].position));
        QVERIFY(views[row].velocity == as<Fixed>(motions[row].velocity.xy()));
        QVERIFY(views[row].radius == as<Fixed>(bodies[row].radius));
        QVERIFY(views[row].height ==
                as<Fixed>(tiltedHeight(bodies[row].radius, bodies[row].height, poses[row].tilt)));
        QVERIFY(!views[row].hasFootprint() && views[row].id == noAgent);
    }
    QVERIFY(views.back().radius == 0);
}

} // namespace

class BodyViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachViewHasItsOwnBody() {
        for (const std::size_t count : viewCounts) {
            compareBodyViews<float>(count);
            compareBodyViews<Fixed>(count);
        }
    }

    void eachTeamListsItsOwnInOrderAndWithinItsExtent() {
        // Row n is of team n % 3, and stands at (n, -2n, 3n).
        std::vector<AgentView> views(40);
        for (int row = 0; AgentView & view : views) {
            const Fixed n = Fixed::fromInt(row);
            view.position = {n, n * -2, n * 3};
            view.radius = n + 1;
            view.height = n + 2;
            view.team = static_cast<TeamId>(row % 3);
            view.flags = AgentFlags{}.with(AgentFlag::Exposed, row++ % 2 == 0).with(AgentFlag::Struck);
        }
        TeamLists lists;
        listByTeam(views, 100, false, lists);
        lists.finish();
        QCOMPARE(lists.all().size(), 3U);
        const TeamList& second = lists.all()[1];
        QCOMPARE(second.count, 13U);
        for (std::uint32_t nth = 0; nth < second.count; ++nth) {
            const std::uint32_t row = 1 + 3 * nth;
            const PlaceEntry& entry = second.entries[nth];
            QCOMPARE(entry.row(), 100 + row);
            QCOMPARE(entry.isExposed(), row % 2 == 0);
            QCOMPARE(entry.pursuers(), 0U);
            QVERIFY(entry.position == views[row].position.xy() && entry.radius == views[row].radius);
        }
        const TeamExtent& extent = second.extent;
        QVERIFY(extent.box == (Box2x{{1, -74}, {37, -2}}));
        QVERIFY(extent.lowest == 3 && extent.highest == 111 && extent.largestRadius == 38 &&
                extent.tallest == 39);
    }
};

const muster::tests::Suite bodyViewsSuite(muster::tests::run<BodyViewsTest>);
#include "body_views_test.moc"
