// All that a run works out from its archetypes. It never changes: a field command makes the next one.
#pragma once

#include "core/agents/agent_factory.h"
#include "core/agents/ground_speeds.h"
#include "core/behavior/rules.h"
#include "core/ecs/part_catalog.h"
#include "core/sim/battle.h"
#include "core/sim/tuning.h"

namespace muster {

template <Number Real>
struct Rulebook {
    /// Throws InputError, with no file, for a tuning that no commands could have made.
    Rulebook(const std::shared_ptr<const Battle>& battle, Tuning changes);

    const Tuning tuning;
    /// The tuned one.
    const std::shared_ptr<const Scenario> scenario;
    const Rules rules;
    const GroundSpeeds groundSpeeds;
    const AgentFactory<Real> factory;
    const std::shared_ptr<const ecs::PartCatalog> catalog;
};

} // namespace muster
