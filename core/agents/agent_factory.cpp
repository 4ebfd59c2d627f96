#include "core/agents/agent_factory.h"

#include "core/agents/move_traits.h"
#include "core/agents/nav_profile.h"

namespace muster {

template <Number Real>
AgentFactory<Real>::AgentFactory(const Scenario& scenario, const World& world, std::vector<Trait> traits)
    : scenario_(scenario), world_(world), traits_(moveTraits<Real>()) {
    std::ranges::move(traits, std::back_inserter(traits_));
    for (const Placement& placement : scenario.agents) {
        prepareFor({placement.archetype, placement.control, false}, placement.scale);
    }
    for (const Spawner& spawner : scenario.spawners) {
        for (const SpawnedArchetype& share : spawner.archetypes) {
            prepareFor({share.archetype, Control::Own, true}, 1);
        }
    }
    navProfilesInUse_ = navProfiles_.size();
    for (std::size_t archetype = 0; archetype < scenario.archetypes.size(); ++archetype) {
        for (const Control control : {Control::Own, Control::Player, Control::External}) {
            prepareFor({static_cast<ArchetypeId>(archetype), control, false}, 1);
        }
    }
    spawnProfiles_.resize(scenario.archetypes.size());
    for (const Spawner& spawner : scenario.spawners) {
        for (const SpawnedArchetype& share : spawner.archetypes) {
            spawnProfiles_[indexOf(share.archetype)] = navProfileFor(share.archetype, 1);
        }
    }
}

template <Number Real>
void AgentFactory<Real>::prepareFor(TemplateKey key, double scale) {
    if (!templates_.contains(key)) {
        templates_.emplace(key, TemplateBuilder::build(traits_, scenario_, key));
    }
    if (templates_.at(key).template has<NavState>()) {
        navProfileFor(key.archetype, scale);
    }
}

template <Number Real>
NavProfileId AgentFactory<Real>::navProfileFor(ArchetypeId archetype, double scale) {
    const auto [entry, isNew] = profileIds_.try_emplace({archetype, routingScale(scale)},
                                                        static_cast<NavProfileId>(navProfiles_.size()));
    if (isNew) {
        navProfiles_.push_back(
            navProfileOf(scenario_, world_, scenario_.archetypes[indexOf(archetype)], scale));
    }
    return entry->second;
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
    for (const auto& [key, indices] : kinds) {
        const std::vector<ecs::Entity> made = registry.create(templates_.at(key), indices.size());
        for (std::size_t nth = 0; nth < indices.size(); ++nth) {
            entities[indices[nth]] = made[nth];
        }
    }
    for (std::size_t index = 0; index < placements.size(); ++index) {
        const Placement& placement = placements[index];
        const Vec3x feet = placeSpawn(world, scenario_.archetypeOf(placement), placement, scenario_.sim.math);
        setUp(registry.view(entities[index]),
              {scenario_, world, placement, feet, directory.nextId(), spawner, now});
        directory.enrol(entities[index]);
    }
    return entities;
}

template <Number Real>
void AgentFactory<Real>::setUp(ecs::EntityView view, const SpawnContext& spawn) const {
    if (NavState* nav = view.find<NavState>()) {
        nav->profile = profileIds_.at({spawn.placement.archetype, routingScale(spawn.placement.scale)});
    }
    for (const Trait& trait : traits_) {
        if (trait.setUp) {
            trait.setUp(view, spawn);
        }
    }
}

template class AgentFactory<float>;
template class AgentFactory<Fixed>;

} // namespace muster
