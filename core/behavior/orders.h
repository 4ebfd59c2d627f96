// Giving orders, and the queue of those that wait their turn.
#pragma once

#include "core/behavior/battle_context.h"

#include <functional>

namespace muster {

/// Empty for an agent that is gone.
using FindAgent = std::function<std::optional<ecs::Entity>(AgentId)>;

/// For any order but to work a gate. One that lacks what its kind needs does nothing, and one to a squad or a
/// team becomes a standing order. It may add fragments.
/// Returns those whom it reaches now.
std::vector<const AgentView*> giveOrder(const BattleContext& battle, const Order& order,
                                        const FindAgent& find);

/// A spawner's own orders, addressed to those agents.
std::vector<Order> ordersForWave(const Spawner& spawner, const std::vector<int>& agents);

/// Takes those who get their spawner's orders off the list. Returns whether any did, which may add fragments.
bool giveWaveOrders(const BattleContext& battle, std::vector<const AgentView*>& newcomers,
                    const FindAgent& find);

/// To those who came with no goal of their own. Returns whether any got one, which may add fragments.
bool giveStandingOrders(const BattleContext& battle, std::vector<const AgentView*> newcomers);

/// Starts the next queued order of each, if it has one.
void startQueued(const BattleContext& battle, std::span<const ecs::Entity> finished);

/// For an agent whose goal a command has just set: its brain takes that up, and forgets its orders.
void yieldToCommand(ecs::Registry& registry, BattleState& state, ecs::Entity entity);

/// Drops the orders that nobody follows or waits for.
void forgetOrders(const BattleContext& battle);

/// Gives the agent one if it has none, which is a structural change.
Brain& brainOf(ecs::Registry& registry, ecs::Entity entity);

/// After teams or alliances have changed: nobody goes on attacking a friend.
void endFightsAmongFriends(ecs::Registry& registry, BattleState& state, const Alliances& alliances);

} // namespace muster
