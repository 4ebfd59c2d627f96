// Reading and baking models, and finding the colours of a level.
#include "core/authoring/review_models.h"
#include "core/bake/bake.h"
#include "core/base/files.h"
#include "core/model/level_paint.h"
#include "core/model/model_file.h"
#include "core/model/model_limits.h"
#include "core/scenario/field_change.h"
#include "core/scenario/scenario_file.h"
#include "tests/core/refusal.h"
#include "tests/scenes/stage.h"
#include "tests/scratch_folder.h"
#include "tests/suite.h"

#include <QRegularExpression>
#include <QTest>

using namespace muster;

namespace {

/// A triangle 2 high with its tip on the Y axis, whose last corner is 1 toward +Z, the front. The tip is half
/// on a bone at a height of 1, which "Chop" turns a quarter about X in a second. "March" slides it all 3
/// forward.
QByteArray bendingTriangle() {
    const float root = std::sqrt(0.5F);
    const std::vector<float> numbers{0, 0, 0, 0, 2,    0,   0, 0,    1,                       // positions
                                     1, 0, 0, 0, 0.5,  0.5, 0, 0,    1, 0, 0, 0,              // weights
                                     0, 1,                                                    // times
                                     0, 0, 0, 1, root, 0,   0, root,                          // rotations
                                     0, 0, 0, 0, 0,    3,                                     // translations
                                     1, 0, 0, 0, 0,    1,   0, 0,    0, 0, 1, 0, 0, 0,  0, 1, // unbinding
                                     1, 0, 0, 0, 0,    1,   0, 0,    0, 0, 1, 0, 0, -1, 0, 1};
    const QByteArray bytes = QByteArray(reinterpret_cast<const char*>(numbers.data()), 276) +
                             QByteArray("\0\1\0\0", 4).repeated(3);
    return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 2]}],
      "nodes": [{"name": "base", "children": [1]}, {"name": "top", "translation": [0, 1, 0]}, {"mesh": 0, "skin": 0}],
      "skins": [{"joints": [0, 1], "inverseBindMatrices": 5}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 6}, "material": 0}]}],
      "materials": [{"name": "coat", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.2176, 0, 1]}}],
      "animations": [
        {"name": "Chop", "samplers": [{"input": 2, "output": 3}],
         "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]},
        {"name": "March", "samplers": [{"input": 2, "output": 4}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 92, "componentType": 5126, "count": 2, "type": "VEC4"},
        {"bufferView": 0, "byteOffset": 124, "componentType": 5126, "count": 2, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 148, "componentType": 5126, "count": 2, "type": "MAT4"},
        {"bufferView": 0, "byteOffset": 276, "componentType": 5121, "count": 3, "type": "VEC4"}],
      "bufferViews": [{"buffer": 0, "byteLength": 288}],
      "buffers": [{"byteLength": 288, "uri": "data:application/octet-stream;base64,)" +
           bytes.toBase64() + R"("}]})";
}

BakedModel bakedTriangle(const ModelSpec& spec, const QByteArray& text = bendingTriangle()) {
    return bakeModel(parseModel("triangle.gltf", text.toStdString()), spec);
}

bool hasVertexAt(const BakedModel& model, Clip clip, float share, Vec3<float> wanted) {
    const auto frame = static_cast<std::size_t>(model.clips[clip].at(share));
    return std::ranges::any_of(
        std::span(&model.texelOf(frame, 0), model.vertices.size()),
        [&](const BakedModel::Texel& texel) { return length(texel.position - wanted) < 1e-4F; });
}

Scenario modelledScenario(const QString& archetypes, const std::filesystem::path& file) {
    return scenes::withArchetypes(archetypes.toStdString(), file);
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

    tests::ScratchFolder folder_;

private Q_SLOTS:
    void aSkinnedVertexFollowsItsBonesByTheirWeights() {
        const BakedModel model = bakedTriangle({.file = {}, .scale = 1, .attackClip = "Chop"});
        QCOMPARE(model.clips[Clip::Attack].count, 25U);
        QVERIFY(hasVertexAt(model, Clip::Attack, 0, {0, 0, 2}));
        // The bone alone would take the tip to 1 forward and 1 up, and halfway there to 0.7071 and 1.7071.
        QVERIFY(hasVertexAt(model, Clip::Attack, 1, {0.5F, 0, 1.5F}));
        QVERIFY(hasVertexAt(model, Clip::Attack, 0.5F, {0.35355F, 0, 1.85355F}));
        QVERIFY(hasVertexAt(model, Clip::Attack, 1, {1, 0, 0}));
    }

    void aSkinWithNoMatricesHasTheIdentity() {
        const BakedModel model =
            bakedTriangle({.file = {}, .scale = 1, .attackClip = "Chop"},
                          bendingTriangle().replace(R"(, "inverseBindMatrices": 5)", ""));
        // The upper bone alone would carry the tip to a height of 3, and then turn it to 2 forward and 1 up.
        QVERIFY(hasVertexAt(model, Clip::Attack, 0, {0, 0, 2.5F}));
        QVERIFY(hasVertexAt(model, Clip::Attack, 1, {1, 0, 1.5F}));
    }

    void linesAndEmptyStripsAreLeftOut() {
        // Each has one index.
        const QByteArray text = bendingTriangle()
                                    .replace(R"("material": 0})", R"("material": 0},
                    {"attributes": {"POSITION": 0}, "indices": 7, "mode": 2},
                    {"attributes": {"POSITION": 0}, "indices": 7, "mode": 5})")
                                    .replace(R"("VEC4"}],)", R"("VEC4"},
                    {"bufferView": 0, "componentType": 5121, "count": 1, "type": "SCALAR"}],)");
        QCOMPARE(parseModel("triangle.gltf", text.toStdString()).vertices.size(), std::size_t{3});
    }

    void bonesMayShareAName() {
        const BakedModel model = bakedTriangle({.file = {}, .scale = 1, .attackClip = "Chop"},
                                               bendingTriangle().replace(R"("top")", R"("base")"));
        QVERIFY(hasVertexAt(model, Clip::Attack, 1, {0.5F, 0, 1.5F}));
    }

    void aWalkIsFoundByItsNameAndKeptOnTheSpot() {
        const BakedModel model = bakedTriangle({.file = {}, .scale = 1});
        QVERIFY(model.clips[Clip::Walk].isOwn && !model.clips[Clip::Attack].isOwn &&
                !model.clips[Clip::Death].isOwn);
        QVERIFY(hasVertexAt(model, Clip::Walk, 1, {0, 0, 2}));
    }

    void itIsFittedScaledAndTurned() {
        QVERIFY(hasVertexAt(bakedTriangle({}), Clip::Idle, 0, {0, 0, 1}));
        QVERIFY(hasVertexAt(bakedTriangle({}), Clip::Idle, 0, {0.5F, 0, 0}));
        QVERIFY(
            hasVertexAt(bakedTriangle({.file = {}, .scale = 3, .rotation = 90}), Clip::Idle, 0, {0, 3, 0}));
        QVERIFY(
            hasVertexAt(bakedTriangle({.file = {}, .up = UpAxis::Z, .scale = 1}), Clip::Idle, 0, {-2, 0, 0}));
    }

    void aGltfColourIsTurnedFromLightToWhatAScreenShows() {
        // 0.2176 is a half to the power of 2.2.
        const auto [red, green, blue, tinted] = bakedTriangle({}).vertices.front().colour;
        QVERIFY(red == 255 && std::abs(green - 128) <= 1 && blue == 0 && tinted == 255);
    }

    void theSampleSoldiersHaveFourClipsAndEverSimplerMeshes() {
        for (const std::string name : {"swordsman", "pikeman", "archer"}) {
            const BakedModel model =
                bakeModel(readModel(MUSTER_SOURCE_DIR "/resources/scenarios/models/" + name + ".glb"),
                          {.file = {}, .scale = 1, .tintedMaterial = "team"});
            QVERIFY(std::ranges::all_of(model.clips.items, &BakedModel::Frames::isOwn));
            for (std::size_t mesh = 1; mesh < BakedModel::meshCount; ++mesh) {
                QVERIFY(!model.meshes.at(mesh).empty());
                QCOMPARE_LT(model.meshes.at(mesh).size(), model.meshes.at(mesh - 1).size() * 2 / 3);
            }
            const auto tinted =
                std::ranges::count(model.vertices, 255, [](const auto& vertex) { return vertex.colour[3]; });
            QVERIFY(tinted > 0 && tinted < std::ssize(model.vertices) / 2);
        }
    }

    void realFilesAreBakedOrRefusedWithTheirNames() {
        int baked = 0;
        ModelCache cache;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(MUSTER_TEST_MODELS)) {
            if (!QStringList{".gltf", ".glb", ".fbx"}.contains(entry.path().extension().c_str(),
                                                               Qt::CaseInsensitive)) {
                continue;
            }
            cache.keepOnly({});
            const LoadedModel loaded = cache.load({.file = {entry.path()}, .scale = 1});
            baked += loaded.model ? 1 : 0;
            QVERIFY2(loaded.model ? loaded.model->meshes.back().size() <= std::size_t{3} * 64
                                  : loaded.problems.at(0).cause.starts_with(MUSTER_TEST_MODELS),
                     entry.path().c_str());
        }
        QCOMPARE_GT(baked, 35);
        for (const std::string name : {"/FBX/huesitos.fbx", "/FBX/animation_with_skeleton.fbx"}) {
            QCOMPARE_GT(bakeModel(readModel(MUSTER_TEST_MODELS + name), {}).clips[Clip::Walk].count, 1U);
        }
        for (const std::string name : {"glTF/BoxTextured.gltf", "glTF-Binary/BoxTextured.glb"}) {
            QCOMPARE(readModel(MUSTER_TEST_MODELS "/glTF2/BoxTextured-" + name).textures.size(), 1U);
        }
    }

    void theMediaTypesThatAFileStatesAreIgnored() {
        QByteArray binary = QByteArray::fromStdString(
            readFile(MUSTER_TEST_MODELS "/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", 1U << 20U));
        QCOMPARE(parseModel("a.glb", binary.replace("image/png", "imageQpng").toStdString()).textures.size(),
                 1U);

        const QByteArray embedded = QByteArray::fromStdString(
            readFile(MUSTER_TEST_MODELS "/glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", 1U << 20U));
        const auto withStart = [&](const char* from, const QByteArray& to) {
            return QByteArray(embedded).replace(from, to).toStdString();
        };
        for (const char* type : {"image/png", "application/octet-stream"}) {
            QVERIFY(embedded.contains(type));
            QCOMPARE(parseModel("a.gltf", withStart(type, QByteArray(200, 'x'))).textures.size(), 1U);
        }
        QVERIFY(tests::refusalFrom([&] {
                    parseModel("a.gltf", withStart("data:image", "\\u0010zzzz"));
                }).contains("starts with a control character"));
    }

    void anFbxArrayThatOnlyAssimpReadsIsCheckedFirst() {
        const std::string sound = readFile(MUSTER_TEST_MODELS "/FBX/huesitos.fbx", 1U << 20U);
        // After the name and the type come three numbers of four bytes, the count first, and then the data.
        const std::size_t count = sound.find("Normalsd") + 8;
        const auto refusalWith = [&](std::size_t place, char byte) {
            std::string bytes = sound;
            bytes[place] = byte;
            return tests::refusalFrom([&] { parseModel("model.fbx", bytes); });
        };
        QVERIFY(refusalWith(count + 40, 0).contains("an array cannot be expanded"));
        QVERIFY(refusalWith(count + 3, 0x7F).contains("expand past the limit of 1024 MiB"));
    }

    void aBoneCannotMoveAVertexThatItsMeshLacks() {
        const QString triangle = R"(FBXHeaderExtension: { FBXVersion: 7400 }
            Objects: {
                Model: 2, "Model::body", "Mesh" { Version: 232 }
                Model: 5, "Model::bone", "LimbNode" { Version: 232 }
                Geometry: 1, "Geometry::body", "Mesh" {
                    Vertices: *9 { a: 0,0,0,100,0,0,0,100,0 }
                    PolygonVertexIndex: *3 { a: 0,1,-3 }
                }
                Deformer: 3, "Deformer::skin", "Skin" { Version: 101 }
                Deformer: 4, "SubDeformer::bone", "Cluster" {
                    Indexes: *1 { a: %1 }
                    Weights: *1 { a: 1 }
                    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
                    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
                }
            }
            Connections: {
                C: "OO",2,0
                C: "OO",5,0
                C: "OO",1,2
                C: "OO",3,1
                C: "OO",4,3
                C: "OO",5,4
            }
            )";
        const auto refusalFor = [&](int vertex) {
            return tests::refusalFrom([&] { parseModel("model.fbx", triangle.arg(vertex).toStdString()); });
        };
        QCOMPARE(refusalFor(2), "");
        QVERIFY(refusalFor(3).contains("a bone moves a vertex that its mesh lacks"));
    }

    void aFaultIsListedAtItsField_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const QByteArray sound = bendingTriangle();
        QByteArray chain = R"({"nodes": [)";
        for (std::size_t node = 1; node <= limits::modelDepth + 1; ++node) {
            chain += R"({"children": [)" + QByteArray::number(static_cast<int>(node)) + "]},";
        }
        QTest::newRow("missing") << sound << R"("file": "gone.glb")" << "file: .*gone.glb: ";
        QTest::newRow("kind") << sound << R"("file": "a.png")" << "file: .*must end in .gltf";
        QTest::newRow("cut") << sound.first(300) << R"("file": "a.gltf")" << "file: .*a.gltf: .*cut short";
        QTest::newRow("clip") << sound << R"("file": "a.gltf", "walkClip": "Marsh")"
                              << R"(walkClip: .*no animation "Marsh"; did you mean "March")";
        QTest::newRow("material") << sound << R"("file": "a.gltf", "tintedMaterial": "cloak")"
                                  << R"(tintedMaterial: .*no material "cloak")";
        const auto damage = [&](const char* name, const char* from, const char* to, const QString& cause) {
            QTest::newRow(name) << QByteArray(sound).replace(from, to) << R"("file": "a.gltf")"
                                << "file: .*" + cause;
        };
        damage("matrices", R"("byteOffset": 148)", R"("byteOffset": 164)",
               "inverseBindMatrices runs past the end");
        damage("positions", R"("count": 3, "type": "VEC3")",
               R"("byteOffset": 256, "count": 3, "type": "VEC3")", "POSITION runs past the end");
        damage("joints", R"("joints": [0, 1])", R"("joints": [0, 1, 2])", "lacks a node or a matrix");
        damage("weights", R"("WEIGHTS_0": 1)", R"("WEIGHTS_0": 3)",
               "WEIGHTS_0 is not given once for each vertex");
        damage("packed", R"("WEIGHTS_0": 1)", R"("WEIGHTS_0": 6)", "WEIGHTS_0 .*without quantisation");
        damage("unpaired", R"("WEIGHTS_0": 1, )", "", "do not come in pairs");
        damage("output", R"("output": 3)", R"("output": 4)", "rotation is not of the type VEC4");
        damage("spline", R"("output": 3)", R"("output": 3, "interpolation": "CUBICSPLINE")",
               "lacks a node, or a value");
        damage("sampler", R"("sampler": 0)", R"("sampler": 7)", "index 7 is out of range");
        QTest::newRow("large") << QByteArray(sound).replace(R"("count": 2)", R"("count": 20000000)")
                               << R"("file": "a.gltf")" << "file: .*limit of 30000000 values";
        QTest::newRow("deep") << QByteArray(chain + "{}]}") << R"("file": "a.gltf")"
                              << "file: .*deeper than the limit of 256";
    }

    void aFaultIsListedAtItsField() {
        QFETCH(const QByteArray, content);
        QFETCH(const QString, fields);
        QFETCH(const QString, message);
        folder_.write("a.gltf", content);
        Draft draft{
            modelledScenario(R"("a": {"appearance": {"model": {)" + fields + R"(}}}, "b": {"inherits": "a"})",
                             folder_.path("a.json")),
            {}};
        ModelCache cache;
        const std::vector<Finding> findings = reviewModels(draft.scenario, cache);
        QCOMPARE(findings.size(), 1U);
        const QString line = QString::fromStdString(toString(findings[0].problem));
        QVERIFY2(line.contains(QRegularExpression("archetypes.a.appearance.model." + message)),
                 qPrintable(line));
        findings[0].fix.value().edit(draft);
        QVERIFY(reviewModels(draft.scenario, cache).empty());
    }

    void aModelIsReadOnceUntilItsFileChanges() {
        ModelSpec spec{{folder_.write("once.gltf", bendingTriangle())}};
        ModelCache cache;
        const std::shared_ptr<const BakedModel> first = cache.load(spec).model;
        spec.tint = 1;
        QVERIFY(first && cache.load(spec).model == first);
        folder_.write("once.gltf", bendingTriangle() + ' ');
        QVERIFY(cache.load(spec).model != first);
        for (std::size_t count = 2; count <= limits::models + 1; ++count) {
            ++spec.rotation;
            QCOMPARE(cache.load(spec).model != nullptr, count <= limits::models);
        }
    }

    void anHeirAndACommandChangePartOfAModel() {
        const Scenario scenario = modelledScenario(R"("a": {"appearance": {"model": {"file": "art/a.glb"}}},
            "b": {"inherits": "a", "appearance": {"model": {"tint": 1}}})",
                                                   "/game/one.json");
        const std::string moved = formatScenario(scenario, "/game/levels/two.json");
        QCOMPARE(QString::fromStdString(moved).count(R"("../art/a.glb")"), 1);
        std::vector<Archetype> archetypes = parseScenario(moved, "/game/levels/two.json").archetypes;
        QVERIFY(archetypes == scenario.archetypes);
        changeField(archetypes, ArchetypeId{0}, "appearance.model.rotation", "90", scenario.map);
        changeField(archetypes, ArchetypeId{0}, "appearance.model.file", R"("/art/b.glb")", scenario.map);
        QVERIFY((archetypes[1].appearance.model ==
                 ModelSpec{.file = {"/art/b.glb", false}, .rotation = 90, .tint = 1}));
        QVERIFY_THROWS_EXCEPTION(
            InputError,
            modelledScenario(R"("a": {}, "b": {"inherits": "a", "appearance": {"model": {}}})", {}));
        // A game that takes the editor's new values must not have its hash changed by a look.
        QVERIFY(fieldChangesToMatch(scenario.archetypes, archetypes, scenario.map).empty());
    }

    void aLevelsTrianglesFindTheirColoursWhereverItIsPlaced() {
        folder_.write("yard.mtl", "newmtl lawn\nKd 0 1 0\nnewmtl path\nKd 1 0 0\n");
        const QByteArray squares = "v 0 0 0\nv 4 0 0\nv 4 0 -4\nv 0 0 -4\nv 9 0 0\nv 9 0 -4\n"
                                   "usemtl lawn\nf 1 2 3 4\nusemtl path\nf 2 5 6 3\n";
        MapSpec map;
        map.meshes = {{.file = {folder_.write("yard.obj", "mtllib yard.mtl\n" + squares)},
                       .scale = 2,
                       .position = {500'000, 7, 0},
                       .rotation = 30},
                      {.file = {folder_.write("bare.obj", squares)}, .position = {500'000, 30, 0}}};
        map.boxes = {{{500'002, 32, 0}, {1, 1, 1}}};
        const LevelPaint paint = paintOfLevel(bakeWorld(map).data(), map.meshes);
        QCOMPARE(paint.triangles.size(), 4U + 4 + 12);
        QVERIFY((paint.triangles[1].corners[0].colour == ModelColour{0, 1, 0}));
        QVERIFY((paint.triangles[2].corners[2].colour == ModelColour{1, 0, 0}));
        using enum LevelPaint::Source;
        for (std::size_t index = 0; index < paint.triangles.size(); ++index) {
            QVERIFY(paint.triangles[index].source ==
                    (std::array{Painted, Bare, Unknown, Unknown, Unknown}.at(index / 4)));
        }
    }
};

const tests::Suite modelSuite(tests::run<ModelTest>);
#include "model_test.moc"
