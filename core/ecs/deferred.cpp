#include "core/ecs/deferred.h"

#include <algorithm>
#include <iterator>

namespace muster::ecs {

void Deferred::merge(Deferred& other) {
    std::vector<Change> taken = std::exchange(other.changes_, {});
    std::ranges::move(taken, std::back_inserter(changes_));
}

void Deferred::apply(Registry& registry) {
    std::vector<Change> changes = std::exchange(changes_, {});
    std::ranges::stable_sort(changes, {}, &Change::issuer);
    const auto make = [&](const auto& action) {
        if (registry.contains(action.entity)) {
            action.applyTo(registry);
        }
    };
    for (const Change& change : changes) {
        std::visit(make, change.action);
    }
}

} // namespace muster::ecs
