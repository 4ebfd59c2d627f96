#include "core/movement/coasting.h"

#include "core/jobs/jobs.h"
#include "core/movement/move.h"

namespace muster {
namespace {

/// Calls `work(first, count)` for each chunk of agents that can coast.
template <Number Real>
void forChunksWithUpdateRate(ecs::Registry& registry, const auto& work) {
    std::vector<typename AgentQuery<Real>::Chunk> chunks;
    AgentQuery<Real>(registry).list(chunks);
    parallelFor(chunks.size(), [&](std::size_t index) {
        if (const Agent<Real> first = firstAgentOf<Real>(chunks[index]); first.updateRate && !first.pinned) {
            work(first, chunks[index].size());
        }
    });
}

template <Number Real>
[[gnu::flatten]] void chooseInChunk(const Agent<Real>& first, std::size_t count, Tick now) {
    for (std::size_t row = 0; row < count; ++row) {
        first.updateRate[row].coasts = mayGoOnCoasting(first + row, now);
    }
}

template <Number Real>
[[gnu::flatten]] void coastChunk(const Agent<Real>& first, std::size_t count,
                                 const MoveContext<Real>& context) {
    for (std::size_t row = 0; row < count; ++row) {
        if (first.updateRate[row].coasts) {
            coastOn(first + row, context);
        }
    }
}

} // namespace

template <Number Real>
void chooseCoasters(ecs::Registry& registry, Tick now) {
    forChunksWithUpdateRate<Real>(
        registry, [&](const Agent<Real>& first, std::size_t count) { chooseInChunk(first, count, now); });
}

template <Number Real>
void coastAgents(ecs::Registry& registry, const MoveContext<Real>& context) {
    forChunksWithUpdateRate<Real>(
        registry, [&](const Agent<Real>& first, std::size_t count) { coastChunk(first, count, context); });
}

template void chooseCoasters<float>(ecs::Registry&, Tick);
template void chooseCoasters<Fixed>(ecs::Registry&, Tick);
template void coastAgents(ecs::Registry&, const MoveContext<float>&);
template void coastAgents(ecs::Registry&, const MoveContext<Fixed>&);

} // namespace muster
