#include "core/model/fbx_skins.h"

#include "core/bake/fbx_records.h"
#include "core/base/input_error.h"
#include "core/model/model_limits.h"

#include <algorithm>
#include <array>
#include <map>

namespace muster {
namespace {

/// By an object's id: how many vertices its mesh must have.
using VertexNeeds = std::map<std::int64_t, double>;

std::vector<double> skinNumbersOf(const FbxRecord& array) {
    std::optional<std::vector<double>> numbers = array.numbers(limits::modelValues);
    if (!numbers) {
        refuseFile("has a skinned mesh with too many vertices");
    }
    return std::move(*numbers);
}

/// A cluster lists the vertices that one bone moves.
VertexNeeds needsOfClusters(const FbxRecord& objects) {
    VertexNeeds needs;
    for (const FbxRecord& object : objects.children) {
        if (object.name == "Deformer") {
            double& need = needs[object.id(0)];
            for (const double index : skinNumbersOf(object.child("Indexes"))) {
                need = std::max(need, index + 1);
            }
        }
    }
    return needs;
}

/// Each object takes the greatest need of those that are connected to it.
VertexNeeds passedToOwners(const VertexNeeds& needs, const FbxRecord& connections) {
    VertexNeeds owners;
    for (const FbxRecord& connection : connections.children) {
        if (const auto part = connection.text(0) == "OO" ? needs.find(connection.id(1)) : needs.end();
            part != needs.end()) {
            double& need = owners[connection.id(2)];
            need = std::max(need, part->second);
        }
    }
    return owners;
}

} // namespace

void checkFbxSkins(std::string_view bytes) {
    static constexpr std::array<std::string_view, 7> wanted{"Objects", "Geometry",    "Vertices", "Deformer",
                                                            "Indexes", "Connections", "C"};
    const FbxRecord root = parseFbxRecords(bytes, wanted);
    const FbxRecord& objects = root.child("Objects");
    const FbxRecord& connections = root.child("Connections");
    // A cluster belongs to a skin, and a skin to a mesh.
    const VertexNeeds meshes =
        passedToOwners(passedToOwners(needsOfClusters(objects), connections), connections);
    for (const FbxRecord& object : objects.children) {
        const auto mesh = object.name == "Geometry" ? meshes.find(object.id(0)) : meshes.end();
        if (mesh != meshes.end() &&
            3 * mesh->second > static_cast<double>(skinNumbersOf(object.child("Vertices")).size())) {
            refuseFile("is damaged: a bone moves a vertex that its mesh lacks");
        }
    }
}

} // namespace muster
