// Leading formations: each has an anchor that walks the path at a pace that its members can keep.
#pragma once

#include "core/behavior/battle_context.h"
#include "core/navigation/map_change.h"

namespace muster {

/// Returns the members of those that have just formed up at their goals.
std::vector<ecs::Entity> leadFormations(const BattleContext& battle);

/// Has the formations whose paths it touches plan them again.
void noteMapChange(BattleState& state, const MapChange& change);

} // namespace muster
