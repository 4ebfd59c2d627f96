// Reading map files, and baking again.
#include "core/base/files.h"
#include "core/world/nav_mesh.h"
#include "core/world/scene_queries.h"
#include "core/world/world_bytes.h"
#include "tests/core/bake/map_folder.h"
#include "tests/scenes/meshes.h"
#include "tests/suite.h"

#include <QTest>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <png.h>
#include <sys/resource.h>

#include <csignal>

using namespace muster;
using namespace muster::scenes;

namespace {

/// Y up: a floor of 20 by 10 m at a height of 1, and a ramp that rises along x from 1 to 3.
constexpr std::string_view levelObj =
    "mtllib missing.mtl\nv 0 1 0\nv 20 1 0\nv 20 1 -10\nv 0 1 -10\nf 1 2 3 4\n"
    "v 10 1 -2\nv 18 3 -2\nv 18 3 -6\nv 10 1 -6\nf 5 6 7 8\nf 1 1 2\n";

/// With a gamma chunk, which libpng's simple interface always writes.
std::string pngOf(unsigned columns, unsigned rows, unsigned format, const void* pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = columns;
    image.height = rows;
    image.format = format;
    std::string bytes(4096, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels, 0, nullptr);
    return bytes.substr(0, size);
}

bool isFree(const World& world, double x, double y) {
    return world.clearance(withHeight(world.toLocal({x, y}), 0), Body{}, 1) > 0;
}

} // namespace

class BakeTest : public QObject, MapFolder {
    Q_OBJECT

    FilePath exported(const char* format, const std::string& name) const {
        Assimp::Importer importer;
        Assimp::Exporter().Export(importer.ReadFileFromMemory(levelObj.data(), levelObj.size(), 0, "obj"),
                                  format, path(name));
        return {path(name)};
    }

    MapSpec busyMap() const {
        MapSpec map = mapOf(fileWith("hill.raw", std::string("\0\0\0\0\x60\0\0\0\0", 9)));
        map.terrain->size = Vec2d{150, 150};
        map.obstacles.push_back({rectangle(20, 20, 30, 21)});
        map.boxes.push_back({{100, 100, 0}, {6, 6, 4}});
        map.areas.push_back({"mud", rectangle(40, 90, 60, 120)});
        return map;
    }

private Q_SLOTS:
    void aGridLiesAsTheFormatSays() {
        const World world =
            bakeWorld(mapOf(fileWith("a.map", "type octile\nheight 2\nwidth 3\nmap\n@.G\nST.\n")));
        QVERIFY(!isFree(world, 1, 3) && isFree(world, 3, 3) && isFree(world, 5, 3));
        QVERIFY(isFree(world, 1, 1) && !isFree(world, 3, 1) && isFree(world, 5, 1));
        for (const char* text : {"\xEF\xBB\xBFType Octile\r\nWIDTH 3\r\nHeight\t2\r\n\r\nmap\r\n@.G \r\nST.",
                                 "height 2\rwidth 3\rmap\r@.G\rST.\r\r"}) {
            QVERIFY(worldToBytes(bakeWorld(mapOf(fileWith("b.map", text)))) == worldToBytes(world));
        }
    }

    void badFilesAreRefusedByNameAndCause() {
        const std::array<std::uint8_t, 12> red{255, 0, 0};
        const std::string png = pngOf(2, 2, PNG_FORMAT_RGB, red.data());
        const std::string glb = readFile(exported("glb2", "whole.glb").path, 1 << 20);
        const std::string fbx = readFile(exported("fbxa", "whole.fbx").path, 1 << 20);
        const std::vector<std::array<std::string, 3>> cases{
            {"short.map", "height 3\nwidth 2\nmap\n..\n", "line 4: the file ends after 1 of its 3 rows"},
            {"ragged.map", "height 2\nwidth 2\nmap\n..\n.\n", "line 5: the row has 1 cells"},
            {"huge.map", "height 99999\nwidth 2\nmap\n", "from 1 to 8192"},
            {"empty.map", "", "is empty"},
            {"empty.png", "", "is empty"},
            {"empty.obj", "", "is empty"},
            {"short.png", png.substr(0, png.size() - 20), "cut short"},
            {"red.png", png, "must be grey"},
            {"text.png", "hello", "not a PNG"},
            {"short.r16", "1234567", "cut short"},
            {"short.glb", glb.substr(0, glb.size() - 40), "glb"},
            {"short.fbx", fbx.substr(0, fbx.size() / 2), "cut short"},
            {"points.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\n", "no triangles"},
            {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 9\n", "the file has only 3"},
            {"pointer.png", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
            {"wide.obj", std::string("\xFF\xFEv\0", 4), "UTF-16"},
            {"packed.gltf", R"({"extensionsUsed": ["KHR_mesh_quantization"]})", "without quantisation"},
            {"vast.gltf",
             R"({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "accessors": [{"count": 90000000}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})",
             "more than the limit of 10000000 triangles"},
            {"level.blend", "BLENDER", "must end in .obj"}};
        for (const auto& [name, bytes, cause] : cases) {
            const QString refusal = refusalOf(mapOf(fileWith(name, bytes)));
            QVERIFY2(refusal.contains(name.c_str()) && refusal.contains(cause.c_str()), qPrintable(refusal));
        }
        QVERIFY(refusalOf(mapOf({path("absent.glb")})).contains("absent.glb"));
    }

    void aGateThatStandsAloneOnAPlainIsInTheNavMesh() {
        MapSpec map = square(200);
        map.gates.push_back({.name = "door", .polygon = rectangle(-40, -40, -36, -39)});
        QVERIFY(std::ranges::any_of(navPolygons(bakeWorld(map).data()), &NavPolygon::underGate));
    }

    void aMapPastALimitIsRefusedByName() {
        const auto isRefused = [](const MapSpec& map, const char* cause) {
            return refusalOf(map).contains(cause);
        };
        MapSpec fine = square(2000);
        fine.cellSize = 0.25;
        QVERIFY(isRefused(fine, "map.cellSize: a map 4000 m across has 16000 cells"));
        QVERIFY(isRefused(square(8000, std::vector(700, rectangle(-7500, 0, 7499, 1))), "21000 km of wall"));
        // 251 by 251 tiles under each.
        MapSpec painted = square(8000);
        painted.areas.assign(100, {"mud", rectangle(-9000, -9000, 9000, 9000)});
        QVERIFY(isRefused(painted, "drawn shapes lie over 6300100 tiles"));
        painted.areas.clear();
        painted.painting.assign(2000, {"mud", {{-9000, -9000}, {9000, 9000}}});
        QVERIFY(isRefused(painted, "map.painting: its strokes lie over 126002000 tiles"));

        // Each goes 101 times over 513 by 513 samples, so 3,762 of them are within the limit.
        MapSpec sculpted = square(128);
        sculpted.sculpting.assign(4000, {.path = Polygon(100), .radius = 200});
        QVERIFY(isRefused(sculpted, "map.sculpting[3762]: takes the strokes past their limit"));

        std::string faces = "v 0 0 0\nv 9000 0 0\nv 0 0 -9000\n";
        for (int face = 0; face < 2000; ++face) {
            faces += "f 1 2 3\n";
        }
        MapSpec meshed = mapOf(fileWith("stack.obj", faces));
        QVERIFY(isRefused(meshed, "triangles lie over 39762000 tiles"));
        meshed.meshes.resize(5001, meshed.meshes.front());
        QVERIFY(isRefused(meshed, "map.meshes: have more than the limit of 10000000 triangles"));

        std::filesystem::resize_file(fileWith("vast.r16", "").path, std::size_t{2} * 16385 * 16385);
        QVERIFY(isRefused(mapOf({path("vast.r16")}), "larger than the limit of 129 MiB"));

        const std::string wide = pngOf(8194, 2, PNG_FORMAT_GRAY, std::string(8194 * 2, '\0').data());
        QVERIFY(isRefused(mapOf(fileWith("wide.png", wide)), "a side must have from 2 to 8193"));

        // Each lone wall cell has four corners.
        std::string pillars = "height 2100\nwidth 2000\nmap\n";
        for (int cell = 0; cell < 2100 * 2000; ++cell) {
            pillars += cell % 2 == 0 && cell / 2000 % 2 == 0 ? "@" : ".";
            pillars += cell % 2000 == 1999 ? "\n" : "";
        }
        QVERIFY(isRefused(mapOf(fileWith("pillars.map", pillars)), "line 2004: the walls have more than"));
    }

    void tooManyStoreysAreRefusedBeforeTheBakeBegins() {
        MapSpec map = square(8000);
        map.boxes.push_back({{0, 0, 10}, {16000, 16000, 1}});
        map.boxes.push_back({{0, 0, 20}, {16000, 16000, 1}});
        BakeOptions options;
        options.progress = [](double) { throw BakeCancelled(); };
        QVERIFY(refusalOf(map, options)
                    .startsWith("map: its storeys have more than the limit of 128000000 cells"));
    }

    void manyNarrowStoreysGetANavmesh() {
        // 15 planks side by side on each of 12 storeys: more runs in a row than a tile has columns.
        MapSpec map = square(15);
        map.navMesh.radius = 0.05;
        for (int storey = 1; storey <= 12; ++storey) {
            for (int plank = -7; plank <= 7; ++plank) {
                map.boxes.push_back({{2.0 * plank, 0, 3.0 * storey}, {1.4, 4, 0.5}});
            }
        }
        const World world = worldFromBytes(worldToBytes(bakeWorld(map)), "planks");
        for (const Vec3<float> top : {Vec3<float>{-14, 0, 3.5F}, {0, 0, 18.5F}, {14, 0, 36.5F}}) {
            QVERIFY(length(world.navMesh().project(top, {1, 1, 1}).value() - top) < 0.1F);
        }
    }

    void heightmapsGiveTheirOwnSamples() {
        const std::array<std::uint8_t, 4> narrow{0, 51, 102, 255};
        const std::array<std::uint16_t, 4> wide{0, 51 * 257, 102 * 257, 65535};
        const std::array<std::uint8_t, 12> colour{0, 0, 0, 51, 51, 51, 102, 102, 102, 255, 255, 255};
        for (const FilePath& file : {fileWith("8.png", pngOf(2, 2, PNG_FORMAT_GRAY, narrow.data())),
                                     fileWith("16.PNG", pngOf(2, 2, PNG_FORMAT_LINEAR_Y, wide.data())),
                                     fileWith("rgb.png", pngOf(2, 2, PNG_FORMAT_RGB, colour.data())),
                                     fileWith("8.raw", std::string(narrow.begin(), narrow.end())),
                                     fileWith("16.r16", std::string("\0\0\x33\x33\x66\x66\xFF\xFF", 8))}) {
            const World world = bakeWorld(mapOf(file));
            for (const auto [x, y, z] :
                 {Vec3d{0, 10, -1}, {20, 10, 1}, {0, 0, 3}, {20, 0, 9}, {5.1, 0, 4.53}}) {
                QVERIFY(std::abs(heightAt(world, x, y) - z) < 0.01);
            }
            const Vec2x local = world.toLocal({13.3, 2.1});
            const SceneHit hit = world.scene().ray(withHeight(local, 20), withHeight(local, -20)).value();
            QVERIFY(std::abs(hit.point.z.toDouble() - heightAt(world, 13.3, 2.1)) < 0.01);
        }
    }

    void everyMeshFormatGivesTheSameGround() {
        for (const FilePath& file : {fileWith("a.obj", levelObj),
                                     fileWith("bom.OBJ", "\xEF\xBB\xBF" + std::string(levelObj.substr(19))),
                                     exported("gltf2", "a.gltf"), exported("glb2", "a.glb"),
                                     exported("fbxa", "a.fbx"), exported("fbx", "b.fbx")}) {
            MapSpec map = mapOf(file);
            // Assimp calls an FBX's metres centimetres.
            map.meshes[0].scale = 1;
            Baker baker;
            const World world = baker.bake(map);
            QVERIFY(baker.warnings().empty());
            QVERIFY(world.origin() == (Vec3d{10, 5, 0}));
            QVERIFY(std::abs(heightAt(world, 5, 5) - 1) < 0.002 &&
                    std::abs(heightAt(world, 16.1, 3) - 2.525) < 0.002);
        }
    }

    void aMeshIsScaledTurnedAndMoved() {
        MapSpec map = mapOf(fileWith("a.obj", levelObj));
        map.meshes[0] = {map.meshes[0].file, UpAxis::Y, 2, {5000, 0, 10}, 90};
        QVERIFY(std::abs(heightAt(bakeWorld(map), 5000 - 6, 32) - 15) < 0.002);
    }

    void aMirroredNodeStillFacesUp() {
        const std::string floor = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": [-10, 10, 10]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "floor.bin", "byteLength": 36}]})";
        const MapSpec map = mapOf(fileWith("floor.gltf", floor));
        Baker baker;
        // The second bake also shows that a change to the buffer alone is noticed.
        for (const float height : {0.1F, 0.2F}) {
            const std::array<float, 9> corners{0, height, 0, 1, height, 0, 0, height, -1};
            fileWith("floor.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
            const World world = baker.bake(map);
            const Ground ground = world.ground(withHeight(world.toLocal({-2, 2}), 5), Body{}).value();
            QVERIFY(ground.standable && about(ground.height, height * 10));
        }
    }

    void aTwoSidedPartThatIsInsideOutCanBeStoodOn() {
        // A cube of 1 m, wound to face inward.
        const std::array<float, 24> corners{0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1,
                                            0, 1, 0, 1, 1, 0, 1, 1, 1, 0, 1, 1};
        const std::array<char, 36> faces{0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7, 0, 1, 5, 0, 5, 4,
                                         1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6, 3, 0, 4, 3, 4, 7};
        fileWith("cube.bin", std::string(reinterpret_cast<const char*>(corners.data()), sizeof corners) +
                                 std::string(faces.begin(), faces.end()));
        const QString cube = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "scale": [%1, %1, %1]}], "materials": [{"doubleSided": %2}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                          {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
            "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
            "buffers": [{"uri": "cube.bin", "byteLength": 132}]})";
        const auto floorsOf = [&](int side, const char* twoSided) {
            const World world =
                bakeWorld(mapOf(fileWith("cube.gltf", cube.arg(side).arg(twoSided).toStdString())));
            return std::pair(std::lround(world.place({}, std::nullopt, Body{}).z.toDouble()),
                             std::lround(world.place({}, Fixed(100), Body{}).z.toDouble()));
        };
        // The lowest and the highest floor: a block, a room with a roof, and a room that has only an inside.
        QCOMPARE(floorsOf(2, "true"), std::pair(2L, 2L));
        QCOMPARE(floorsOf(8, "true"), std::pair(0L, 8L));
        QCOMPARE(floorsOf(8, "false"), std::pair(0L, 0L));
    }

    void aWrongUnitOrAxisGetsAHint() {
        const auto hintFor = [&](UpAxis up, double scale) {
            MeshSource source{fileWith("a.obj", levelObj), up, scale, {}, 30};
            const Problems hints = meshHints(source, importMesh(source, levelObj), true);
            return QString::fromStdString(hints.size() == 1 ? hints[0].cause : "");
        };
        QVERIFY(hintFor(UpAxis::Y, 100).contains("100 times too large"));
        QVERIFY(hintFor(UpAxis::Y, 0.01).contains("100 times too small"));
        QVERIFY(hintFor(UpAxis::Z, 1).contains(R"(on its side; if so, set "up" to "y")"));
        MapSpec map = mapOf(fileWith("a.obj", levelObj));
        map.meshes[0].scale = 1000;
        QVERIFY(refusalOf(map).contains("too large"));
    }

    void anEditGivesTheWorldOfAFullBake() {
        MapSpec map = busyMap();
        Baker baker;
        const World before = baker.bake(map);
        const std::vector<std::function<void()>> edits{
            [&] { map.obstacles[0].polygon = rectangle(60, 62, 70, 64); },
            [&] { map.boxes[0].position.x = 94.2; },
            [&] { map.areas.push_back({"road", rectangle(0, 10, 30, 14)}); },
            [&] { map.gates.push_back({"a", rectangle(5, 5, 6, 9)}); },
            [&] { map.obstacles.clear(); },
            [&] { map.navMesh.radius = 1; },
            [&] { map.terrain->heights.high = 12; }};
        for (const auto& edit : edits) {
            edit();
            const World after = baker.bake(map);
            QVERIFY(worldToBytes(after) == worldToBytes(bakeWorld(map)));
            const bool keptAFarTile = after.data().tiles.back() == before.data().tiles.back();
            QCOMPARE(keptAFarTile, &edit != &edits.back());
        }
    }

    void aFullDiskCostsOnlyTheCache() {
        const BakeOptions options{path("full"), {}, {}, {}};
        const MapSpec map = busyMap();
        rlimit roomy{};
        QCOMPARE(getrlimit(RLIMIT_FSIZE, &roomy), 0);
        const rlimit full{100, roomy.rlim_max};
        QVERIFY(std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &full) == 0);
        const World world = bakeWorld(map, options);
        QCOMPARE(setrlimit(RLIMIT_FSIZE, &roomy), 0);
        QVERIFY(worldToBytes(world) == worldToBytes(bakeWorld(map)));
        QVERIFY(std::filesystem::is_empty(path("full")));
    }

    void theCacheGoesByContentAndSurvivesDamage() {
        MapSpec map = busyMap();
        int reports = 0;
        const BakeOptions options{path("cache"), {}, [&](double) { ++reports; }, {}};
        const auto bake = [&] {
            reports = 0;
            return worldToBytes(bakeWorld(map, options));
        };
        const std::vector<std::byte> fresh = bake();
        QVERIFY(reports > 10);
        map.terrain->file = fileWith("renamed.raw", readFile(map.terrain->file.path, 100));
        QVERIFY(bake() == fresh && reports == 1);

        const std::filesystem::path cached = std::filesystem::directory_iterator(path("cache"))->path();
        const std::string whole = readFile(cached, 1 << 24);
        std::string flipped = whole;
        flipped[whole.size() / 2] ^= 1;
        for (const std::string& damaged : {flipped, whole.substr(0, whole.size() / 2), std::string()}) {
            writeFile(cached, damaged);
            QVERIFY(bake() == fresh && reports > 10);
            QVERIFY(readFile(cached, 1 << 24) == whole);
        }

        Baker baker;
        baker.bake(map, options);
        map.boxes[0].position.y += 20;
        QVERIFY(worldToBytes(baker.bake(map, options)) == worldToBytes(bakeWorld(map)));
        fileWith("renamed.raw", std::string(9, '\x10'));
        QVERIFY(bake() != fresh && reports > 10);
    }

    void aCancelledBakeLeavesTheBakerSound() {
        const MapSpec map = busyMap();
        std::stop_source stop;
        double last = 0;
        BakeOptions options;
        options.stop = stop.get_token();
        options.progress = [&](double share) {
            last = share;
            if (share > 0.05) {
                stop.request_stop();
            }
        };
        Baker baker;
        QVERIFY_THROWS_EXCEPTION(BakeCancelled, baker.bake(map, options));
        QVERIFY(last < 0.5);
        QVERIFY(worldToBytes(baker.bake(map)) == worldToBytes(bakeWorld(map)));
    }

    void aBakeStopsWhileItSculpts() {
        MapSpec map = square(20);
        map.sculpting.push_back({.path = {Vec2d{0, 0}}});
        // It is too high, which a bake finds only after it has sculpted.
        map.boxes.push_back({{0, 0, 5990}, {1, 1, 100}});
        VERIFY_REFUSED(map, "must keep within");
        std::stop_source stop;
        stop.request_stop();
        BakeOptions options;
        options.stop = stop.get_token();
        QVERIFY_THROWS_EXCEPTION(BakeCancelled, bakeWorld(map, options));
    }

    void emptyGroundIsOneSharedTile() {
        const World world = bakeWorld(square(800));
        QVERIFY(world.data().tiles.front() == world.data().tiles.back());
        QVERIFY(worldToBytes(world).size() < 100'000);
    }
};

const tests::Suite bakeSuite(tests::run<BakeTest>);
#include "bake_test.moc"
