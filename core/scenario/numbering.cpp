#include "core/scenario/numbering.h"

#include "core/base/assert.h"
#include "core/scenario/scenario.h"

#include <algorithm>

namespace muster {
namespace {

template <typename Id, typename Named>
std::vector<Id> idsByName(const std::vector<Named>& list) {
    std::vector<Id> ids = Numbering<Id>().inFileOrder(list.size());
    std::ranges::stable_sort(ids, {}, [&](Id id) -> const std::string& { return list[indexOf(id)].name; });
    return ids;
}

/// `order` has the present ids, in the order wanted. Returns each item's new id, by its former one.
template <typename Id, typename Item>
std::vector<Id> reorder(std::vector<Item>& list, Numbering<Id>& numbering, const std::vector<Id>& order) {
    MUSTER_ASSERT(order.size() == list.size());
    std::vector<Id> newIds(list.size());
    std::vector<Item> reordered;
    reordered.reserve(list.size());
    for (const Id id : order) {
        newIds[indexOf(id)] = static_cast<Id>(reordered.size());
        reordered.push_back(std::move(list[indexOf(id)]));
    }
    list = std::move(reordered);
    std::vector<Id> inFile = numbering.inFileOrder(list.size());
    for (Id& id : inFile) {
        id = newIds[indexOf(id)];
    }
    numbering = Numbering<Id>(std::move(inFile));
    return newIds;
}

/// Orders and triggers refer to gates by name, so only archetypes have references to mend.
void reorder(Scenario& scenario, const std::vector<ArchetypeId>& archetypes,
             const std::vector<GateId>& gates) {
    reorder(scenario.map.gates, scenario.numbers.gates, gates);
    const std::vector<ArchetypeId> newIds =
        reorder(scenario.archetypes, scenario.numbers.archetypes, archetypes);
    const auto follow = [&](ArchetypeId& id) { id = newIds.at(indexOf(id)); };
    for (Archetype& archetype : scenario.archetypes) {
        if (archetype.parent) {
            follow(*archetype.parent);
        }
    }
    for (Placement& agent : scenario.agents) {
        follow(agent.archetype);
    }
    for (Spawner& spawner : scenario.spawners) {
        for (SpawnedArchetype& share : spawner.archetypes) {
            follow(share.archetype);
        }
    }
}

} // namespace

template <typename Id>
Numbering<Id>::Numbering(std::vector<Id> ids) : ids_(std::move(ids)) {
    while (!ids_.empty() && indexOf(ids_.back()) == ids_.size() - 1) {
        ids_.pop_back();
    }
    numbers_.resize(ids_.size());
    for (int number = 0; const Id id : ids_) {
        numbers_[indexOf(id)] = number++;
    }
}

template <typename Id>
std::vector<Id> Numbering<Id>::inFileOrder(std::size_t count) const {
    std::vector<Id> ids;
    for (std::size_t number = 0; ids.size() < count; ++number) {
        if (const Id id = idOf(number); indexOf(id) < count) {
            ids.push_back(id);
        }
    }
    return ids;
}

template <typename Id>
void Numbering<Id>::erase(Id id) {
    std::erase(ids_, id);
    for (Id& other : ids_) {
        other = other > id ? static_cast<Id>(indexOf(other) - 1) : other;
    }
    *this = Numbering(std::move(ids_));
}

template class Numbering<ArchetypeId>;
template class Numbering<GateId>;

void sortByName(Scenario& scenario) {
    reorder(scenario, idsByName<ArchetypeId>(scenario.archetypes), idsByName<GateId>(scenario.map.gates));
}

void sortByNumber(Scenario& scenario) {
    reorder(scenario, scenario.numbers.archetypes.inFileOrder(scenario.archetypes.size()),
            scenario.numbers.gates.inFileOrder(scenario.map.gates.size()));
}

} // namespace muster
