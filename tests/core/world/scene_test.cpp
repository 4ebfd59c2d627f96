// Rays and sweeps in integers, against the same worked out in doubles.
#include "core/world/scene_queries.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTest>

#include <random>
#include <thread>

using namespace muster;
using namespace muster::scenes;

namespace {

using ExactTriangle = std::array<Vec3d, 3>;

double dotOf(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

Vec3d crossOf(Vec3d a, Vec3d b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// By Cramer's rule. The second value is how far inside the triangle the hit is, as a share of it.
std::pair<double, double> crossing(Vec3d from, Vec3d to, const ExactTriangle& corners) {
    const Vec3d u = corners[1] - corners[0];
    const Vec3d v = corners[2] - corners[0];
    const Vec3d back = from - to;
    const Vec3d offset = from - corners[0];
    const double whole = dotOf(back, crossOf(u, v));
    const double alongU = dotOf(back, crossOf(offset, v)) / whole;
    const double alongV = dotOf(back, crossOf(u, offset)) / whole;
    return {dotOf(offset, crossOf(u, v)) / whole, std::min({alongU, alongV, 1 - alongU - alongV})};
}

/// From the shaft of a capsule 2 m high and 1 m wide, to the nearest of many points on the triangle.
double shaftDistance(Vec3d bottom, const ExactTriangle& corners) {
    constexpr int steps = 60;
    double least = 1e9;
    for (int u = 0; u <= steps; ++u) {
        for (int v = 0; u + v <= steps; ++v) {
            const Vec3d p = corners[0] +
                            ((corners[1] - corners[0]) * u + (corners[2] - corners[0]) * v) * (1.0 / steps) -
                            bottom;
            least = min(least, length(Vec3d{p.x, p.y, p.z - clamp(p.z, 0.5, 1.5)}));
        }
    }
    return least;
}

class Scatter {
public:
    /// On the grid of Fixed, so that both sides start from the same values.
    Vec3d point(double reach) {
        std::uniform_real_distribution<double> spread(-reach, reach);
        return as<double>(at(spread(random_), spread(random_), spread(random_)));
    }

private:
    std::mt19937 random_{5};
};

Triangle inFixed(const ExactTriangle& corners) {
    return {as<Fixed>(corners[0]), as<Fixed>(corners[1]), as<Fixed>(corners[2])};
}

MapSpec withBlock() {
    MapSpec map = square(10);
    map.boxes.push_back({{3, 0, 0}, {2, 8, 4}});
    return map;
}

const Capsule torso{at(0, 0, 0.5), 0.4, 1.3};

} // namespace

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRayMeetsATriangleOfAnySize() {
        Scatter scatter;
        for (const double reach : {0.1, 10.0, 11'000.0}) {
            int hits = 0;
            for (int trial = 0; trial < 3000; ++trial) {
                const ExactTriangle corners{scatter.point(reach), scatter.point(reach), scatter.point(reach)};
                const Vec3d from = scatter.point(reach);
                const Vec3d to = scatter.point(reach);
                const auto [fraction, inside] = crossing(from, to, corners);
                const std::optional<SceneHit> hit = castRay(as<Fixed>(from), as<Fixed>(to), inFixed(corners));
                if (std::abs(inside) > 0.05) {
                    QCOMPARE(hit.has_value(), inside > 0 && fraction > 0 && fraction < 1);
                }
                if (hit) {
                    ++hits;
                    QCOMPARE_LT(length(as<double>(hit->point) - (from + (to - from) * fraction)), 0.002);
                    QCOMPARE_LT(dotOf(as<double>(hit->normal), to - from), 0);
                }
            }
            QCOMPARE_GT(hits, 100);
        }
        QCOMPARE(overflowCount(), 0U);
    }

    void aCapsuleStopsAtItsRadiusFromFacesEdgesAndCorners() {
        Scatter scatter;
        int hits = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const ExactTriangle corners{scatter.point(1.5), scatter.point(1.5), scatter.point(1.5)};
            const Vec3d from = scatter.point(3);
            const Vec3d motion = scatter.point(2) - from;
            if (shaftDistance(from, corners) < 0.55) {
                continue;
            }
            const auto hit = sweepCapsule({as<Fixed>(from), 0.5, 2}, as<Fixed>(motion), inFixed(corners));
            const double end = hit ? hit->fraction.toDouble() : 1;
            for (int step = 0; step <= 8; ++step) {
                QCOMPARE_GT(shaftDistance(from + motion * (end * step / 8), corners), 0.498);
            }
            if (hit) {
                ++hits;
                QCOMPARE_LT(shaftDistance(from + motion * end, corners), 0.52);
            }
        }
        QCOMPARE_GT(hits, 50);
    }

    void aSweepMeetsAWallAtTheRadius() {
        const World world = bakeWorld(withBlock());
        const SweepHits hits = world.scene().sweep(torso, at(2, 0));
        QVERIFY(hits.count > 0);
        QVERIFY(std::abs(hits.hits[0].fraction.toDouble() - 0.8) < 0.001 && hits.hits[0].normal == at(-1, 0));
        for (const double length : {0.0, 0.00002}) {
            QCOMPARE(world.scene().sweep(torso, at(length, 0)).count, 0);
        }
        QCOMPARE(world.confine({1, 0, 0}, {}, Body{}), Vec2x{});
    }

    void aRayMeetsGroundBoxesObstaclesAndShutGates() {
        MapSpec map = withBlock();
        map.obstacles.push_back({rectangle(-6, -2, -5, 2), 3});
        map.gates.push_back({.name = "door", .polygon = rectangle(-3, -2, -2, 2)});
        const World world = bakeWorld(map);
        const auto hitOf = [&](Vec3x from, Vec3x to) {
            return world.ray(from, to).value_or(SceneHit{to, {}, {}});
        };
        QCOMPARE(hitOf(at(3, 1, 9), at(3, 1, -9)).point, at(3, 1, 4));
        QCOMPARE(hitOf(at(0, 1, 9), at(0, 1, -9)).point, at(0, 1, 0));
        QCOMPARE(hitOf(at(-5.5, 1, 9), at(-5.5, 1, -9)).point, at(-5.5, 1, 3));
        QCOMPARE(hitOf(at(0, 0, 1), at(-8, 0, 1)).footprint, footprintIdOf(GateId{0}));
        QCOMPARE(hitOf(at(0, 0, 1), at(-8, 0, 1)).point, at(-2, 0, 1));
        QCOMPARE(withoutGates(world).ray(at(0, 0, 1), at(-8, 0, 1)).value().point, at(-5, 0, 1));
        QVERIFY(world.scene().isClear(at(-4, 0, 3.1), at(-8, 0, 3.1)));
    }

    void noRaySlipsBetweenTheTrianglesOfTerrain() {
        MapSpec map = square(20);
        map.sculpting.push_back({.path = {{3, -2}}, .radius = 15, .amount = 6});
        const World world = bakeWorld(map);
        const Heightmap& terrain = world.data().scenery->terrain;
        for (int x = -76; x <= 76; ++x) {
            for (int y = -76; y <= 76; y += 4) {
                const Vec3x above = at(x * 0.25, y * 0.25, 20);
                const SceneHit hit = world.scene().ray(above, at(x * 0.25, y * 0.25, -20)).value();
                QVERIFY(about(hit.point.z, terrain.heightAt(as<float>(above.xy()))));
            }
        }
        QVERIFY(!world.scene().isClear(at(-19, -2, 2), at(19, -2, 2)));
        QVERIFY(world.scene().isClear(at(-19, -2, 7), at(19, -2, 7)));
    }

    void aFloorFarLargerThanAnyMapIsHitWhereItLies() {
        const SceneQueries scene(
            TriangleMesh{{{-9e5F, -9e5F, -900}, {9e5F, -9e5F, 900}, {0, 9e5F, 0}}, {{0, 1, 2}}});
        QVERIFY(about(scene.ray(at(3000, 10, 50), at(3000, 10, -50)).value().point.z, 3));
    }

    void sweepsAndRaysAreTheSameOnFourThreads() {
        constexpr std::size_t queries = 100'000;
        MapSpec rubble = square(40);
        Scatter scatter;
        for (int box = 0; box < 200; ++box) {
            const Vec3d place = scatter.point(35);
            rubble.boxes.push_back({{place.x, place.y, 0}, {2, 1, 1.0 + box % 4}, place.z});
        }
        const World world = bakeWorld(rubble);
        using Answer = std::pair<SweepHits, std::optional<SceneHit>>;
        const auto answer = [&](std::vector<Answer>& answers, std::size_t first, std::size_t stride) {
            for (std::size_t i = first; i < queries; i += stride) {
                std::minstd_rand random(i + 1);
                random.discard(2);
                std::uniform_real_distribution<double> spread(-38, 38);
                const Vec3x from = at(spread(random), spread(random), 0.6);
                const Vec3x to = at(spread(random), spread(random), 2);
                answers[i] = {world.scene().sweep({from, 0.4, 1.3}, (to - from) * 0.02),
                              world.scene().ray(from, to)};
            }
        };
        std::vector<Answer> alone(queries);
        std::vector<Answer> together(queries);
        {
            std::array<std::jthread, 4> threads;
            for (std::size_t i = 0; i < threads.size(); ++i) {
                threads[i] = std::jthread(answer, std::ref(together), i, threads.size());
            }
        }
        answer(alone, 0, 1);
        QVERIFY(alone == together);
        QVERIFY(std::ranges::count_if(alone, [](const Answer& each) { return each.first.count > 0; }) > 5000);
        QVERIFY(std::ranges::count_if(alone, [](const Answer& each) { return each.second.has_value(); }) >
                50'000);
    }
};

const tests::Suite sceneSuite(tests::run<SceneTest>);
#include "scene_test.moc"
