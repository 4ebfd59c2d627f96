// Walls, ground and placing, and a world's bytes.
#include "core/world/nav_mesh.h"
#include "core/world/sight.h"
#include "core/world/triangulate.h"
#include "core/world/world_bytes.h"
#include "core/world/world_check.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTest>

#include <random>

using namespace muster;
using namespace muster::scenes;

namespace {

const Body walker;
const Body flyer{.stance = Stance::Airborne};

Vec2x stepOf(double x, double y) {
    return at(x, y).xy();
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFlatWallOfManyPiecesIsOneContact() {
        const World world = bakeWorld(square(40, {rectangle(-30, 1, 0, 2), rectangle(0, 1, 30, 2)}));
        for (int step = -200; step <= 200; ++step) {
            const NearbyWalls around = world.nearbyWalls(at(step * 0.1, 0.5), walker, 3);
            QCOMPARE(around.count, 1);
            QVERIFY(around.walls[0].normal == stepOf(0, -1));
            QVERIFY(about(around.walls[0].distance, 0.5));
        }
    }

    void aConvexCornerIsOneContactAndAConcaveOneIsTwo() {
        const World world = bakeWorld(square(10, {rectangle(0, 0, 2, 2)}));
        const NearbyWalls convex = world.nearbyWalls(at(-0.3, -0.4), walker, 3);
        QCOMPARE(convex.count, 1);
        QVERIFY(about(convex.walls[0].distance, 0.5) && about(convex.walls[0].normal.x, -0.6));
        const NearbyWalls concave = world.nearbyWalls(at(9, -9.5), walker, 3);
        QCOMPARE(concave.count, 2);
        QVERIFY(about(concave.walls[0].distance, 0.5) && about(concave.walls[1].distance, 1));
    }

    void aWideReachFindsFarWalls() {
        const World world = bakeWorld(square(60, {rectangle(12, -1, 13, 1)}));
        QCOMPARE(world.nearbyWalls(at(0, 0), walker, 11).count, 0);
        QVERIFY(about(world.nearbyWalls(at(0, 0), walker, 13).walls[0].distance, 12));
    }

    void aFlyerPassesOverWhatIsBelowItButNotTheBounds() {
        const World world = bakeWorld(square(10, {rectangle(0, -5, 1, 5)}));
        QCOMPARE(world.nearbyWalls(at(-1, 0, 2.9), flyer, 2).count, 1);
        QCOMPARE(world.nearbyWalls(at(-1, 0, 3.1), flyer, 2).count, 0);
        QCOMPARE(world.nearbyWalls(at(9, 0, 500), flyer, 2).count, 1);
        QVERIFY(about(world.ground(at(0.5, 0, 4), flyer)->height, 3));
    }

    void aStepSlidesAlongAWall() {
        const World world = bakeWorld(square(40, {rectangle(-30, 1, 30, 1.1)}));
        const Vec2x step = world.confine(at(-3, 0), stepOf(7, 7), walker);
        QVERIFY(about(step.x, 7) && about(step.y, 0.6));
    }

    void noStepEntersOrCrossesAWall() {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> spread(-7, 7);
        // A cage of walls with no thickness, round a star that is wound clockwise.
        const Polygon star{{0, 3}, {0.5, 0.5}, {3, 0}, {0.5, -0.5}, {0, -3}, {-0.5, 0.5}};
        const Polygon cage = turnedBy(rectangle(-6, -6, 6, 6), 17);
        std::vector<Polygon> walls{star};
        for (std::size_t i = 0; i < cage.size(); ++i) {
            walls.push_back({cage[i], cage[(i + 1) % 4], cage[i]});
        }
        const World world = bakeWorld(square(20, walls));
        for (const Fixed radius : {Fixed(0.05), Fixed(0.4), Fixed(1.2)}) {
            Vec3x feet = at(-4, 0);
            double walked = 0;
            for (int i = 0; i < 2000; ++i) {
                const Vec2x step =
                    world.confine(feet, stepOf(spread(random), spread(random)), {.radius = radius});
                feet += withHeight(step, 0);
                walked += length(step).toDouble();
                const Vec2d point = as<double>(feet.xy());
                const Vec2d inCage = turnedBy(point, -17);
                QVERIFY(std::max(std::abs(inCage.x), std::abs(inCage.y)) < 6.002 - radius.toDouble());
                QVERIFY(distanceTo(star, point) > radius.toDouble() - 0.002);
            }
            QVERIFY(walked > 2000);
        }
    }

    void anOverlapIsEasedOutAndNeverDeepens() {
        const World world = bakeWorld(square(10, {rectangle(0, -5, 1, 5)}));
        Vec3x feet = at(-0.1, 0);
        for (int i = 0; i < 10; ++i) {
            const Vec2x step = world.confine(feet, stepOf(0.1, 0), walker);
            QVERIFY(step.x <= 0.001 && step.x > -0.06);
            feet += withHeight(step, 0);
        }
        QVERIFY(about(feet.x, -0.4));
    }

    void aSpawnMovesToTheNearestFreePlace() {
        const World world = bakeWorld(square(30, {rectangle(0, -5, 0.1, 5), rectangle(10, -20, 28, 20)}));
        const auto movesTo = [&](Vec3x from, Vec3x to) {
            return apart(*world.nearestStandingPlace(from, walker), to) < 0.05;
        };
        QVERIFY(movesTo(at(-3, 1), at(-3, 1)));
        QVERIFY(movesTo(at(0.04, 1), at(-0.4, 1)));
        QVERIFY(movesTo(at(0.06, 1), at(0.5, 1)));
        QVERIFY(movesTo(at(17, 2), at(9.6, 2)));
        QVERIFY(movesTo(at(-500, 3), at(-29.6, 3)));
        QVERIFY(!bakeWorld(square(1)).nearestStandingPlace(at(0, 0), {.radius = 2}));
    }

    void storeysHaveTheirOwnGroundAndWalls() {
        const World world = bakeWorld(overpass());
        QVERIFY(about(world.place({}, std::nullopt, walker).z, 0));
        QVERIFY(about(world.place({}, Fixed(2), walker).z, 3));
        QVERIFY(about(world.ground(at(0, 0), walker)->ceiling, 2.5, 0.03));
        const Ground ramp = *world.ground(at(-10.1, 0, 1.5), walker);
        QVERIFY(about(ramp.height, 3.9 * 3 / 8) && about(ramp.normal.x, -3 / std::hypot(3, 8)));
        QCOMPARE(world.nearbyWalls(at(0, 1), walker, 2).count, 0);
        QVERIFY(about(world.nearbyWalls(at(0, 1, 3), walker, 2).walls[0].distance, 1, 0.2));
        QVERIFY(world.inSight(at(0, -10), at(0, 10), walker));
        QVERIFY(world.inSight(at(-20, 0), at(0, 0, 3), walker));
        QVERIFY(!world.inSight(at(0, -10), at(0, 0, 3), walker));
        QVERIFY(!world.inSight(at(0, -10), at(0, 10), {.height = 2.7}));
    }

    void aLineOfNoLengthBetweenStoreysMeetsNoWall() {
        const World world = bakeWorld(overpass());
        const Sight sight{world.wallIndex(walker), world.footprints(), walker, 0};
        for (int x = -30; x <= 30; ++x) {
            for (int y = -8; y <= 8; ++y) {
                const Vec3x point = at(x * 0.5, y * 0.5, 1.2);
                QVERIFY(sight.walk(point, point.xy()));
            }
        }
    }

    void aLedgeStopsOnlyThoseWhoMindIt() {
        MapSpec map = square(10);
        map.boxes.push_back({{0, 0, 0}, {4, 4, 2}});
        const World world = bakeWorld(map);
        QVERIFY(world.confine(at(0, 0, 2), stepOf(3, 0), walker).x < 2);
        QVERIFY(about(world.confine(at(0, 0, 2), stepOf(3, 0), {.stance = Stance::IgnoringLedges}).x, 3));
        QVERIFY(world.confine(at(-4, 0, 1), stepOf(3, 0), flyer).x < 1.7);
    }

    void theNavMeshProjectsOntoTheRightStorey() {
        MapSpec map = overpass();
        map.bounds = Bounds{{-100, -100}, {100, 100}};
        map.obstacles.push_back({rectangle(40, 10, 50, 20)});
        const World world = bakeWorld(map);
        const auto project = [&](Vec3<float> point) {
            return as<Fixed>(world.navMesh().project(point, {4, 4, 4}).value());
        };
        QVERIFY(apart(project({1, 0.5F, 3.4F}), at(1, 0.5, 3)) < 0.1);
        QVERIFY(apart(project({1, 0.5F, 0.4F}), at(1, 0.5, 0)) < 0.1);
        QVERIFY(apart(project({41, 15, 0}), at(39.6, 15)) < 0.3);
        QVERIFY(!world.navMesh().project({45, 15, 0}, {2, 2, 2}));
    }

    void theNavMeshCoversOpenGroundOnce() {
        double area = 0;
        for (const NavPolygon& polygon :
             navPolygons(bakeWorld(square(150, {rectangle(100, 100, 120, 110)})).data())) {
            for (const auto& [a, b, c] : polygon.triangles) {
                area += cross(b.xy() - a.xy(), c.xy() - a.xy()) / 2;
            }
        }
        QVERIFY(std::abs(area - (299.2 * 299.2 - 20.8 * 10.8)) < 250);
    }

    void trianglesCoverAConcaveOutline() {
        const std::vector outline{stepOf(0, 0), stepOf(3, 0), stepOf(6, 0), stepOf(6, 5), stepOf(5, 5),
                                  stepOf(5, 1), stepOf(1, 1), stepOf(1, 5), stepOf(0, 5)};
        Fixed area = 0;
        for (const auto [a, b, c] : triangulate(outline)) {
            area += abs(cross(outline[b] - outline[a], outline[c] - outline[a])) * 0.5;
        }
        QVERIFY(about(area, 14));
    }

    void trianglesCoverARingWallOfTheMostCorners() {
        constexpr int alongEachSide = limits::polygonCorners / 2;
        std::vector<Vec2x> outline(limits::polygonCorners);
        for (int corner = 0; corner < alongEachSide; ++corner) {
            const double degrees = 270.0 * corner / (alongEachSide - 1);
            outline[corner] = as<Fixed>(turnedBy(Vec2d{1010, 0}, degrees));
            outline[outline.size() - 1 - corner] = as<Fixed>(turnedBy(Vec2d{1000, 0}, degrees));
        }
        double area = 0;
        for (const auto [a, b, c] : triangulate(outline)) {
            area +=
                std::abs(cross(as<double>(outline[b] - outline[a]), as<double>(outline[c] - outline[a]))) / 2;
        }
        // Three quarters of pi (1010^2 - 1000^2).
        QVERIFY(std::abs(area - 47359.5) < 1);
    }

    void bytesHoldTheWholeWorld() {
        MapSpec map = overpass();
        map.gates.push_back({"door", rectangle(0, 10, 1, 14)});
        const std::vector<std::byte> bytes = worldToBytes(bakeWorld(map));
        const World loaded = worldFromBytes(bytes, "a.pack");
        QVERIFY(worldToBytes(loaded) == bytes);
        QVERIFY(about(loaded.place({}, Fixed(2), walker).z, 3));
        QVERIFY(!loaded.inSight(at(-2, 12), at(3, 12), walker));
        QVERIFY(withoutGates(loaded).inSight(at(-2, 12), at(3, 12), walker));
    }

    void aFewBytesCannotAskForVastMemory() {
        WorldData sound = bakeWorld(square(3)).data();
        sound.lattice = Lattice({stepOf(-8000, -8000), stepOf(8000, 8000)}, coarsestCellShift);
        sound.tiles.resize(sound.lattice.tileCount(), sound.tiles.front());
        const Column across = navMeshTiles(sound.lattice);
        sound.navMesh.tiles.assign(across.x * across.y, std::make_shared<NavMeshTile>());
        checkWorld(sound);

        const auto [low, high] = sound.lattice.bounds();
        WorldData walled = sound;
        walled.edges.assign(10'000, {low, high, 0, 1});
        QVERIFY_THROWS_EXCEPTION(InputError, checkWorld(walled));
        WorldData covered = sound;
        covered.solids.assign(600, {{low, high}, 0, 1});
        QVERIFY_THROWS_EXCEPTION(InputError, checkWorld(covered));
        WorldData stacked = sound;
        std::ranges::fill(stacked.tiles,
                          std::make_shared<CellTile>(CellTile{std::vector<Cell>(3 * tileColumns)}));
        QVERIFY_THROWS_EXCEPTION(InputError, checkWorld(stacked));
    }

    void anOriginBeyondAnyMapIsRefused() {
        WorldData data = bakeWorld(square(3)).data();
        data.origin.y = 1e300;
        QVERIFY_THROWS_EXCEPTION(InputError, worldFromBytes(worldToBytes(World(data)), "a.pack"));
    }

    void aNavMeshPolygonWithNoOutlineIsRefused() {
        WorldData data = bakeWorld(square(3)).data();
        NavMeshTile tile = *data.navMesh.tiles.front();
        for (std::size_t flags = 3; flags < tile.detailTriangles.size(); flags += 4) {
            tile.detailTriangles[flags] = 0;
        }
        data.navMesh.tiles.front() = std::make_shared<NavMeshTile>(tile);
        QVERIFY_THROWS_EXCEPTION(InputError, worldFromBytes(worldToBytes(World(data)), "a.pack"));
    }

    void damagedBytesAreRefusedOrHarmless() {
        MapSpec map = square(3, {rectangle(1, 1, 2, 2)});
        map.boxes.push_back({{-1, -1, 0}});
        const std::vector<std::byte> bytes = worldToBytes(bakeWorld(map));
        for (std::size_t size = 0; size < bytes.size(); size += 97) {
            QVERIFY_THROWS_EXCEPTION(InputError, worldFromBytes(std::span(bytes).first(size), "a.pack"));
        }
        int refused = 0;
        for (std::size_t i = 0; i < bytes.size(); i += i < 200 || i + 2500 > bytes.size() ? 1 : 131) {
            std::vector<std::byte> damaged = bytes;
            damaged[i] ^= std::byte{0x47};
            try {
                const World world = worldFromBytes(damaged, "a.pack");
                world.confine(world.place({}, std::nullopt, walker), stepOf(2, 2), walker);
                world.navMesh().project({}, {4, 4, 4});
                navPolygons(world.data());
            } catch (const InputError& error) {
                QVERIFY(std::string_view(error.what()).starts_with("a.pack"));
                ++refused;
            }
        }
        QVERIFY(refused > 100);
    }
};

const tests::Suite worldSuite(tests::run<WorldTest>);
#include "world_test.moc"
