// Morale falls with wounds, with deaths nearby and against the odds. At zero an agent flees until it rallies.
//
// Those who have routed count as neither friends nor enemies, which is how a rout spreads along a line.
#pragma once

#include "core/behavior/battle_context.h"

namespace muster {

/// Tells those with morale of the friends who have died near them in this tick. The teams must be mapped.
void witnessDeaths(const BattleContext& battle);

} // namespace muster
