// All the footprints that stand at one moment, by tile. A layer never changes: a change gives a new one,
// which shares the tiles that it did not touch. So a keyframe keeps its layer for the price of a pointer, and
// two layers are compared by looking only at the tiles that differ.
#pragma once

#include "core/world/footprint.h"

#include <memory>

namespace muster {

using SharedFootprint = std::shared_ptr<const Footprint>;

class FootprintLayer {
public:
    explicit FootprintLayer(const Lattice& lattice) : lattice_(lattice) {}

    bool empty() const { return count_ == 0; }

    /// Each of `removed` must be in this layer, and none of `added` may be once those are gone.
    std::shared_ptr<const FootprintLayer> changed(std::span<const SharedFootprint> removed,
                                                  std::span<const SharedFootprint> added) const;

    /// `point` is any point of its box. Null if it is not there.
    const SharedFootprint* find(FootprintId id, Vec2x point) const;

    /// Calls `visit(SharedFootprint)` once for each whose box touches `area`, in an order that depends only
    /// on what the layer holds.
    void forEachIn(const Box2x& area, const auto& visit) const {
        if (empty()) {
            return;
        }
        lattice_.forTiles(area, [&](TileId id) {
            if (const Tile* tile = tiles_[indexOf(id)].get()) {
                for (const Entry& entry : *tile) {
                    // Several tiles may list it. The one that holds the corner of the overlap answers.
                    if (entry.box.touches(area) &&
                        lattice_.tileAt(
                            {max(entry.box.low.x, area.low.x), max(entry.box.low.y, area.low.y)}) == id) {
                        visit(entry.footprint);
                    }
                }
            }
        });
    }

    bool hasAnyIn(const Box2x& area) const {
        bool found = false;
        forEachIn(area, [&](const SharedFootprint& /*any*/) { found = true; });
        return found;
    }

    /// Calls `visit(footprint)`, perhaps several times, for each that comes within `reach` of the line, and
    /// for some that do not.
    void forEachAlong(Vec2x from, Vec2x to, Fixed reach, const auto& visit) const {
        // Metres. A longer piece of a slanting line has a box that is mostly beside it.
        constexpr int pieceLength = 12;
        const Vec2x line = to - from;
        const int pieces = empty() ? 0 : max(abs(line.x), abs(line.y)).floor() / pieceLength + 1;
        Vec2x start = from;
        for (int piece = 1; piece <= pieces; ++piece) {
            const Vec2x end = from + (withHeight(line, 0) * Fraction::of(piece, pieces)).xy();
            forEachIn(Box2x::around(start, end).grown(reach),
                      [&](const SharedFootprint& footprint) { visit(*footprint); });
            start = end;
        }
    }

    /// The boxes of the footprints that only one of the two layers has. A box may be listed more than once.
    std::vector<Box2x> differencesFrom(const FootprintLayer& other) const;

private:
    struct Entry {
        Box2x box;
        std::uint64_t hash = 0;
        SharedFootprint footprint;
    };
    /// In order of id.
    using Tile = std::vector<Entry>;

    std::span<const Entry> entriesOf(std::size_t tile) const {
        return tile < tiles_.size() && tiles_[tile] ? std::span(*tiles_[tile]) : std::span<const Entry>();
    }

    Lattice lattice_;
    /// Empty until the first footprint, and null where a tile has none.
    std::vector<std::shared_ptr<const Tile>> tiles_;
    std::size_t count_ = 0;
};

} // namespace muster
