#include "core/bake/drawn_shapes.h"

#include "core/bake/solids.h"
#include "core/world/outline.h"

namespace muster {
namespace {

template <typename T>
Hash hashOfValue(const T& value, Hash seed) {
    return hashBytes(std::as_bytes(std::span(&value, 1)), seed);
}

/// The map's own kinds go by name, so that the order of a file's keys does not change the world.
std::vector<AreaCost> kindsInBakedOrder(const MapSpec& map) {
    std::vector<AreaCost> kinds = map.allAreaKinds();
    std::ranges::sort(std::span(kinds).subspan(MapSpec().allAreaKinds().size()), {}, &AreaCost::name);
    return kinds;
}

} // namespace

DrawnShapes::DrawnShapes(const MapSpec& map, Vec3d origin, const Lattice& lattice,
                         std::vector<SolidBlock> masonry)
    : blocks_(std::move(masonry)), tiles_(lattice.tileCount()) {
    std::ranges::copy(blocksOf(map, origin, lattice.bounds()), std::back_inserter(blocks_));
    const std::vector<AreaSpec> painted = map.allAreas();
    // A kind that is painted nowhere is left out, since the cheapest kind weakens every search's estimate.
    for (const AreaCost& kind : kindsInBakedOrder(map)) {
        if (areaKinds_.empty() || std::ranges::count(painted, kind.name, &AreaSpec::kind) > 0) {
            areaKinds_.push_back({kind.name, as<Fixed>(kind.forbidden ? 0 : kind.cost)});
        }
    }
    for (const AreaSpec& area : painted) {
        const auto kind = std::ranges::find(areaKinds_, area.kind, &AreaKind::name);
        std::vector<Vec2x> outline = localOutline(origin, lattice, area.polygon);
        if (kind != areaKinds_.end() && !outline.empty()) {
            areas_.push_back(
                {std::move(outline), area.heights, static_cast<AreaId>(kind - areaKinds_.begin())});
        }
    }
    for (const SolidBlock& block : blocks_) {
        lattice.forTiles(boxOf(block).grown(0.1),
                         [&](TileId tile) { tiles_[indexOf(tile)].blocks.push_back(&block); });
    }
    for (const AreaPatch& area : areas_) {
        lattice.forTiles(boxAround(area.outline),
                         [&](TileId tile) { tiles_[indexOf(tile)].areas.push_back(&area); });
    }
}

std::vector<Hash> DrawnShapes::tileKeys(Hash baseMap) const {
    std::vector<Hash> keys;
    for (const TileShapes& shapes : tiles_) {
        Hash key = baseMap;
        for (const SolidBlock* block : shapes.blocks) {
            key = hashOfValue(*block, key);
        }
        for (const AreaPatch* area : shapes.areas) {
            key = hashBytes(std::as_bytes(std::span(area->outline)), key);
            key = hashOfValue(area->heights.value_or(Interval{1, 0}), hashOfValue(area->area, key));
        }
        keys.push_back(key);
    }
    return keys;
}

} // namespace muster
