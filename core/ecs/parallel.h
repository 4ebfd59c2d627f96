// Runs a query on all threads, where the work may ask for structural changes.
#pragma once

#include "core/ecs/deferred.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

#include <mutex>

namespace muster::ecs {

/// Calls `work(chunk, buffer)` for each chunk. Each task has a buffer of its own, and all end up in
/// `deferred`. `firstRead(chunk)` gives a tuple of pointers to what `work` will read first, which is loaded
/// early.
template <typename... Terms>
void forEachChunkInParallel(const std::vector<QueryChunk<Terms...>>& chunks, Deferred& deferred,
                            const auto& work, const auto& firstRead) {
    // Chunks. Much of such work passes over a chunk at a glance, so a task for each would cost more than it
    // saves.
    constexpr std::size_t grain = 8;
    constexpr std::size_t lookAhead = 3;
    std::mutex merging;
    parallelRanges(chunks.size(), grain, [&](std::size_t begin, std::size_t end) {
        Deferred buffer;
        for (std::size_t index = begin; index < end; ++index) {
            prefetchRow(0, firstRead(chunks[std::min(index + lookAhead, chunks.size() - 1)]));
            work(chunks[index], buffer);
        }
        if (!buffer.empty()) {
            const std::scoped_lock lock(merging);
            deferred.merge(buffer);
        }
    });
}

} // namespace muster::ecs
