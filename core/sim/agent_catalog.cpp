#include "core/sim/agent_catalog.h"

#include "core/agents/spawning.h"
#include "core/agents/structure.h"
#include "core/behavior/fragments.h"

namespace muster {

template <Number Real>
std::vector<const ecs::PartType*> acquiredParts() {
    return {&ecs::partType<Launched<Real>>(), &ecs::partType<Modifiers>(), &ecs::partType<Spawned>(),
            &ecs::partType<Brain>(),          &ecs::partType<Maneuver>(),  &ecs::partType<Dead>(),
            &ecs::partType<Crossing>()};
}

template <Number Real>
std::shared_ptr<const ecs::PartCatalog> makeAgentCatalog(const AgentFactory<Real>& factory) {
    auto catalog = std::make_shared<ecs::PartCatalog>();
    catalog->parts = acquiredParts<Real>();
    // An emptied table outlives the field that gave agents such a part.
    catalog->parts.insert(catalog->parts.end(),
                          {&ecs::partType<NavState>(), &ecs::partType<Wheels<Real>>(),
                           &ecs::partType<Hover<Real>>(), &ecs::partType<Structure>(),
                           &ecs::partType<PlayerInput<Real>>(), &ecs::partType<ChargeState>(),
                           &ecs::partType<HealerState>(), &ecs::partType<MoraleState>()});
    for (const auto& [key, prototype] : factory.templates()) {
        // Templates come in order of archetype, and all of one archetype have the same settings.
        const bool isFirst = indexOf(key.archetype) == catalog->groups.size();
        catalog->groups.resize(indexOf(key.archetype) + 1);
        for (const ecs::AnyPart& part : prototype.parts()) {
            const bool isShared = part.type->kind == ecs::PartKind::Shared;
            if (isShared && isFirst) {
                catalog->groups.back().push_back(part);
            } else if (!isShared && std::ranges::count(catalog->parts, part.type) == 0) {
                catalog->parts.push_back(part.type);
            }
        }
    }
    catalog->groupOf = [](const ecs::Layout& layout) {
        return indexOf(
            static_cast<const OfArchetype*>(layout.shared(ecs::partType<ecs::Shared<OfArchetype>>()))->id);
    };
    return catalog;
}

template std::vector<const ecs::PartType*> acquiredParts<float>();
template std::vector<const ecs::PartType*> acquiredParts<Fixed>();
template std::shared_ptr<const ecs::PartCatalog> makeAgentCatalog(const AgentFactory<float>&);
template std::shared_ptr<const ecs::PartCatalog> makeAgentCatalog(const AgentFactory<Fixed>&);

} // namespace muster
