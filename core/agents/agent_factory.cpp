#include "core/agents/agent_factory.h"

#include "core/agents/ground_points.h"
#include "core/agents/move_traits.h"
#include "core/agents/storage_order.h"

namespace muster {

template <Number Real>
AgentFactory<Real>::AgentFactory(const Scenario& scenario, std::vector<Trait> traits)
    : scenario_(scenario), traits_(moveTraits<Real>()) {
    std::ranges::move(traits, std::back_inserter(traits_));
    for (std::size_t index = 0; index < scenario.archetypes.size(); ++index) {
        const auto add = [&](Control control, bool spawned) {
            const TemplateKey key{static_cast<ArchetypeId>(index), control, spawned};
            templates_.emplace(key, TemplateBuilder::build(traits_, scenario_, key));
        };
        for (const Control control : enumValues<Control>) {
            add(control, false);
        }
        if (!scenario.spawners.empty()) {
            add(Control::Own, true);
        }
    }
}

template <Number Real>
std::vector<ecs::Entity>
AgentFactory<Real>::spawn(const World& world, ecs::Registry& registry, AgentDirectory& directory,
                          std::span<const Placement> placements, const Spawner* spawner, Tick now) const {
    std::map<TemplateKey, std::vector<std::uint32_t>> kinds;
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
        kinds[{placements[index].archetype, placements[index].control, spawner != nullptr}].push_back(index);
    }
    std::vector<ecs::Entity> entities(placements.size());
    for (auto& [key, indices] : kinds) {
        if (registry.size() + placements.size() >= leastAgentsToOrder) {
            std::ranges::stable_sort(indices, {}, [&](std::uint32_t index) {
                return storageKeyOf(placements[index].position.xy - world.origin().xy());
            });
        }
        const std::vector<ecs::Entity> made = registry.create(templates_.at(key), indices.size());
        for (std::size_t nth = 0; nth < indices.size(); ++nth) {
            entities[indices[nth]] = made[nth];
        }
    }
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const Placement& placement = placements[index];
        const Archetype& archetype = scenario_.archetypeOf(placement);
        // A spawner has found a place where it fits already.
        const Vec3x feet = spawner != nullptr && !archetype.structure
                               ? withHeight(world.toLocal(placement.position.xy),
                                            as<Fixed>(placement.position.z.value() - world.origin().z))
                               : placeSpawn(world, archetype, placement, scenario_.sim.math);
        const ecs::EntityView view = registry.view(entities[index]);
        const SpawnContext context{scenario_, world, placement, feet, directory.nextId(), spawner, now};
        for (const Trait& trait : traits_) {
            if (trait.setUp) {
                trait.setUp(view, context);
            }
        }
        directory.add(entities[index]);
    }
    return entities;
}

template <Number Real>
void AgentFactory<Real>::refit(ecs::Registry& registry, ecs::Entity entity, ArchetypeId archetype,
                               Control control, std::span<const ecs::PartType* const> acquired,
                               const RefitContext& context) const {
    registry.reshape(entity, templates_.at({archetype, control, false}), acquired);
    const ecs::EntityView view = registry.view(entity);
    view.get<Identity>().archetype = archetype;
    view.get<Identity>().control = control;
    for (const Trait& trait : traits_) {
        if (trait.refit) {
            trait.refit(view, context);
        }
    }
}

template class AgentFactory<float>;
template class AgentFactory<Fixed>;

} // namespace muster
