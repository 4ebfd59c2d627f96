// Builds ramparts, towers, stairs and gatehouses out of blocks, on the ground of a base map.
#pragma once

#include "core/bake/base_map.h"
#include "core/bake/blocks.h"

namespace muster {

struct Masonry {
    /// Those that touch the map.
    std::vector<SolidBlock> blocks;
    Problems warnings;
};

/// The base map must be sculpted already. Throws InputError for masonry that is too high.
Masonry masonryOf(const MapSpec& map, const BaseMap& baseMap);

} // namespace muster
