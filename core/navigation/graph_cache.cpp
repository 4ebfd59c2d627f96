#include "core/navigation/graph_cache.h"

namespace muster {

std::shared_ptr<const NavGraph> GraphCache::graphFor(const Mobility& mobility, Threads threads) {
    // A sweep may try any number of sizes.
    constexpr std::size_t mostGraphs = 16;

    std::shared_ptr<const NavGraph> known;
    {
        const std::scoped_lock lock(mutex_);
        const auto found = std::ranges::find(graphs_, mobility, &NavGraph::mobility);
        known = found != graphs_.end() ? *found : nullptr;
    }
    if (known && known->mobility().world().sharedFootprints() == mobility.world().sharedFootprints()) {
        return known;
    }
    // The lock is not held meanwhile, since a thread that waits for the tiles may take up another run's task.
    auto graph = std::make_shared<const NavGraph>(mobility, known.get(), threads);
    if (!known) {
        const std::scoped_lock lock(mutex_);
        std::erase_if(graphs_, [&](const auto& other) {
            return &other->mobility().surfaces() != &mobility.surfaces() || other->mobility() == mobility;
        });
        graphs_.erase(graphs_.begin(), graphs_.begin() + (graphs_.size() < mostGraphs ? 0 : 1));
        graphs_.push_back(graph);
    }
    return graph;
}

} // namespace muster
