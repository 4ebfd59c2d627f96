#include "core/bake/walls.h"

#include "core/bake/solids.h"
#include "core/bake/wall_base.h"
#include "core/base/place.h"

#include <fmt/core.h>

namespace muster {

Problems standWalls(WorldData& world, const MapSpec& map, const BaseMap& baseMap, const DrawnShapes& shapes) {
    if (baseMap.grid && map.grid) {
        const std::vector<float>& heights = world.scenery->terrain.heights;
        const auto [low, high] = heights.empty() ? std::ranges::minmax({0.F}) : std::ranges::minmax(heights);
        addGridWalls(world, *baseMap.grid, map.grid->cellSize, as<Fixed>(low),
                     as<Fixed>(high) + as<Fixed>(map.grid->height));
    }
    WallBaseFinder bases(world, baseMap, shapes);
    Problems warnings;
    // `spec` is an obstacle or a gate.
    const auto stand = [&](const auto& spec, GateId gate, const Place& place) {
        std::vector<Vec2x> outline = localOutline(world.origin, world.lattice, spec.polygon);
        const WallBase base =
            spec.base ? WallBase{as<Fixed>(*spec.base), as<Fixed>(*spec.base)} : bases.along(outline);
        const Fixed top = base.high + as<Fixed>(spec.height);
        if (base.buriedTo > top) {
            warnings.push_back(
                {{},
                 place.text(),
                 fmt::format(
                     R"(is mostly inside something {:.1f} m high; to stand it on top, set its "base")",
                     base.buriedTo.toDouble()),
                 Severity::Warning});
        }
        addSolid(world, {std::move(outline), base.low, top, gate});
    };
    const Place root;
    const Place inMap(root, "map");
    const Place obstacles(inMap, "obstacles");
    for (std::size_t i = 0; i < map.obstacles.size(); ++i) {
        stand(map.obstacles[i], GateId::None, Place(obstacles, i));
    }
    const Place gates(inMap, "gates");
    for (const GateSpec& gate : map.gates) {
        stand(gate, static_cast<GateId>(world.gates.size()), Place(gates, gate.name));
        world.gates.push_back({gate.name, gate.open});
    }
    return warnings;
}

} // namespace muster
