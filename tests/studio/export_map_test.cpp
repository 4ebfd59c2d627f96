// The ground, the shapes and the agents on them, as Unreal, Unity and Godot would read them.
#include "core/open/open_battle.h"
#include "core/world/world.h"
#include "tests/studio/engine_level.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <QRegularExpression>

#include <random>

using namespace muster;
using namespace muster::tests;

namespace {

constexpr double promisedMetres = 0.05;
const QStringList engines{"unreal", "unity", "godot"};

/// A slope up to the north-east, with `noise` as a share of the height range on each sample.
QImage slopeImage(int columns, int rows, double noise) {
    QImage image(columns, rows, QImage::Format_Grayscale16);
    std::mt19937 random(7);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const double share = 0.3 * column / columns + 0.2 * (rows - row) / rows;
            reinterpret_cast<quint16*>(image.scanLine(row))[column] =
                static_cast<quint16>((share + noise * static_cast<double>(random() % 1000) / 1000) * 65535);
        }
    }
    return image;
}

/// Sculpts the map, and puts agents and a spawner's wave around `middle`.
QByteArray scenarioOn(const QString& map, Vec2d middle) {
    const auto at = [&](double x, double y) {
        return QString("[%1, %2]").arg(middle.x + x).arg(middle.y + y);
    };
    return QString(R"({"format": "muster.scenario", "version": 1, "archetypes": {"pike": {}},
        "map": {%1, "sculpting": [{"kind": "raise", "path": [%2, %3], "radius": 7, "amount": 2.5}]},
        "agents": [{"archetype": "pike", "position": %2}, {"archetype": "pike", "position": %4}],
        "spawners": [{"count": 70, "archetypes": [{"archetype": "pike"}],
                      "generators": [{"shape": "area", "position": %3, "radius": 9}]}]})")
        .arg(map, at(-5, 3), at(1, 1), at(6.3, -4.1))
        .toUtf8();
}

/// The least and the greatest of each coordinate, to the centimetre.
QString extentOf(const QList<EngineLevel::Triangle>& triangles) {
    QStringList ends;
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        std::vector<double> values;
        for (const EngineLevel::Triangle& face : triangles) {
            values.insert(values.end(), {face[0].*axis, face[1].*axis, face[2].*axis});
        }
        std::ranges::sort(values);
        for (const double end : {values.at(0), values.back()}) {
            ends.append(QString::number(std::round(end * 100) / 100 + 0.0));
        }
    }
    return ends.join(' ');
}

} // namespace

#define VERIFY_NEAR(found, expected)                                                                         \
    QVERIFY2(std::abs(std::optional<double>(found).value_or(1e9) - (expected)) <= promisedMetres,            \
             qPrintable(QString("%1 for %2").arg(std::optional<double>(found).value_or(1e9)).arg(expected)))

class ExportMapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        space_.write("hills.json", space_.read(MUSTER_SOURCE_DIR "/tests/studio/lopsided_hills.json"));
        QVERIFY(slopeImage(41, 23, 0).save(space_.path("slope.png")));
        QVERIFY(slopeImage(50, 37, 0.03).save(space_.path("rough.png")));
        const auto write = [&](const QString& name, const QString& map, Vec2d middle) {
            space_.write(name + ".json", scenarioOn(map, middle));
        };
        write("far", R"("bounds": [-4070.3, 2990, -3990, 3041.7])", {-4020, 3010});
        write("oblong", R"("terrain": {"file": "slope.png", "size": [100, 30], "heightRange": [-8, 12],
                           "position": [-7, 2]})",
              {70, 14});
        write("island",
              R"("bounds": [-20, -15, 70, 60], "terrain": {"file": "rough.png", "heightRange": [0, 10]})",
              {30, 20});
        write("cropped",
              R"("bounds": [15, 5, 45, 33], "terrain": {"file": "rough.png", "heightRange": [0, 10]})",
              {30, 20});
        write("rough", R"("cellSize": 2, "terrain": {"file": "rough.png", "heightRange": [300, 312]})",
              {30, 20});
        VERIFY_EXIT(space_.muster("export rough.json --target pack --out pack.json"), 0);
        VERIFY_EXIT(space_.muster("run hills.json --ticks 3 --record recording.json"), 0);
    }

    void agentsStandOnTheGroundAsItWasBaked_data() {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("map");
        for (const QString& engine : engines) {
            for (const QString map :
                 {"hills", "far", "oblong", "island", "cropped", "rough", "pack", "recording"}) {
                QTest::newRow(qPrintable(engine + ' ' + map)) << engine << map;
            }
        }
    }
    void agentsStandOnTheGroundAsItWasBaked() {
        QFETCH(const QString, engine);
        QFETCH(const QString, map);
        const EngineLevel level = exported(map, engine);
        QVERIFY(level.acceptsHeightmap());
        const QList<QJsonObject> agents = level.list("agents") + level.list("spawned");
        QCOMPARE(agents.size(), 72);
        for (const QJsonObject& agent : agents) {
            const Vec3d feet = level.inMuster(agent["position"]);
            VERIFY_NEAR(level.floorUnder(feet + Vec3d{0, 0, 1}), feet.z);
        }

        const World world = *openBattle(space_.path(map + ".json").toStdString()).battle.world;
        const Heightmap& baked = world.data().scenery->terrain;
        const Vec2d low = as<double>(baked.corner);
        const Vec2d high = as<double>(baked.vertex(baked.columns - 1, baked.rows - 1).xy());
        std::mt19937 random(1);
        std::uniform_real_distribution across(-0.999, 0.999);
        const Vec2d half = as<double>(world.bounds().high);
        for (int count = 0; count < 3000; ++count) {
            const Vec2d at{half.x * across(random), half.y * across(random)};
            const double outside = std::max({low.x - at.x, at.x - high.x, low.y - at.y, at.y - high.y});
            const std::optional<double> height = level.terrainAt(world.origin().xy() + at);
            if (outside < -0.01) {
                VERIFY_NEAR(height, double{baked.heightAt(as<float>(at))});
            } else if (outside > 0.01) {
                QVERIFY2(!height, "A void has gained a floor.");
            }
        }
    }

    void holdsWhatWasSculptedPaintedAndDrawn_data() { forEachEngine(); }
    void holdsWhatWasSculptedPaintedAndDrawn() {
        QFETCH(const QString, engine);
        const EngineLevel level = exported("hills", engine);
        VERIFY_NEAR(level.terrainAt({116, 42}), 4);
        VERIFY_NEAR(level.terrainAt({116, 37.5}), 2);
        VERIFY_NEAR(level.terrainAt({160, 27}), -1.5);
        VERIFY_NEAR(level.terrainAt({116, 27}), 0);
        QCOMPARE(level.areasAt({107, 47.4}), QStringList{"mud"});
        QCOMPARE(level.areasAt({107, 48.6}), QStringList{"plain"});
        QCOMPARE(level.areasAt({157, 24}), QStringList{"water"});
        QCOMPARE(level.list("areas").size(), 2);
        QCOMPARE(level.list("areas").back()["kind"], "mud");

        QCOMPARE(level.nodes().keys(), (QStringList{"boxes", "bridges", "gate_0", "obstacles", "ramps"}));
        QCOMPARE(extentOf(level.nodes()["gate_0"]), "150 151 22 24 0 2.5");
        QCOMPARE(extentOf(level.nodes()["bridges"]), "140 160 39.7 44.3 2.5 4");
        VERIFY_NEAR(level.floorUnder({131, 28, 9}), 2);
        VERIFY_NEAR(level.floorUnder({129, 28, 9}), 0);

        // On the hill, in the pit, on the box and the ramp, on and under the bridge, on a kerb, and by a
        // wall.
        const std::array heights{4.0, -1.5, 1.5, 1.5, 3.0, 0.0, 0.3, 0.0};
        const QList<QJsonObject> agents = level.list("agents");
        for (int id = 0; id < std::ssize(heights); ++id) {
            VERIFY_NEAR(level.inMuster(agents.at(id)["position"]).z, heights.at(id));
        }
        VERIFY_NEAR(level.inMuster(agents.back()["position"]).x, 132.4);
        QCOMPARE(level.list("spawned").front()["squad"], "hill");
        QCOMPARE(level.list("spawned").back()["squad"], "deck");
    }

    void holdsAGridsWallsAndImportedMeshesWithoutTheirFiles_data() { forEachEngine(); }
    void holdsAGridsWallsAndImportedMeshesWithoutTheirFiles() {
        QFETCH(const QString, engine);
        space_.write("art/yard.map", "type octile\nheight 3\nwidth 4\nmap\n.@@.\n....\n....\n");
        space_.write("art/keep/deck.obj", "v 0 1 0\nv 4 1 0\nv 4 1 -2\nv 0 1 -2\nf 1 2 3 4\n");
        space_.write("yard.json", R"({"format": "muster.scenario", "version": 1, "archetypes": {"pike": {}},
            "map": {"grid": {"file": "art/yard.map", "cellSize": 10, "height": 5}, "boxes": [{"position": [3, 3, 0]}],
                    "meshes": [{"file": "art/keep/deck.obj", "position": [30, 5, 1], "rotation": 90, "scale": 2}]},
            "agents": [{"archetype": "pike", "position": [28, 9, 3]}]})");
        VERIFY_EXIT(space_.muster("export yard.json --target pack --out packed.json"), 0);
        QVERIFY(QDir(space_.path("art")).removeRecursively());
        const EngineLevel level = exported("packed", engine);
        QCOMPARE(extentOf(level.nodes()["obstacles"]), "10 30 20 30 0 5");
        QCOMPARE(extentOf(level.nodes()["meshes"]), "26 30 5 13 3 3");
        VERIFY_NEAR(level.terrainAt({39, 1}), 0);
        VERIFY_NEAR(level.inMuster(level.list("agents").front()["position"]).z, 3);

        const QJsonObject mesh = level.list("meshes").front();
        QCOMPARE(mesh["file"], "deck.obj");
        QCOMPARE(mesh["scale"], 2);
        QVERIFY(length(level.inMuster(mesh["position"]) - Vec3d{30, 5, 1}) < 1e-6);
        // The file's +X must end up pointing north. Unity imports it as -X.
        const double yaw = qDegreesToRadians(mesh["rotation"].toDouble());
        QCOMPARE(qRound(std::sin(yaw) * 1000), engine == "unreal" ? -1000 : 1000);
    }

    void aMapOfMeshesAloneHasNoHeightmap() {
        space_.write("floor.obj", "v 0 1 0\nv 9 1 0\nv 9 1 -5\nv 0 1 -5\nf 1 2 3 4\n");
        space_.write(
            "floor.json",
            R"({"format": "muster.scenario", "version": 1, "map": {"meshes": [{"file": "floor.obj"}]}})");
        const EngineLevel level = exported("floor", "godot");
        QCOMPARE(space_.readJson("godot/muster_battle.json")["has_ground"], false);
        QCOMPARE(level.list("meshes").front()["scale"], 1);
        QCOMPARE(QDir(space_.path("godot")).entryList({"muster_[hms]*"}), QStringList{"muster_meshes.glb"});
        VERIFY_NEAR(level.floorUnder({8, 4, 9}), 1);
    }

    void unrealsGuidePlacesTheLandscapeByItsMiddle() {
        exported("far", "unreal");
        const QJsonValue ground = space_.readJson("unreal/MusterSettings.json")[0]["Ground"];
        const QRegularExpressionMatch typed = QRegularExpression(R"(Location \| X=(\S+) Y=(\S+) Z=(\S+))")
                                                  .match(QString(space_.read("unreal/MUSTER.md")));
        const auto spawnedAt = [&](int index, const char* axis, const char* samples) {
            const int half = (ground[samples].toInt() - 1) / 2;
            return (typed.captured(index).toDouble() - half * ground["Scale"][axis].toDouble()) / 100;
        };
        VERIFY_NEAR(spawnedAt(1, "X", "Columns"), -4070.3);
        VERIFY_NEAR(spawnedAt(2, "Y", "Rows"), -3041.7);
    }

    void godotsPhysicsFindsTheGroundUnderEachAgent_data() {
        QTest::addColumn<QString>("map");
        for (const char* map : {"hills", "far", "oblong", "island", "rough"}) {
            QTest::newRow(map) << map;
        }
    }
    void godotsPhysicsFindsTheGroundUnderEachAgent() {
        QFETCH(const QString, map);
        const QString game = "game_" + map;
        VERIFY_EXIT(space_.muster(QString("export %1.json --target godot --out %2/muster").arg(map, game)),
                    0);
        const QString steps = QString(space_.read(game + "/muster/MUSTER.md"))
                                  .section("## Godot 3\n\n```gdscript", 1)
                                  .section("\n```", 0, 0)
                                  .replace("\n", "\n\t");
        space_.write(game + "/project.godot", "config_version=4\n");
        space_.write(game + "/rays.gd",
                     space_.read(MUSTER_SOURCE_DIR "/tests/studio/godot/drop_rays.gd") + steps.toUtf8());
        const auto inGame = [&](const QString& command) {
            return space_.run(
                QString(R"(env "HOME=%1" timeout 100 %2 --path %3)").arg(space_.path(""), command, game));
        };
        // Only the editor imports a glTF. It may crash as it quits, even before it has done that, so its
        // status says nothing.
        const auto isImported = [&] {
            return !QDir(space_.path(game + "/.import")).entryList({"*.scn"}).empty();
        };
        for (int tries = 0; map == "hills" && !isImported(); ++tries) {
            QCOMPARE_LT(tries, 5);
            inGame(
                "xvfb-run --auto-servernum godot3 --audio-driver Dummy --video-driver GLES2 --editor --quit");
        }
        const Finished godot = inGame("godot3-server -s rays.gd");
        const QStringList gaps = godot.out.split('\n').filter("gap ");
        QVERIFY2(gaps.size() == 72, qPrintable(godot.out + godot.err));
        for (const QString& gap : gaps) {
            VERIFY_NEAR(gap.sliced(4).toDouble(), 0);
        }
        QCOMPARE(godot.out.contains("gate (150.5, 0, -23)"), map == "hills");
    }

    void unitysTerrainBuilderRunsInMono() {
        exported("hills", "unity");
        const QString folder = "\"" MUSTER_SOURCE_DIR "/tests/studio/unity/";
        VERIFY_EXIT(
            space_.run("mcs -warnaserror -r:System.Web.Extensions -out:terrain.exe unity/MusterBattle.cs "
                       "unity/MusterTerrain.cs " +
                       folder + "UnityEngine.cs\" " + folder + "PrintTerrain.cs\""),
            0);
        const Finished mono = space_.run("mono terrain.exe unity");
        QCOMPARE(mono.out + mono.err,
                 "116 42: 4.0 plain\n160 27: -1.5 water\n104 46: 0.0 mud\n104 24: 0.0 plain\n");
    }

private:
    static void forEachEngine() {
        QTest::addColumn<QString>("engine");
        for (const QString& engine : engines) {
            QTest::newRow(qPrintable(engine)) << engine;
        }
    }

    /// No warning may excuse a miss.
    EngineLevel exported(const QString& map, const QString& engine) const {
        const Finished done =
            space_.muster(QString("export %1.json --json --target %2 --out %2").arg(map, engine));
        if (done.status != 0 || !done["problems"].toArray().empty()) {
            QTest::qFail(qPrintable(done.err), __FILE__, __LINE__);
        }
        return {engine, space_.path(engine)};
    }

    Workspace space_;
};

const Suite exportMapSuite(run<ExportMapTest>);
#include "export_map_test.moc"
