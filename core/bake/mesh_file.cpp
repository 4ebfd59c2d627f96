#include "core/bake/mesh_file.h"

#include "core/bake/fbx_file.h"
#include "core/bake/gltf_file.h"
#include "core/bake/obj_file.h"

namespace muster {
namespace {

MeshUnits overridden(MeshUnits units, const MeshSource& source) {
    if (source.up) {
        units.up = source.up == UpAxis::Y ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1};
    }
    units.scale = source.scale.value_or(units.scale);
    return units;
}

/// The turn that takes `up` to Z. It leaves X alone, unless that is `up`.
Affine uprighting(Vec3d up) {
    if (up.x != 0) {
        return {{0, 0, up.x}, {0, 1, 0}, {-up.x, 0, 0}};
    }
    return {{1, 0, 0}, {0, up.z, up.y}, {0, -up.y, up.z}};
}

void addPlacedPart(PlacedMesh& mesh, const MeshPart& part, const Affine& transform) {
    constexpr double leastArea = 1e-12;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3d stored : part.vertices) {
        const Vec3d& vertex = mesh.vertices.emplace_back(transform.point(stored));
        if (!std::isfinite(vertex.x + vertex.y + vertex.z)) {
            refuseFile("has a vertex that is not a number");
        }
    }
    const bool mirrored = transform.mirrors();
    for (const auto& [a, b, c] : part.triangles) {
        const std::array corners{first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)};
        if (length(areaNormal(mesh.vertices[corners[0]], mesh.vertices[corners[1]],
                              mesh.vertices[corners[2]])) > leastArea) {
            mesh.triangles.push_back(corners);
        }
    }
}

/// A two-sided material hides a part that is inside out, so its author never mends it. One too thin to be a
/// room is turned over. Any other may be meant to be seen from within, and gets both sides.
void mendTwoSided(PlacedMesh& mesh, std::size_t firstTriangle) {
    const auto part = std::span(mesh.triangles).subspan(firstTriangle);
    const auto along = [](Vec3d a, Vec3d b) { return dot(a.xy(), b.xy()) + a.z * b.z; };
    double area = 0;
    Vec3d facing;
    double moment = 0;
    Vec3d middle;
    for (const auto& [a, b, c] : part) {
        const Vec3d normal = areaNormal(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
        area += length(normal);
        facing += normal;
        moment += along(normal, mesh.vertices[a]);
        middle += mesh.vertices[a] * (1.0 / static_cast<double>(part.size()));
    }
    if (part.empty() || facing.z > 0.01 * area) {
        return;
    }
    // Three times the volume over the area: the radius of the ball that fits in, and negative if inside out.
    const double girth = (moment - along(facing, middle)) / area;
    if (girth > -0.001 && facing.z > -0.9 * area) {
        return;
    }
    constexpr double narrowestRoom = 1.2;
    const bool solid = length(facing) < 0.01 * area && -girth < narrowestRoom;
    const std::vector before(part.begin(), part.end());
    for (auto& corners : part) {
        std::swap(corners[1], corners[2]);
    }
    if (!solid) {
        mesh.triangles.insert(mesh.triangles.end(), before.begin(), before.end());
    }
}

} // namespace

MeshScene readMesh(const std::filesystem::path& file, std::string_view bytes) {
    const std::string extension = extensionOf(file);
    if (extension == ".obj") {
        return parseObj(bytes);
    }
    if (isGltf(file)) {
        return readGltf(file, bytes);
    }
    if (extension == ".fbx") {
        return parseFbx(bytes);
    }
    refuseFile("a mesh's name must end in .obj, .gltf, .glb or .fbx");
}

MeshUnits unitsOf(const MeshSource& source) {
    const std::filesystem::path& file = source.file.path;
    if (extensionOf(file) != ".fbx" || (source.up && source.scale)) {
        return overridden({}, source);
    }
    return overridden(blamingFile(file, [&] { return parseFbxUnits(readMapFile(file)); }), source);
}

Affine placementOf(const MeshSource& source, const MeshUnits& units) {
    return Affine::translation(source.position) * Affine::rotation('z', source.rotation) *
           Affine::scaling({units.scale, units.scale, units.scale}) * uprighting(units.up);
}

PlacedMesh positioned(const MeshScene& scene, const MeshSource& source) {
    PlacedMesh mesh{{}, {}, overridden(scene.units, source)};
    const Affine placement = placementOf(source, mesh.units);
    for (const MeshScene::Instance& instance : scene.instances) {
        const MeshPart& part = scene.parts[instance.part];
        const std::size_t first = mesh.triangles.size();
        addPlacedPart(mesh, part, placement * instance.transform);
        if (part.twoSided) {
            mendTwoSided(mesh, first);
        }
    }
    if (mesh.triangles.empty()) {
        refuseFile("has no triangles, or only hidden ones");
    }
    return mesh;
}

} // namespace muster
