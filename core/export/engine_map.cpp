#include "core/export/engine_map.h"

#include "core/base/spelling.h"
#include "core/export/ground_images.h"
#include "core/export/identifiers.h"
#include "core/export/map_nodes.h"
#include "core/world/world.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// In metres.
constexpr double promisedError = 0.05;

void addAreaMasks(EngineMap& map, const WorldData& world) {
    std::vector<std::string> kinds;
    std::ranges::transform(world.areas, std::back_inserter(kinds), &AreaKind::name);
    const std::vector<std::string> names = identifiersFor(kinds, "map.areaKinds", map.warnings);
    std::vector<std::string> images = areaMasks(map.ground->grid, world);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        map.files.push_back({fmt::format("muster_area_{}.png", names[kind]), std::move(images[kind]),
                             fmt::format("White where the ground is {}.", cited(kinds[kind]))});
        map.ground->masks.push_back({kinds[kind], map.files.back().name});
    }
}

void addGround(EngineMap& map, const WorldData& world, const MapFormat& format) {
    std::optional<GroundGrid> grid = groundGridOf(world, format.grid);
    if (!grid) {
        return;
    }
    if (grid->error > promisedError) {
        map.warnings.push_back(
            {{},
             "map",
             fmt::format(
                 "is too rough or too high for this engine's finest heightmap, which is up to {:.2f} m "
                 "off; agents stand on the exported ground",
                 grid->error),
             Severity::Warning});
    }
    map.files.push_back(
        {std::string(format.heightmapName), format.heightmapBytes(*grid),
         fmt::format("A heightmap of {} by {} samples, over {:.1f} by {:.1f} m.", grid->samples.columns,
                     grid->samples.rows, grid->size().x, grid->size().y)});
    const Vec3d corner = world.origin + withHeight(as<double>(grid->samples.corner), 0);
    const TerrainTransform transform = format.transform(*grid, corner);
    map.ground = {std::move(*grid), map.files.back().name, transform, {}};
    if (world.areas.size() > 1) {
        addAreaMasks(map, world);
    }
}

} // namespace

EngineMap::EngineMap(const Battle& battle, const MapFormat& format) {
    addGround(*this, battle.world->data(), format);
    const auto addModel = [&](std::string name, std::vector<GltfNode> nodes, GltfNormals normals) {
        std::string summary = "A glTF. Its nodes, and their triangles:\n";
        for (GltfNode& node : nodes) {
            summary += fmt::format("\n{}: {}", node.name, node.mesh.triangles.size());
            node.name += format.collisionSuffix;
        }
        if (!nodes.empty()) {
            files.push_back(
                {std::move(name), glbBytes(nodes, normals, format.modelTurn), std::move(summary)});
        }
    };
    addModel("muster_shapes.glb", drawnShapeNodes(battle), GltfNormals::Flat);
    addModel("muster_meshes.glb", importedMeshNodes(battle), GltfNormals::None);
    if (length(battle.world->origin()) > furthestForFloats) {
        warnings.push_back({{},
                            "map",
                            "is so far from the origin that an engine's floats round positions by more than "
                            "1 cm; the JSON holds them whole",
                            Severity::Warning});
    }
}

} // namespace muster
