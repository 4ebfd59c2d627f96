// The parts and settings that a battle's agents can have, which its states are stored against.
#pragma once

#include "core/agents/agent_factory.h"
#include "core/ecs/part_catalog.h"

namespace muster {

/// Those that a tick may add to an agent whose template lacks them.
template <Number Real>
std::vector<const ecs::PartType*> acquiredParts();

/// It has a group for each archetype.
template <Number Real>
std::shared_ptr<const ecs::PartCatalog> makeAgentCatalog(const AgentFactory<Real>& factory);

} // namespace muster
