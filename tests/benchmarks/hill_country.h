// A square kilometre of hills, walls and bridges.
#pragma once

#include "core/scenario/map_spec.h"

namespace muster::bench {

inline constexpr double mapSide = 1000;

/// Its heightmap is written into the folder.
MapSpec hillCountry(const std::filesystem::path& folder);

} // namespace muster::bench
