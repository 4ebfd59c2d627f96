// Keeps a large crowd's rows in about the order in which a tick visits them: in strips from south to north,
// each from west to east. Otherwise nearly every fragment that a move touches misses the cache.
#pragma once

#include "core/ecs/query.h"
#include "core/math/ids.h"
#include "core/math/vec.h"

namespace muster {

/// Fewer agents than this fit in the cache in any order, and are quicker to reach in order of id.
inline constexpr std::size_t leastAgentsToOrder = 16'384;

/// For a point in metres, from any origin.
std::uint64_t storageKeyOf(Vec2d point);

/// Lists chunks from about south to north, if the rows are in order. Archetypes that stand mixed then find
/// each other's data in the cache, and a thread gets about the same part of the map in each pass of a tick.
template <typename... Terms>
void listByPlace(const ecs::Query<Terms...>& query, std::vector<ecs::QueryChunk<Terms...>>& chunks) {
    // Fewer break up the runs that the CPU prefetches, and more leave the cache before the next table's.
    constexpr std::size_t rowsPerBand = 4096;
    const std::size_t rows = query.count();
    query.listInBands(chunks, rows >= leastAgentsToOrder ? rows / rowsPerBand : 1);
}

/// Agents drift only slowly out of order, so each tick sorts a few short runs of rows. It is a structural
/// change.
template <Number Real>
void keepStorageOrder(ecs::Registry& registry, Tick now);

} // namespace muster
