// OBJ, FBX and glTF files.
#include "core/bake/gltf_document.h"
#include "core/bake/mesh_file.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/meshes.h"

namespace muster::fuzz {
namespace {

void placeMesh(const char* name, std::string_view input) {
    const PlacedMesh mesh = scenes::importMesh({.file = {name}}, input);
    for (const auto& corners : mesh.triangles) {
        require(std::ranges::max(corners) < mesh.vertices.size(), "a triangle's corners exist");
    }
}

std::vector<std::string> objSeeds() {
    return {
        "v 0 0 0\nv 2 0 0\nv 2 0 -1\nv 1 .5 -1\nv 1 0 -2\nv 0 0 -2\nf 1 2 3 4 5 6\n",
        "\xEF\xBB\xBFo a\r\n v 0 0 0 1 1 1\r\nv 1e1 0 \\\r\n0\r\nv 0 0 -9\r\nf -3/1 -2//1 -1/1/1 # floor"};
}

std::vector<std::string> fbxSeeds() {
    return {readMapFile(MUSTER_TEST_MODELS "/FBX/box.fbx"),
            readMapFile(MUSTER_TEST_MODELS "/FBX/phong_cube.fbx"),
            R"(GlobalSettings: { Properties70: { P: "UpAxis", "int", "", "",2 } }
               Objects: { Geometry: 1, "", "Mesh" { Vertices: *12 { a: 0,0,0,2,0,0,1,1,0,0,4,0 }
                                                    PolygonVertexIndex: *4 { a: 0,1,2,-4 } }
                          Model: 2, "", "Mesh" { Properties70: { P: "Lcl Rotation", "", "", "A",0,0,9.5 } } }
               Connections: { C: "OO",1,2 C: "OO",2,0 })"};
}

std::vector<std::string> gltfSeeds() {
    return {R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "rotation": [0, 0, 0, 1]}, {"mesh": 0, "translation": [1, 2, 3]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
        "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIC/"}]})"};
}

void readGltfInput(std::string_view input) {
    // A mutant may name any file as its buffer.
    if (gltfBufferFiles("level.gltf", input).empty()) {
        placeMesh("level.gltf", input);
    }
}

} // namespace

Target objTarget() {
    return {"obj", objSeeds, [](std::string_view input) { placeMesh("level.obj", input); }};
}

Target fbxTarget() {
    return {"fbx", fbxSeeds, [](std::string_view input) { placeMesh("level.fbx", input); }};
}

Target gltfTarget() {
    return {"gltf", gltfSeeds, readGltfInput};
}

} // namespace muster::fuzz
