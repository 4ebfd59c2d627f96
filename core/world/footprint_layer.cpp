#include "core/world/footprint_layer.h"

#include <map>

namespace muster {

std::shared_ptr<const FootprintLayer> FootprintLayer::changed(std::span<const SharedFootprint> removed,
                                                              std::span<const SharedFootprint> added) const {
    std::map<TileId, Tile> touched;
    const auto forTilesOf = [&](const Footprint& footprint, const auto& edit) {
        lattice_.forTiles(footprint.box, [&](TileId id) {
            const std::span<const Entry> before = entriesOf(indexOf(id));
            edit(touched.try_emplace(id, before.begin(), before.end()).first->second);
        });
    };
    for (const SharedFootprint& footprint : removed) {
        MUSTER_ASSERT(find(footprint->id, footprint->box.low) != nullptr);
        forTilesOf(*footprint, [&](Tile& tile) {
            std::erase_if(tile, [&](const Entry& entry) { return entry.footprint->id == footprint->id; });
        });
    }
    for (const SharedFootprint& footprint : added) {
        const Entry entry{footprint->box, footprint->hash(), footprint};
        forTilesOf(*footprint, [&](Tile& tile) { tile.push_back(entry); });
    }

    auto layer = std::make_shared<FootprintLayer>(*this);
    layer->tiles_.resize(touched.empty() ? tiles_.size() : lattice_.tileCount());
    layer->count_ = count_ + added.size() - removed.size();
    for (auto& [id, tile] : touched) {
        std::ranges::sort(tile, {}, [](const Entry& entry) { return entry.footprint->id; });
        layer->tiles_[indexOf(id)] = tile.empty() ? nullptr : std::make_shared<const Tile>(std::move(tile));
    }
    return layer;
}

const SharedFootprint* FootprintLayer::find(FootprintId id, Vec2x point) const {
    const std::span<const Entry> entries = entriesOf(indexOf(lattice_.tileAt(point)));
    const auto found =
        std::ranges::lower_bound(entries, id, {}, [](const Entry& entry) { return entry.footprint->id; });
    return found != entries.end() && found->footprint->id == id ? &found->footprint : nullptr;
}

std::vector<Box2x> FootprintLayer::differencesFrom(const FootprintLayer& other) const {
    std::vector<Box2x> boxes;
    const auto keyOf = [](const Entry& entry) { return std::pair(entry.footprint->id, entry.hash); };
    for (std::size_t tile = 0; tile < std::max(tiles_.size(), other.tiles_.size()); ++tile) {
        if (entriesOf(tile).data() != other.entriesOf(tile).data()) {
            Tile differing;
            std::ranges::set_symmetric_difference(entriesOf(tile), other.entriesOf(tile),
                                                  std::back_inserter(differing), {}, keyOf, keyOf);
            std::ranges::transform(differing, std::back_inserter(boxes), &Entry::box);
        }
    }
    return boxes;
}

} // namespace muster
