#include "core/ecs/signals.h"

#include "core/base/sort_unique.h"

#include <algorithm>

namespace muster::ecs {

Signals::SignalId Signals::idOf(std::string_view name) {
    return static_cast<SignalId>(hashText(name));
}

std::vector<Entity> Signals::take(SignalId signal, const Registry& registry, Tick now) {
    const auto first = pending_.lower_bound({signal, std::numeric_limits<Tick>::min()});
    const auto last = pending_.upper_bound({signal, now});
    std::vector<Entity> entities;
    for (auto due = first; due != last; ++due) {
        std::ranges::copy_if(due->second, std::back_inserter(entities),
                             [&](Entity entity) { return registry.contains(entity); });
    }
    pending_.erase(first, last);
    sortUnique(entities);
    return entities;
}

} // namespace muster::ecs
