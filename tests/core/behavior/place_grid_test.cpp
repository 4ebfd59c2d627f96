// The grid that brains search, against a look at every point.
#include "core/behavior/place_grid.h"
#include "tests/suite.h"

#include <QTest>
#include <random>
#include <set>

using namespace muster;

namespace {

struct Points {
    std::vector<PlaceEntry> entries;
    PlaceGrid all;
    PlaceGrid exposed;

    Points(std::mt19937& random, std::uint32_t count, double halfWidth) {
        const auto place = [&] {
            return as<Fixed>(std::uniform_real_distribution(-halfWidth, halfWidth)(random));
        };
        for (std::uint32_t row = 0; row < count; ++row) {
            entries.push_back(PlaceEntry::of({place(), place()}, 0.4, row, random() % 3 == 0));
        }
        const std::array lists{std::span<const PlaceEntry>(entries).first(count / 2),
                               std::span<const PlaceEntry>(entries).subspan(count / 2)};
        all.sort(lists, Box2x{}.grown(as<Fixed>(halfWidth)));
        exposed.takeExposed(all);
    }
};

} // namespace

class PlaceGridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSearchVisitsExactlyThoseInReach() {
        std::mt19937 random(
            1); // NOLINT(*-msc32-c, *-msc51-cpp, bugprone-random-generator-seed): to be repeatable.
        for (const double halfWidth : {1.0, 30.0, 2000.0}) {
            for (const std::uint32_t count : {1, 17, 3000}) {
                const Points points(random, count, halfWidth);
                for (int round = 0; round < 40; ++round) {
                    // The reach ends exactly on some point, where rounding would show.
                    const Vec2x centre = points.entries[random() % count].position * 1.25;
                    const Fixed reach = length(points.entries[random() % count].position - centre) +
                                        Fixed::fromRaw(round % 2);
                    const bool ofExposed = round % 4 < 2;
                    std::multiset<std::uint32_t> wanted;
                    for (const PlaceEntry& entry : points.entries) {
                        if (wideSquare(entry.position - centre) <= wideSquare(reach) &&
                            (entry.isExposed() || !ofExposed)) {
                            wanted.insert(entry.row());
                        }
                    }
                    std::multiset<std::uint32_t> found;
                    (ofExposed ? points.exposed : points.all)
                        .search(centre, reach, count, [&](const PlaceEntry& entry) {
                            found.insert(entry.row());
                            return reach;
                        });
                    QCOMPARE(found, wanted);
                }
            }
        }
    }

    void theSieveGivesLessReachToThoseWhoArePursued() {
        constexpr ReachByPursuers reaches{9, 8, 7, 6, 5, 4, 3};
        std::vector<PlaceEntry> entries(mostSifted + sievePadding);
        for (std::uint32_t nth = 0; nth < 10; ++nth) {
            entries[nth] = PlaceEntry::of({100, 6.2}, 0.5, nth, false);
            entries[nth].packed = entries[nth].packedWith(static_cast<int>(nth));
        }
        // Its surface is 5.7 m off, which is in reach with up to three pursuers.
        QCOMPARE(mayBeInReach(std::span(entries).first(10), {100, 0}, reaches), 0b1111U);
    }
};

const muster::tests::Suite placeGridSuite(muster::tests::run<PlaceGridTest>);
#include "place_grid_test.moc"
