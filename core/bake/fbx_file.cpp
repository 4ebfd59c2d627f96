// An FBX is a flat list of objects with ids, and a list of connections that make a tree of them. Assimp 5.2
// is no use here: it drops the Visibility property, and rounds vertices and translations to floats.
#include "core/bake/fbx_file.h"

#include "core/bake/fbx_records.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace muster {
namespace {

using FbxId = std::int64_t;

constexpr FbxId fbxRoot = 0;

/// An object's properties, each of which is `P: name, type, label, flags, value...`.
class FbxProperties {
public:
    /// `defaults` is the file's template for that kind of object.
    explicit FbxProperties(const FbxRecord& object, const FbxRecord* defaults = nullptr)
        : owners_{&object, defaults} {}

    double number(std::string_view name, double otherwise) const {
        const FbxRecord* property = find(name);
        return property != nullptr ? property->number(firstValue) : otherwise;
    }

    Vec3d vector(std::string_view name, Vec3d otherwise = {}) const {
        const FbxRecord* property = find(name);
        return property != nullptr ? Vec3d{property->number(firstValue), property->number(firstValue + 1),
                                           property->number(firstValue + 2)}
                                   : otherwise;
    }

    bool isShown() const { return number("Visibility", 1) > 0 && number("Show", 1) != 0; }

private:
    static constexpr std::size_t firstValue = 4;

    const FbxRecord* find(std::string_view name) const {
        for (const FbxRecord* owner : owners_) {
            for (const FbxRecord& property :
                 owner != nullptr ? owner->child("Properties70").children : std::span<const FbxRecord>()) {
                if (property.text(0) == name) {
                    return &property;
                }
            }
        }
        return nullptr;
    }

    std::array<const FbxRecord*, 2> owners_;
};

MeshUnits fbxUnits(const FbxRecord& root) {
    constexpr double centimetresInMetre = 100;
    const FbxProperties settings(root.child("GlobalSettings"));
    const double axis = settings.number("UpAxis", 1);
    const double sign = settings.number("UpAxisSign", 1) < 0 ? -1 : 1;
    const double scale = settings.number("UnitScaleFactor", centimetresInMetre) / centimetresInMetre;
    // Some tools write 0 for no unit.
    return {axis == 0 || axis == 2 ? Vec3d{axis == 0 ? sign : 0, 0, axis == 2 ? sign : 0} : Vec3d{0, sign, 0},
            scale > 0 && std::isfinite(scale) ? scale : 1};
}

/// `order` names the axes in the order that their turns apply.
Affine eulerRotation(Vec3d degrees, std::string_view order) {
    Affine turn;
    for (const char axis : order) {
        turn = Affine::rotation(axis, std::array{degrees.x, degrees.y, degrees.z}.at(axis - 'x')) * turn;
    }
    return turn;
}

/// From a model to its parent, as the FBX SDK defines it.
Affine fbxTransform(const FbxProperties& model) {
    constexpr std::array orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const double order = model.number("RotationOrder", 0);
    const auto about = [&](std::string_view offset, std::string_view pivot, const Affine& change) {
        return Affine::translation(model.vector(offset) + model.vector(pivot)) * change *
               Affine::translation(model.vector(pivot) * -1.0);
    };
    const Affine rotation =
        eulerRotation(model.vector("PreRotation"), "xyz") *
        eulerRotation(model.vector("Lcl Rotation"),
                      orders.at(order > 0 && order < orders.size() ? static_cast<std::size_t>(order) : 0)) *
        eulerRotation(model.vector("PostRotation") * -1.0, "zyx");
    return Affine::translation(model.vector("Lcl Translation")) *
           about("RotationOffset", "RotationPivot", rotation) *
           about("ScalingOffset", "ScalingPivot", Affine::scaling(model.vector("Lcl Scaling", {1, 1, 1})));
}

/// From a model's geometry to the model. Its children do not share it.
Affine fbxGeometricTransform(const FbxProperties& model) {
    return Affine::translation(model.vector("GeometricTranslation")) *
           eulerRotation(model.vector("GeometricRotation"), "xyz") *
           Affine::scaling(model.vector("GeometricScaling", {1, 1, 1}));
}

MeshPart fbxPart(const FbxRecord& geometry) {
    const auto indices = geometry.child("PolygonVertexIndex").numbers(3 * maxMeshTriangles);
    const auto coordinates =
        indices ? geometry.child("Vertices").numbers(9 * maxMeshTriangles) : std::nullopt;
    if (!indices || !coordinates) {
        refuseFile(fmt::format("has more than the limit of {} triangles", maxMeshTriangles));
    }
    MeshPart part;
    for (std::size_t i = 0; i + 2 < coordinates->size(); i += 3) {
        part.vertices.push_back({(*coordinates)[i], (*coordinates)[i + 1], (*coordinates)[i + 2]});
    }
    std::vector<std::uint32_t> face;
    for (const double stored : *indices) {
        // The last corner of a face is stored with its bits flipped.
        const double index = stored < 0 ? -stored - 1 : stored;
        if (!(index >= 0 && index < static_cast<double>(part.vertices.size()))) {
            refuseFile("has a face with a vertex that does not exist");
        }
        face.push_back(static_cast<std::uint32_t>(index));
        if (stored < 0) {
            part.addFace(face);
            face.clear();
        }
    }
    part.addFace(face);
    return part;
}

class FbxSceneReader {
public:
    explicit FbxSceneReader(const FbxRecord& root) {
        scene_.units = fbxUnits(root);
        for (const FbxRecord& type : root.child("Definitions").children) {
            if (type.text(0) == "Model") {
                modelDefaults_ = &type.child("PropertyTemplate");
            }
        }
        std::set<FbxId> hiddenLayers;
        for (const FbxRecord& object : root.child("Objects").children) {
            objects_[object.id(0)] = &object;
            if (object.text(2) == "DisplayLayer" && !FbxProperties(object).isShown()) {
                hiddenLayers.insert(object.id(0));
            }
        }
        for (const FbxRecord& connection : root.child("Connections").children) {
            if (connection.text(0) != "OO" || !objects_.contains(connection.id(1))) {
                continue;
            }
            children_[connection.id(2)].push_back(connection.id(1));
            if (hiddenLayers.contains(connection.id(2))) {
                onHiddenLayer_.insert(connection.id(1));
            }
        }
    }

    MeshScene read() {
        reachChildren({fbxRoot, {}, true}, false);
        while (!open_.empty()) {
            const Node node = open_.back();
            open_.pop_back();
            visit(node);
        }
        return std::move(scene_);
    }

private:
    struct Node {
        FbxId id;
        Affine transform;
        bool shown;
    };

    void reachChildren(const Node& parent, bool onlyFirst) {
        for (const FbxId id : children_[parent.id]) {
            checkNodeCount(++reached_);
            if (const FbxRecord& object = *objects_.at(id); object.name == "Model") {
                const FbxProperties model(object, modelDefaults_);
                const bool shown = model.isShown() && !onHiddenLayer_.contains(id) &&
                                   (parent.shown || model.number("Visibility Inheritance", 1) == 0);
                open_.push_back({id, parent.transform * fbxTransform(model), shown});
                if (onlyFirst) {
                    return;
                }
            }
        }
    }

    void visit(const Node& node) {
        const FbxRecord& model = *objects_.at(node.id);
        for (const FbxId id : children_[node.id]) {
            if (node.shown && objects_.at(id)->name == "Geometry") {
                addGeometry(id, node.transform * fbxGeometricTransform(FbxProperties(model, modelDefaults_)));
            }
        }
        // The children of such a group are the same shape, ever coarser.
        reachChildren(node, model.text(2) == "LodGroup");
    }

    void addGeometry(FbxId id, const Affine& transform) {
        const FbxRecord& geometry = *objects_.at(id);
        const std::string_view kind = geometry.text(2);
        if (kind == "NurbsSurface" || kind == "TrimNurbsSurface" || kind == "Nurb" || kind == "Patch") {
            refuseFile("has a NURBS or patch surface; export the model as polygons");
        }
        if (kind == "Mesh") {
            if (!parts_.contains(id)) {
                parts_[id] = scene_.addPart(fbxPart(geometry));
            }
            scene_.addInstance(parts_[id], transform);
        }
    }

    const FbxRecord* modelDefaults_ = nullptr;
    std::map<FbxId, const FbxRecord*> objects_;
    std::map<FbxId, std::vector<FbxId>> children_;
    std::set<FbxId> onHiddenLayer_;
    std::map<FbxId, std::size_t> parts_;
    std::vector<Node> open_;
    std::size_t reached_ = 0;
    MeshScene scene_;
};

} // namespace

MeshScene parseFbx(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::array wanted{"FBXHeaderExtension"sv,
                                "FBXVersion"sv,
                                "GlobalSettings"sv,
                                "Properties70"sv,
                                "P"sv,
                                "Definitions"sv,
                                "ObjectType"sv,
                                "PropertyTemplate"sv,
                                "Objects"sv,
                                "Model"sv,
                                "Geometry"sv,
                                "CollectionExclusive"sv,
                                "Vertices"sv,
                                "PolygonVertexIndex"sv,
                                "Connections"sv,
                                "C"sv};
    constexpr double firstVersion = 7000;
    const FbxRecord root = parseFbxRecords(bytes, wanted);
    const FbxRecord& version = root.child("FBXHeaderExtension").child("FBXVersion");
    if (!version.values.empty() && version.number(0) < firstVersion) {
        refuseFile("is FBX 6 or older; export it as FBX 2011 or later");
    }
    if (root.child("Objects").name.empty() || root.child("Connections").name.empty()) {
        refuseFile("is cut short, or is not an FBX file");
    }
    return FbxSceneReader(root).read();
}

MeshUnits parseFbxUnits(std::string_view bytes) {
    constexpr std::array<std::string_view, 3> wanted{"GlobalSettings", "Properties70", "P"};
    return fbxUnits(parseFbxRecords(bytes, wanted));
}

} // namespace muster
