// What an obstacle or a gate stands on, when it has no `base`.
#pragma once

#include "core/bake/drawn_shapes.h"

#include <map>
#include <set>

namespace muster {

struct WallBase {
    /// The lowest and the highest ground along the outline.
    Fixed low = 0;
    Fixed high = 0;
    /// For most of the outline, something that it does not stand on reaches this height.
    Fixed buriedTo = -skyHeight;
};

/// A wall stands on terrain and on the ground of meshes. It stands on boxes, ramps and bridges only if it is
/// wholly on them, and never on a tower that is merely in its way.
class WallBaseFinder {
public:
    /// `world` has its cells, which were baked from `baseMap` and `shapes`.
    WallBaseFinder(const WorldData& world, const BaseMap& baseMap, const DrawnShapes& shapes);

    WallBase along(std::span<const Vec2x> outline);

private:
    struct Sample {
        Vec2x at;
        Column column;
        /// `skyHeight` over a void.
        Fixed height;
    };
    using Samples = std::vector<Sample>;
    /// Samples with no cliff between one and the next.
    using Stretch = std::span<const Sample>;

    const Cell& bareCell(Column column, int layer);
    Samples sample(std::span<const Vec2x> outline);
    void climbOutOfHollows(Samples& samples);
    void forBlocksAt(const Sample& sample, const auto& visit) const;
    std::set<const SolidBlock*> blocksRestingOn(const Samples& samples) const;
    bool climbOntoBlocks(Samples& samples) const;
    bool isCliff(Column from, Column to, Fixed rise) const;
    std::vector<Stretch> stretchesOf(Samples& samples) const;
    bool isOnTerrain(const Sample& sample) const;
    bool isTowerTop(Stretch stretch);
    Fixed buriedTo(const Samples& samples) const;

    const WorldData& world_;
    const BaseMap& baseMap_;
    const DrawnShapes& shapes_;
    /// Tiles that have blocks, baked without them.
    std::map<TileId, std::shared_ptr<const CellTile>> bareTiles_;
};

} // namespace muster
