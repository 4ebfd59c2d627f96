#include "core/export/map_nodes.h"

#include "core/bake/blocks.h"
#include "core/world/outline.h"
#include "core/world/triangulate.h"
#include "core/world/world.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// `origin` is in the world's own coordinates, as the solid is.
void addPrism(TriangleMesh& mesh, const Solid& solid, Vec3x origin) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto corners = static_cast<std::uint32_t>(solid.outline.size());
    for (const Vec2x corner : solid.outline) {
        mesh.vertices.push_back(as<float>(withHeight(corner, solid.bottom) - origin));
        mesh.vertices.push_back(as<float>(withHeight(corner, solid.top) - origin));
    }
    const auto bottom = [&](std::uint32_t corner) { return first + 2 * (corner % corners); };
    const auto top = [&](std::uint32_t corner) { return bottom(corner) + 1; };
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
        mesh.triangles.push_back({bottom(corner), bottom(corner + 1), top(corner + 1)});
        mesh.triangles.push_back({bottom(corner), top(corner + 1), top(corner)});
    }
    for (const auto& [a, b, c] : triangulate(solid.outline)) {
        mesh.triangles.push_back({top(a), top(b), top(c)});
        mesh.triangles.push_back({bottom(c), bottom(b), bottom(a)});
    }
}

TriangleMesh blockMesh(const MapSpec& map, const World& world) {
    TriangleMesh mesh;
    for (const SolidBlock& block : blocksOf(map, world.origin(), world.bounds())) {
        block.addTo(mesh);
    }
    return mesh;
}

/// The world does not say which list a block came from, so the baker's own function makes them again.
template <typename Spec>
TriangleMesh blockMesh(const Battle& battle, std::vector<Spec> MapSpec::* list) {
    MapSpec alone;
    alone.*list = battle.scenario.map.*list;
    return blockMesh(alone, *battle.world);
}

/// The baker puts the imported meshes first, then the masonry, and then the other blocks. Masonry may take
/// its heights from the meshes, so it cannot be made again to tell the two apart.
TriangleMesh meshesAndMasonry(const Battle& battle) {
    const TriangleMesh blocks = blockMesh(battle.scenario.map, *battle.world);
    TriangleMesh mesh = battle.world->data().scenery->mesh;
    if (mesh.triangles.size() <= blocks.triangles.size()) {
        return {};
    }
    mesh.triangles.resize(mesh.triangles.size() - blocks.triangles.size());
    std::uint32_t lastVertex = 0;
    for (const auto& corners : mesh.triangles) {
        lastVertex = std::max(lastVertex, std::ranges::max(corners));
    }
    mesh.vertices.resize(lastVertex + 1);
    return mesh;
}

} // namespace

std::vector<GltfNode> drawnShapeNodes(const Battle& battle) {
    const Vec3d centre = battle.world->origin();
    std::vector<GltfNode> nodes{{"obstacles", centre, {}},
                                {"boxes", centre, blockMesh(battle, &MapSpec::boxes)},
                                {"ramps", centre, blockMesh(battle, &MapSpec::ramps)},
                                {"bridges", centre, blockMesh(battle, &MapSpec::bridges)}};
    if (battle.scenario.map.meshes.empty()) {
        nodes.push_back({"ramparts", centre, meshesAndMasonry(battle)});
    }
    for (const Solid& solid : battle.world->data().solids) {
        if (solid.gate == GateId::None) {
            addPrism(nodes.front().mesh, solid, {});
            continue;
        }
        const Box2x box = boxAround(solid.outline);
        const Vec3x foot = withHeight(box.low + (box.high - box.low) * 0.5, solid.bottom);
        nodes.push_back({fmt::format("gate_{}", indexOf(solid.gate)), centre + as<double>(foot), {}});
        addPrism(nodes.back().mesh, solid, foot);
    }
    std::erase_if(nodes, [](const GltfNode& node) { return node.mesh.triangles.empty(); });
    return nodes;
}

std::vector<GltfNode> importedMeshNodes(const Battle& battle) {
    std::vector<GltfNode> nodes;
    if (!battle.scenario.map.meshes.empty()) {
        nodes.push_back({"meshes", battle.world->origin(), meshesAndMasonry(battle)});
    }
    std::erase_if(nodes, [](const GltfNode& node) { return node.mesh.triangles.empty(); });
    return nodes;
}

} // namespace muster
