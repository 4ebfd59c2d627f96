// Turns a scenario's archetypes into templates, and newcomers into agents.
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
    /// these. Keeps the reference.
    AgentFactory(const Scenario& scenario, std::vector<Trait> traits);

    const std::map<TemplateKey, ecs::Prototype>& templates() const { return templates_; }

    /// Returns their entities. They must have the directory's next ids, in order. `now` is the first tick in
    /// which they move. Those that plan routes have yet to be given a profile.
    std::vector<ecs::Entity> spawn(const World& world, ecs::Registry& registry, AgentDirectory& directory,
                                   std::span<const Newcomer> newcomers, const Spawner* spawner,
                                   Tick now) const;

    /// Gives an agent the template of that archetype and control. It keeps the `acquired` parts that it has.
    void refit(ecs::Registry& registry, ecs::Entity entity, ArchetypeId archetype, Control control,
               std::span<const ecs::PartType* const> acquired, const RefitContext& context) const;

private:
    /// They are of one archetype, and `entities` are in adjacent rows.
    void setUp(const World& world, ecs::Registry& registry, std::span<const Newcomer> newcomers,
               std::span<const ecs::Entity> entities, const Spawner* spawner, Tick now) const;

    const Scenario& scenario_;
    std::vector<Trait> traits_;
    std::map<TemplateKey, ecs::Prototype> templates_;
};

} // namespace muster
