// Holds a loaded battle to all that a tick takes for granted. Each function throws InputError, with no file
// and with the field for its place.
#pragma once

#include "core/behavior/battle_state.h"
#include "core/behavior/rules.h"
#include "core/ecs/registry.h"

namespace muster {

void checkBattleState(const BattleState& state, const Rules& rules);

/// The agent's archetype must exist.
void checkFighter(ecs::EntityView agent, const BattleState& state, const Rules& rules);

/// What ties several agents to an order. Each of them must have passed `checkFighter`.
void checkQueuesAndFormations(const BattleState& state, const ecs::Registry& registry);

} // namespace muster
