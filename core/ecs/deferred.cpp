#include "core/ecs/deferred.h"

#include <algorithm>
#include <iterator>

namespace muster::ecs {

void Deferred::merge(Deferred& other) {
    std::vector<Change> taken = std::exchange(other.changes_, {});
    std::ranges::move(taken, std::back_inserter(changes_));
}

std::vector<Entity> Deferred::apply(Registry& registry) {
    std::vector<Change> changes = std::exchange(changes_, {});
    std::ranges::stable_sort(changes, {}, &Change::issuer);
    std::vector<Entity> created;
    const auto make = [&]<typename Action>(const Action& action) {
        if constexpr (std::is_same_v<Action, Prototype>) {
            created.push_back(registry.create(action));
        } else if (registry.contains(action.entity)) {
            action.applyTo(registry);
        }
    };
    for (const Change& change : changes) {
        std::visit(make, change.action);
    }
    return created;
}

} // namespace muster::ecs
