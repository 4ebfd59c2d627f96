#include "core/agents/storage_order.h"

#include "core/agents/snapshot.h"
#include "core/jobs/jobs.h"

#include <cmath>

namespace muster {
namespace {

/// Ticks in which every row is sorted once. More lets fast agents drift further, and fewer cost more.
constexpr std::size_t sweepTicks = 64;

struct ChunkRun {
    std::size_t table = 0;
    std::size_t first = 0;
    std::size_t end = 0;
};

template <Number Real>
void sortRun(ecs::Registry& registry, const ChunkRun& run) {
    const auto [tableIndex, firstChunk, endChunk] = run;
    const ecs::Table& table = registry.tables()[tableIndex];
    const auto first = static_cast<ecs::Table::Row>(firstChunk * table.layout().rowsPerChunk());
    std::vector<std::pair<std::uint64_t, ecs::Table::Row>> keys;
    for (std::size_t index = firstChunk; index < endChunk; ++index) {
        const ecs::RawChunk chunk = table.chunk(index);
        for (const Pose<Real>& pose : std::span(chunk.find<Pose<Real>>(), chunk.entities().size())) {
            keys.emplace_back(storageKeyOf(as<double>(pose.position.xy())), first + keys.size());
        }
    }
    if (!std::ranges::is_sorted(keys)) {
        std::ranges::sort(keys);
        std::vector<ecs::Table::Row> sources(keys.size());
        std::ranges::transform(keys, sources.begin(), [](const auto& key) { return key.second; });
        registry.reorderRows(tableIndex, first, sources);
    }
}

} // namespace

std::uint64_t storageKeyOf(Vec2d point) {
    const auto ordered = [](double value) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(std::floor(value))) ^ 0x80000000U;
    };
    return std::uint64_t{ordered(point.y / gridRowDepth)} << 32U | ordered(point.x);
}

template <Number Real>
void keepStorageOrder(ecs::Registry& registry, Tick now) {
    std::vector<ChunkRun> runs;
    for (std::size_t index = 0; registry.size() >= leastAgentsToOrder && index < registry.tables().size();
         ++index) {
        const ecs::Table& table = registry.tables()[index];
        const std::size_t chunks = table.chunkCount();
        if (chunks < 2 || table.layout().has(ecs::partType<Structure>())) {
            continue;
        }
        // A run must span a few strips, whose rows grow as the square root of a crowd. Every other sweep
        // starts half a run back, so that rows can pass from one run to the next.
        const std::size_t half = static_cast<std::size_t>(std::sqrt(static_cast<double>(chunks))) + 1;
        const std::size_t turn = static_cast<std::size_t>(now) + index;
        const std::size_t shift = turn / sweepTicks % 2 * half;
        for (std::size_t start = turn % sweepTicks * 2 * half; start < chunks + shift;
             start += sweepTicks * 2 * half) {
            runs.push_back(
                {index, std::max(start, shift) - shift, std::min(start + 2 * half - shift, chunks)});
        }
    }
    parallelFor(runs.size(), [&](std::size_t index) { sortRun<Real>(registry, runs[index]); });
}

template void keepStorageOrder<float>(ecs::Registry&, Tick);
template void keepStorageOrder<Fixed>(ecs::Registry&, Tick);

} // namespace muster
