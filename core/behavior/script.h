// Watching a scenario's triggers: they start its spawners, give its orders, and end its battle.
#pragma once

#include "core/behavior/battle_context.h"

#include <functional>

namespace muster {

/// Whether a spawner has waves still to come for that team or squad.
using ExpectsWaves = std::function<bool(const Losses&)>;

/// Adds those who have come since the last call to their teams and squads, and returns them.
std::vector<const AgentView*> countNewcomers(const BattleContext& battle);

enum class Departure : std::uint8_t { Lost, Despawned };

/// Call before the agent is marked as dead or destroyed. One that is dead already has been counted.
void countDeparture(BattleState& state, ecs::EntityView agent, Departure departure);

inline std::size_t triggerCount(const Scenario& scenario) {
    return scenario.spawners.size() + scenario.orders.size() + scenario.victory.size();
}

/// The waves that come by themselves in that tick.
int wavesDue(const Scenario& scenario, const BattleState& state, SpawnerId id, Tick tick);
/// Whether any are sure to come after that tick. Those that wait for more than a time may never come.
bool hasWavesToCome(const Scenario& scenario, const BattleState& state, SpawnerId id, Tick tick);

/// Returns the orders that are due this tick, and sets the outcome when a victory condition fires.
std::vector<const Order*> watchTriggers(const BattleContext& battle, const ExpectsWaves& expectsWaves);

} // namespace muster
