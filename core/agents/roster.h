// Turns a scenario's archetypes into templates, and its placements into agents.
#pragma once

#include "core/agents/agent.h"

#include <map>

namespace muster {

template <Number Real>
class Roster {
public:
    /// Keeps both references.
    Roster(const Scenario& scenario, const World& world);

    /// One for each archetype, size and way of routing that the scenario's agents use.
    const std::vector<Traveller>& travellers() const { return travellers_; }

    /// Returns the entities in id order.
    std::vector<ecs::Entity> spawnAll(ecs::Registry& registry) const;

    /// Sends the agent along its archetype's idle field, or lets it stand if there is none.
    void makeIdle(const Agent<Real>& agent, Tick now) const;

private:
    struct Routing {
        TravellerId ordered{};
        TravellerId idle{};
    };

    Routing addTravellers(const Archetype& archetype, double scale);
    ecs::Prototype templateFor(const Placement& placement) const;
    void setUp(ecs::EntityView view, AgentId id) const;

    const Scenario& scenario_;
    const World& world_;
    std::vector<Traveller> travellers_;
    std::map<std::pair<ArchetypeId, double>, Routing> routings_;
};

} // namespace muster
