#include "core/ecs/signals.h"

#include <algorithm>

namespace muster::ecs {

std::vector<Entity> Signals::take(std::string_view name, const Registry& registry, Tick now) {
    const auto first = pending_.lower_bound({name, std::numeric_limits<Tick>::min()});
    const auto last = pending_.upper_bound({name, now});
    std::vector<Entity> entities;
    for (auto due = first; due != last; ++due) {
        std::ranges::copy_if(due->second, std::back_inserter(entities),
                             [&](Entity entity) { return registry.contains(entity); });
    }
    pending_.erase(first, last);
    std::ranges::sort(entities);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    return entities;
}

std::size_t Signals::bytes() const {
    std::size_t total = 0;
    for (const auto& entry : pending_) {
        total += sizeof(entry) + (entry.second.capacity() * sizeof(Entity));
    }
    return total;
}

Hash Signals::hash(Hash seed) const {
    for (const auto& [key, entities] : pending_) {
        seed = hashBytes(std::as_bytes(std::span(key.first)), seed);
        seed = hashBytes(std::as_bytes(std::span(&key.second, 1)), seed);
        seed = hashBytes(std::as_bytes(std::span(entities)), seed);
    }
    return seed;
}

} // namespace muster::ecs
