// Turns a scenario's archetypes into templates, and its placements into agents.
#pragma once

#include "core/agents/agent.h"
#include "core/agents/directory.h"
#include "core/agents/trait.h"

#include <map>

namespace muster {

template <Number Real>
class AgentFactory {
public:
    /// Builds and validates every template that the scenario can need, from the traits of movement and then
    /// these. Keeps both references.
    AgentFactory(const Scenario& scenario, const World& world, std::vector<Trait> traits);

    /// One for each archetype and size that the scenario's agents use. Those after the first
    /// `navProfilesInUse` are for spawning, and for the archetypes that only a command can bring.
    const std::vector<NavProfile>& navProfiles() const { return navProfiles_; }
    std::size_t navProfilesInUse() const { return navProfilesInUse_; }
    /// By ArchetypeId: the one that tells where a spawner may put it, even if it plans no routes.
    std::span<const NavProfileId> spawnProfiles() const { return spawnProfiles_; }
    /// Whether some agent of the archetype could have been given it.
    bool isNavProfileOf(ArchetypeId archetype, NavProfileId profile) const {
        for (auto each = profileIds_.lower_bound({archetype, 0});
             each != profileIds_.end() && each->first.first == archetype; ++each) {
            if (each->second == profile) {
                return true;
            }
        }
        return false;
    }

    const std::map<TemplateKey, ecs::Prototype>& templates() const { return templates_; }

    /// Gives the placements the next ids, and returns their entities in that order. `spawner` is null for the
    /// scenario's own agents, and `now` is the first tick in which they move.
    std::vector<ecs::Entity> spawn(const World& world, ecs::Registry& registry, AgentDirectory& directory,
                                   std::span<const Placement> placements, const Spawner* spawner,
                                   Tick now) const;

private:
    void prepareFor(TemplateKey key, double scale);
    NavProfileId navProfileFor(ArchetypeId archetype, double scale);
    void setUp(ecs::EntityView view, const SpawnContext& spawn) const;

    const Scenario& scenario_;
    const World& world_;
    std::vector<Trait> traits_;
    std::map<TemplateKey, ecs::Prototype> templates_;
    std::vector<NavProfile> navProfiles_;
    std::size_t navProfilesInUse_ = 0;
    std::vector<NavProfileId> spawnProfiles_;
    std::map<std::pair<ArchetypeId, double>, NavProfileId> profileIds_;
};

} // namespace muster
