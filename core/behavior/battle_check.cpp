#include "core/behavior/battle_check.h"

#include "core/agents/fragments.h"
#include "core/agents/goal_fragments.h"
#include "core/agents/modifiers.h"
#include "core/behavior/post_order.h"
#include "core/behavior/script.h"
#include "core/ecs/query.h"
#include "core/state/column_reader.h"

#include <set>

namespace muster {
namespace {

bool isNoneOrFallible(GateId gate, const Rules& rules) {
    return gate == GateId::None ||
           (indexOf(gate) < rules.gates.size() && rules.gates[indexOf(gate)].canFall());
}

void checkOrder(const ActiveOrder& order, const BattleState& state, const Rules& rules) {
    constexpr std::string_view place = "run.battle.orders";
    const bool travels = Order{.kind = order.kind}.travels();
    requireOfState((holdsPost(order) || travels == !order.waypoints.empty()) && (travels || !order.formation),
                   place, "its waypoints do not suit its kind");
    requireOfState(isNoneOrFallible(order.gate, rules), place, "no such gate can be attacked");
    if (const std::optional<Formation>& formation = order.formation) {
        const FormationAnchor& anchor = formation->anchor;
        const auto joined = state.orders.find(formation->joins);
        requireOfState(anchor.waypoint < order.waypoints.size() && anchor.speed >= 0 &&
                           formation->spacing >= 0,
                       place, "its formation has left its way");
        requireOfState(joined == state.orders.end() ||
                           (joined->second.formation && &joined->second != &order),
                       place, "it joins an order that is no other formation");
    }
}

void checkShot(const Blow& shot, const Rules& rules) {
    constexpr std::string_view place = "run.battle.projectiles";
    requireOfState(indexOf(shot.archetype) < rules.archetypes.size() &&
                       rules.of(shot.archetype).shootsWith(shot.weapon),
                   place, "its archetype does not shoot");
    requireOfState(shot.power >= 0 && shot.power <= Modifiers::largestFactor, place,
                   "its power is out of range");
    requireOfState(shot.leaves < shot.lands, place, "it lands before it leaves");
    requireOfState(isNoneOrFallible(shot.gate, rules), place, "no such gate can be attacked");
}

void checkBrain(const Brain& brain, const ArchetypeRules& archetype, const Rules& rules) {
    const bool fights = brain.phase != AttackPhase::None || brain.nextAttack != FineTick{} ||
                        brain.gate != GateId::None || brain.breaching || brain.assigned ||
                        brain.task == Task::Attack;
    requireOfState(!fights || archetype.weapon, "brain", "an agent with no weapon is attacking");
    requireOfState(brain.weapon == WeaponSlot::First || archetype.secondWeapon, "brain.weapon",
                   "its archetype has no second attack");
    requireOfState(brain.task != Task::Sleep || archetype.sleeping, "brain.task",
                   "its archetype does not sleep");
    requireOfState(isNoneOrFallible(brain.gate, rules), "brain.gate", "no such gate can be attacked");
    requireOfState(brain.flanking.turns >= 0 && brain.flanking.turns <= Flanking::mostTurns &&
                       std::abs(brain.flanking.side) <= 1,
                   "brain.flanking", "it is out of range");
}

void checkAbilities(ecs::EntityView agent, const ArchetypeRules& archetype) {
    const auto isShare = [](Fixed value) { return value >= 0 && value <= 1; };
    const ChargeState* charge = agent.find<ChargeState>();
    const MoraleState* morale = agent.find<MoraleState>();
    requireOfState((charge == nullptr || archetype.charge) && (morale == nullptr || archetype.morale) &&
                       (!agent.has<HealerState>() || archetype.healing),
                   "tables.has", "an agent has an ability that its archetype lacks");
    requireOfState(charge == nullptr ||
                       (isShare(abs(charge->direction.x) / 2) && isShare(abs(charge->direction.y) / 2) &&
                        charge->speed >= 0 && charge->speed <= as<Fixed>(speedLimit)),
                   "charge", "it is out of range");
    requireOfState(morale == nullptr || (isShare(morale->level) && isShare(morale->health) &&
                                         morale->checkedAt >= 0 && morale->friends > 0),
                   "morale", "it is out of range");
}

void checkPlaceInOrder(const Brain& brain, const BattleState& state) {
    if (brain.order == ActiveOrderId::None) {
        requireOfState(!brain.inFormation && brain.task != Task::Patrol && brain.task != Task::Attack,
                       "brain.order", "its task needs an order");
        return;
    }
    requireOfState(state.orders.contains(brain.order), "brain.order", "there is no such order");
    const ActiveOrder& order = state.orders.at(brain.order);
    const bool travels =
        brain.task == Task::Move || brain.task == Task::AttackMove || brain.task == Task::Patrol;
    // One with no speed follows a formation's order without being in it.
    requireOfState((!travels || !order.waypoints.empty()) && (!brain.inFormation || order.formation),
                   "brain.task", "it does not suit its order");
}

} // namespace

void checkBattleState(const BattleState& state, const Rules& rules) {
    const Scenario& scenario = rules.scenario;
    requireOfState(state.triggers.size() == triggerCount(scenario), "run.battle.triggers",
                   "the scenario has another number of triggers");
    for (const TriggerState& trigger : state.triggers) {
        requireOfState(trigger.lastFired >= 0, "run.battle.triggers", "it fired before the start");
    }
    requireOfState(state.gateDamage.size() == rules.gates.size(), "run.battle.gateDamage",
                   "the map has another number of gates");
    requireOfState(!state.outcome ||
                       static_cast<std::size_t>(state.outcome->condition) < scenario.victory.size(),
                   "run.battle.outcome", "there is no such victory condition");
    for (std::size_t gate = 0; gate < rules.gates.size(); ++gate) {
        requireOfState(state.gateDamage[gate] >= 0 &&
                           state.gateDamage[gate] <= rules.gates[gate].toughness.maximum,
                       "run.battle.gateDamage", "it is out of range");
    }
    for (const auto& [id, order] : state.orders) {
        requireOfState(id != ActiveOrderId::None && id <= state.lastOrder, "run.battle.orders",
                       "an id has not been given out");
        checkOrder(order, state, rules);
    }
    for (const StandingOrder& standing : state.standingOrders) {
        const auto first = state.orders.find(standing.firstCopy);
        checkOrder(standing.order, state, rules);
        requireOfState(standing.firstCopy <= state.lastOrder &&
                           (first == state.orders.end() ||
                            first->second.formation.has_value() == standing.order.formation.has_value()),
                       "run.battle.standingOrders", "its first copy is of another order");
    }
    for (const Blow& shot : state.projectiles) {
        checkShot(shot, rules);
    }
    for (const auto& [party, tally] : state.tallies) {
        requireOfState(indexOf(party.second) < rules.archetypes.size() &&
                           rules.of(party.second).base == party.second,
                       "run.battle.tallies", "there is no such archetype");
    }
    for (const LocalBattleEvent& event : state.events) {
        requireOfState(isNoneOrFallible(event.gate, rules), "run.battle.events",
                       "no such gate can be attacked");
    }
    // A million times a count must fit its type.
    const auto checkCounts = [](const auto& counts) {
        for (const auto& [party, count] : counts) {
            for (const std::int64_t each :
                 {count.everHad, count.lost, count.despawned, count.despawnedByLastLoss}) {
                requireOfState(std::in_range<std::uint32_t>(each), "run.battle.teamCounts",
                               "a count is out of range");
            }
        }
    };
    checkCounts(state.teamCounts);
    checkCounts(state.squadCounts);
}

void checkFighter(ecs::EntityView agent, const BattleState& state, const Rules& rules) {
    const ArchetypeRules& archetype = rules.of(agent.get<Identity>().archetype);
    const MilliPoints health = agent.get<Vitals>().health;
    requireOfState(health >= 0 && health <= archetype.toughness.maximum, "vitals.health",
                   "it is out of range");
    requireOfState(agent.has<Dead>() == (health == 0), "vitals.health", "only the dead have none");
    requireOfState(!agent.has<Brain>() || agent.has<Maneuver>(), "tables.has.brain",
                   "a brain needs a maneuver");
    checkAbilities(agent, archetype);
    if (const Brain* brain = agent.find<Brain>()) {
        checkBrain(*brain, archetype, rules);
        // An order is forgotten once only the dead follow it.
        if (!agent.has<Dead>()) {
            checkPlaceInOrder(*brain, state);
        }
    }
}

void checkQueuesAndFormations(const BattleState& state, const ecs::Registry& registry) {
    for (const auto& [entity, id] : state.queued) {
        requireOfState(state.orders.contains(id), "run.battle.queued", "there is no such order");
    }
    std::set<std::pair<ActiveOrderId, std::uint32_t>> taken;
    for (const auto chunk : ecs::Query<const Brain, ecs::None<Dead>>(registry)) {
        for (const Brain& brain : chunk.get<Brain>()) {
            const Formation* formation =
                brain.inFormation ? &*state.orders.at(brain.order).formation : nullptr;
            if (formation != nullptr && !formation->anchor.unsorted) {
                requireOfState(brain.place < formation->slots.size() &&
                                   taken.emplace(brain.order, brain.place).second,
                               "brain.place", "the slot is taken, or does not exist");
            }
        }
    }
}

} // namespace muster
