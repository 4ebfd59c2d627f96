// Leading formations: each has an anchor that walks the path at a pace that its members can keep.
#pragma once

#include "core/behavior/battle_context.h"

namespace muster {

/// Returns the members of those that have just formed up at their goals.
std::vector<ecs::Entity> leadFormations(const BattleContext& battle);

} // namespace muster
