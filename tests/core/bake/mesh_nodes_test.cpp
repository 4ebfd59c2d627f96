// glTF and FBX: their buffers, units, transforms and hidden nodes.
#include "core/scenario/scenario_file.h"
#include "tests/core/bake/mesh_samples.h"
#include "tests/scenes/meshes.h"
#include "tests/suite.h"

#include <QDirIterator>
#include <QTest>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

using namespace muster;
using namespace muster::scenes;

namespace {

struct MeshMeasure {
    Vec3d low{1e99, 1e99, 1e99};
    Vec3d high{-1e99, -1e99, -1e99};
    double area = 0;

    void add(Vec3d a, Vec3d b, Vec3d c) {
        if (const double twice = length(areaNormal(a, b, c)); twice > 1e-12) {
            area += twice / 2;
            for (const Vec3d p : {a, b, c}) {
                low = {min(low.x, p.x), min(low.y, p.y), min(low.z, p.z)};
                high = {max(high.x, p.x), max(high.y, p.y), max(high.z, p.z)};
            }
        }
    }

    bool spans(Vec3d from, Vec3d to, double tolerance = 1e-6) const {
        return length(low - from) < tolerance && length(high - to) < tolerance;
    }
};

MeshMeasure measured(const MeshSource& source) {
    const PlacedMesh mesh = importMesh(source, readMapFile(source.file.path));
    MeshMeasure measure;
    for (const auto [a, b, c] : mesh.triangles) {
        measure.add(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
    }
    return measure;
}

/// In the file's own axes and units.
MeshMeasure measuredByAssimp(const std::filesystem::path& file) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(file.string(), aiProcess_Triangulate);
    MeshMeasure measure;
    // Later versions of Assimp put an FBX's unit and axes in the root.
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> open{
        {scene->mRootNode, extensionOf(file) == ".fbx" ? aiMatrix4x4() : scene->mRootNode->mTransformation}};
    while (!open.empty()) {
        const auto [node, transform] = open.back();
        open.pop_back();
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh& mesh = *scene->mMeshes[index];
            for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
                std::array<Vec3d, 3> at;
                for (unsigned i = 0; i < 3 && face.mNumIndices == 3; ++i) {
                    const aiVector3D p = transform * mesh.mVertices[face.mIndices[i]];
                    at.at(i) = {p.x, p.y, p.z};
                }
                measure.add(at[0], at[1], at[2]);
            }
        }
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            open.emplace_back(child, transform * child->mTransformation);
        }
    }
    return measure;
}

} // namespace

class MeshNodesTest : public QObject, MapFolder {
    Q_OBJECT

    MeshMeasure measuredGltf(const std::string& scenery) const {
        return measured({fileWith("nodes.glb", glbOf(gltfWith(scenery, ""), gltfTriangle(2)))});
    }

private Q_SLOTS:
    void aBufferIsFoundByAnyName() {
        std::filesystem::create_directory(path("a b"));
        for (const auto& [uri, name] :
             std::vector<std::pair<std::string, std::string>>{{"my%20st%C3%A4dt.bin", "my städt.bin"},
                                                              {"c++ 100%.bin", "c++ 100%.bin"},
                                                              {"a%20b/50%25.bin", "a b/50%.bin"},
                                                              {"kept%20so.bin", "kept%20so.bin"}}) {
            const std::string json = gltfWith(oneGltfNode, uri);
            for (const FilePath& file :
                 {fileWith("a.gltf", "\xEF\xBB\xBF" + json), fileWith("a.glb", glbOf(json))}) {
                const BakeOptions cached{path("cache"), {}, {}, {}};
                for (const float side : {10.F, 20.F}) {
                    fileWith(name, gltfTriangle(side));
                    QCOMPARE(bakeWorld(mapOf(file), cached).origin().x, side / 2.0);
                }
                const std::vector read = filesReadBy(mapOf(file));
                QVERIFY(read.size() == 2 && std::ranges::count(read, path(name)) == 1);
            }
        }
    }

    void aBadBufferIsNamed() {
        const MapSpec map = mapOf(fileWith("b.gltf", gltfWith(oneGltfNode, "b%20.bin")));
        VERIFY_REFUSED(map, "b .bin: cannot be read");
        fileWith("b .bin", "short");
        VERIFY_REFUSED(map, "b .bin: is cut short: it has 5 of the 36 bytes");
        fileWith("b .bin", "version https://git-lfs.github.com/spec/v1\n");
        VERIFY_REFUSED(map, "b .bin: is only a Git LFS pointer");
        QCOMPARE(filesReadBy(mapOf(fileWith("b.gltf", "{"))).size(), 1U);
    }

    void onlyTheVisibleNodesOfAGltfsSceneCount() {
        const MeshMeasure shown =
            measuredGltf(R"("scene": 1, "scenes": [{"nodes": [4]}, {"nodes": [0, 1, 3]}], "nodes": [
            {"mesh": 0},
            {"mesh": 0, "children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
            {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}},
            {"mesh": 0, "translation": [5, 0, 0], "extensions": {"KHR_node_visibility": {}}},
            {"mesh": 0}, {"mesh": 0}], "extensionsRequired": ["KHR_node_visibility"])");
        QVERIFY(shown.area == 4 && shown.spans({0, 0, 0}, {7, 2, 0}));
        const std::string ring = R"("scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}])";
        VERIFY_REFUSED(mapOf(fileWith("ring.gltf", gltfWith(ring, ""))), "has a node inside itself");
    }

    void aNodeFarAwayKeepsItsCentimetres() {
        const Vec3d corner{500'000.13, 4'649'776.21, 80.5};
        QVERIFY(measuredGltf(R"("scenes": [{"nodes": [0]}], "nodes": [
            {"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 500000.13,80,-4649776.21,1]},
            {"mesh": 0, "translation": [0, 0.5, 0], "rotation": [0, 0.7071, 0, 0.7071], "scale": [3, 1, 1]}])")
                    .spans(corner - Vec3d{2, 0, 0}, corner + Vec3d{0, 6, 0}));
        const std::string model = fbxModel(2, fbxProperty("Lcl Translation", "500000.13,80.5,-4649776.21"));
        QVERIFY(measured({fileWith("far.fbx", fbxWith("", model, fbxLink(1, 2) + fbxLink(2, 0)))})
                    .spans(corner, corner + Vec3d{2, 2, 0}));
    }

    void anFbxsOwnUnitsApplyUnlessOthersAreStated() {
        const auto sourceWith = [&](const std::string& settings) {
            const std::string model = fbxModel(2, fbxProperty("Lcl Scaling", "100,100,300"));
            return MeshSource{fileWith("units.fbx", fbxWith(settings, model, fbxLink(1, 2) + fbxLink(2, 0)))};
        };
        MeshSource source = sourceWith(fbxProperty("UnitScaleFactor", "1") + fbxProperty("UpAxis", "1"));
        QVERIFY(measured(source).spans({0, 0, 0}, {2, 6, 0}));
        QVERIFY(std::abs(measured(source).area - 9) < 1e-9);
        source.scale = 1;
        QVERIFY(measured(source).spans({0, 0, 0}, {200, 600, 0}));

        source = sourceWith(fbxProperty("UnitScaleFactor", "2.54") + fbxProperty("UpAxis", "2"));
        QVERIFY(measured(source).spans({0, 0, -15.24}, {5.08, 0, 0}));
        QCOMPARE(unitsOf(source).scale, 0.0254);
        source.up = UpAxis::Y;
        QVERIFY(measured(source).spans({0, 0, 0}, {5.08, 15.24, 0}));

        source = sourceWith(fbxProperty("UpAxis", "2") + fbxProperty("UpAxisSign", "-1"));
        QVERIFY(measured(source).spans({0, 0, 0}, {200, 0, 600}));
    }

    void aStatedDefaultSurvivesASave() {
        Scenario scenario;
        scenario.map.meshes = {{{"/a.fbx", false}, UpAxis::Y, 1}, {{"/b.fbx", false}}};
        for (const Defaults defaults : {Defaults::Omit, Defaults::Keep}) {
            QVERIFY(parseScenario(formatScenario(scenario, {}, defaults)).map == scenario.map);
        }
    }

    void onlyTheVisibleModelsOfAnFbxCount() {
        const auto at = [](int x) { return fbxProperty("Lcl Translation", std::to_string(x) + ",0,0"); };
        std::string objects = fbxModel(2, "") + fbxModel(3, fbxProperty("Visibility", "0")) +
                              fbxModel(4, at(90)) +
                              fbxModel(5, at(10) + fbxProperty("Visibility Inheritance", "0")) +
                              fbxModel(6, at(90) + fbxProperty("Show", "0")) + fbxModel(7, at(90)) +
                              fbxModel(8, at(20)) + fbxModel(9, at(90)) + fbxModel(10, "", "LodGroup");
        objects += R"(CollectionExclusive: 11, "DisplayLayer::off", "DisplayLayer" { Properties70: {)" +
                   fbxProperty("Show", "0") + "} }\n";
        std::string links = fbxLink(2, 0) + fbxLink(3, 0) + fbxLink(4, 3) + fbxLink(5, 3) + fbxLink(6, 0) +
                            fbxLink(7, 0) + fbxLink(7, 11) + fbxLink(10, 0) + fbxLink(8, 10) + fbxLink(9, 10);
        for (int model = 2; model <= 9; ++model) {
            links += fbxLink(1, model);
        }
        const MeshMeasure shown = measured({fileWith("hidden.fbx", fbxWith("", objects, links))});
        QVERIFY(shown.area == 9 && shown.spans({0, 0, 0}, {22, 2, 0}));
    }

    void anFbxsPivotsAndRotationOrderApply() {
        // Z before X takes (x, 0, z) to (0, -z, x). About the pivot, and after the geometry's own shift, that
        // gives (1, -z, x + 4). The turn about Y that follows gives (x + 5, -z, 0).
        const std::string model =
            fbxModel(2, fbxProperty("RotationOrder", "4") + fbxProperty("Lcl Rotation", "90,0,90") +
                            fbxProperty("PreRotation", "0,90,0") + fbxProperty("RotationPivot", "1,0,0") +
                            fbxProperty("GeometricTranslation", "5,0,0"));
        QVERIFY(measured({fileWith("pivot.fbx", fbxWith("", model, fbxLink(1, 2) + fbxLink(2, 0)))})
                    .spans({5, 0, 0}, {7, 0, 2}));
    }

    void realFilesLieWhereAssimpPutsThem() {
        QStringList files;
        for (QDirIterator fbx(MUSTER_TEST_MODELS "/FBX", {"*.fbx"}, QDir::Files,
                              QDirIterator::Subdirectories);
             fbx.hasNext();) {
            files << fbx.next();
        }
        for (const char* name : {"2CylinderEngine-glTF-Binary/2CylinderEngine.glb",
                                 "draco/2CylinderEngine.gltf", "BoxTextured-glTF-Embedded/BoxTextured.gltf",
                                 "glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_04.gltf"}) {
            files << QString(MUSTER_TEST_MODELS "/glTF2/") + name;
        }
        // Assimp cannot read it either.
        files.removeAll(MUSTER_TEST_MODELS "/FBX/transparentTest.fbx");
        QVERIFY(files.size() > 20);
        for (const QString& name : files) {
            const MeshMeasure ours = measured({{name.toStdString()}, UpAxis::Z, 1});
            const MeshMeasure theirs = measuredByAssimp(name.toStdString());
            QVERIFY2(ours.spans(theirs.low, theirs.high, 1e-4 * length(theirs.high - theirs.low)),
                     qPrintable(name));
            QVERIFY2(std::abs(ours.area / theirs.area - 1) < 0.01, qPrintable(name));
        }
        // Maya's default cube is one unit wide, and its unit is the centimetre.
        QVERIFY(measured({{MUSTER_TEST_MODELS "/FBX/phong_cube.fbx"}})
                    .spans({-0.005, -0.005, -0.005}, {0.005, 0.005, 0.005}));
    }

    void aGltfThatWouldLoseFacesIsRefused() {
        VERIFY_REFUSED(mapOf({MUSTER_TEST_MODELS "/glTF2/IndexOutOfRange/IndexOutOfRange.gltf"}),
                       "a vertex that does not exist");
        VERIFY_REFUSED(mapOf({MUSTER_TEST_MODELS "/glTF/TwoBoxes/TwoBoxes.gltf"}), "is glTF 1");
    }

    void anFbxThatIsCutAnywhereIsRefused() {
        const std::string text = fbxWith("", fbxModel(2, ""), fbxLink(1, 2) + fbxLink(2, 0));
        const std::string binary = readMapFile(MUSTER_TEST_MODELS "/FBX/box.fbx");
        // A footer of some 170 bytes holds nothing.
        for (const auto& [whole, end] : {std::pair(text, text.size() - 1), {binary, binary.size() - 200}}) {
            for (std::size_t size = 1; size < end; size += 1 + end / 500) {
                QVERIFY_THROWS_EXCEPTION(InputError, importMesh({{"cut.fbx"}}, whole.substr(0, size)));
            }
        }
    }
};

const tests::Suite meshNodesSuite(tests::run<MeshNodesTest>);
#include "mesh_nodes_test.moc"
