// What must hold of stored world data before it is safe to query. Each check throws InputError.
#pragma once

#include "core/world/world_data.h"

namespace muster {

constexpr int finestCellShift = 14;
constexpr int coarsestCellShift = 17;

/// No coordinate or height is farther than this from the map's centre, so that differences fit a `Fixed`.
constexpr Fixed worldReach = 8100;

/// Metres from the map's centre. A mesh may reach far past the map.
constexpr double farthestVertex = 1e6;

/// Brings a point that is far off the map near enough for sums of such points to fit a Fixed.
inline Vec2x nearWorld(Vec2x point) {
    return Box2x{}.grown(worldReach * 2).nearestTo(point);
}

/// In all storeys together.
constexpr std::size_t maxCells = 128'000'000;

std::size_t cellCountOf(const WorldData& data);

void checkLattice(const Box2x& bounds, int cellShift);
void checkWorld(const WorldData& data);

} // namespace muster
