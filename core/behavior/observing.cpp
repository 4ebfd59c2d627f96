#include "core/behavior/observing.h"

#include "core/agents/structure.h"
#include "core/ecs/query.h"

namespace muster {
namespace {

std::string_view orderOf(const Brain& brain) {
    switch (brain.task) {
    case Task::AttackMove:
        return "attack-move";
    case Task::Move:
    case Task::Attack:
    case Task::Hold:
    case Task::Patrol:
    case Task::Stop:
        return enumName(brain.task);
    case Task::Guard:
    case Task::Sleep:
    case Task::Wander:
    case Task::Return:
    case Task::Withdraw:
    case Task::Follow:
    case Task::Steered:
        break;
    }
    return {};
}

/// The point of one who marches in a formation is only its slot.
Vec3x destinationOf(const Brain& brain, const BattleState& state) {
    if (!brain.inFormation || !brain.busy()) {
        return brain.point;
    }
    const ActiveOrder& order = state.orders.at(brain.order);
    return order.waypoints[order.formation.value().anchor.waypoint];
}

std::vector<TeamReport> teamsOf(const BattleObserver& battle) {
    std::array<std::size_t, teamIdCount> alive{};
    for (const auto chunk : ecs::Query<const Identity, ecs::None<Dead>>(battle.registry)) {
        for (const Identity& identity : chunk.get<Identity>()) {
            ++alive[indexOf(identity.team)];
        }
    }
    std::array<std::size_t, teamIdCount> dead{};
    for (const auto& [key, tally] : battle.state.tallies) {
        dead[indexOf(key.first)] += tally.deaths;
    }
    std::bitset<teamIdCount> placed;
    for (const Placement& agent : battle.rules.scenario.agents) {
        placed.set(indexOf(agent.team));
    }
    for (const Spawner& spawner : battle.rules.scenario.spawners) {
        placed.set(indexOf(spawner.team));
    }
    std::vector<TeamReport> teams;
    for (std::size_t index = 0; index < alive.size(); ++index) {
        if (placed[index] || alive[index] > 0 ||
            battle.state.teamCounts.contains(static_cast<TeamId>(index))) {
            const auto team = static_cast<TeamId>(index);
            const auto count = battle.state.teamCounts.find(team);
            teams.push_back(
                {team, alive[index], dead[index],
                 count != battle.state.teamCounts.end() && count->second.lost == count->second.atRisk()});
        }
    }
    return teams;
}

ProjectileReport flightOf(const BattleObserver& battle, const Blow& blow) {
    const Trajectory& trajectory = blow.trajectory;
    const double ticks = static_cast<double>((blow.lands - blow.leaves).raw()) / Fixed::one;
    const double share = blow.shareFlownBy(battle.tick).toDouble();
    const Vec3d tangent = as<double>(trajectory.to - trajectory.from) +
                          Vec3d{0, 0, 4 * trajectory.peak.toDouble() * (1 - 2 * share)};
    const auto& shooter = battle.rules.of(blow.archetype);
    return {blow.team, shooter.base, battle.world.origin() + as<double>(blow.position),
            tangent * (battle.rules.scenario.sim.tickRate / ticks),
            shooter.weaponIn(blow.weapon).blastRadius > 0};
}

std::optional<AgentId> ifAny(AgentId agent) {
    return agent == noAgent ? std::nullopt : std::optional(agent);
}

} // namespace

std::optional<AgentId> BattleObserver::targetOf(const Brain& brain, const Maneuver& maneuver) const {
    const bool passesIt = brain.task == Task::Steered && registry.contains(brain.target);
    return passesIt ? registry.view(brain.target).get<Identity>().id : ifAny(maneuver.ignored);
}

BehaviorRecord BattleObserver::behaviorOf(ecs::Entity entity) const {
    const ecs::ConstEntityView view = registry.view(entity);
    const Vitals* vitals = view.find<Vitals>();
    const Brain* brain = view.has<Dead>() ? nullptr : view.find<Brain>();
    BehaviorRecord record;
    record.behavior = view.get<BehaviorState>().current;
    record.phase = combatPoseOf(view.get<Identity>().archetype, brain, *vitals).phase;
    const MilliPoints maximum = rules.of(view.get<Identity>().archetype).toughness.maximum;
    record.maxHealth = toHitPoints(maximum);
    if (rules.hasFighters || vitals->health < maximum) {
        record.health = toHitPoints(vitals->health);
    }
    if (brain) {
        record.target = targetOf(*brain, view.get<Maneuver>());
        record.flanking = view.get<Maneuver>().detour != Vec2x{};
        record.noLineOfFire = brain->contact == Contact::Blocked;
        const bool fightsBody =
            registry.contains(brain->target) && !registry.view(brain->target).has<Structure>();
        record.breaching = brain->breaching && !fightsBody;
        record.keepsRank = record.behavior == Behavior::Formation && brain->target != nobody;
        record.pursuing = brain->pursues;
        record.provoked = brain->provocation > 0;
        record.stance =
            rules.of(view.get<Identity>().archetype).weapon ? std::optional(brain->stance) : std::nullopt;
        record.order = orderOf(*brain);
        record.task = brain->task;
        record.taskPoint = world.origin() + as<double>(destinationOf(*brain, state));
        record.inFormation = brain->inFormation;
        record.weapon = brain->weapon;
        record.cooldownLeft = static_cast<double>(std::max(brain->nextAttack.nearest() - tick, 0)) /
                              rules.scenario.sim.tickRate;
    }
    if (const auto* charge = view.find<ChargeState>(); brain && charge && charge->isUnderWay()) {
        record.chargeSpeed = charge->speed.toDouble();
    }
    if (const auto* morale = view.find<MoraleState>(); brain && morale) {
        record.morale = {morale->level.toDouble(),
                         rules.of(view.get<Identity>().archetype).morale.value().rallyAt.toDouble(),
                         morale->friends, morale->enemies};
    }
    if (brain && brain->gate != GateId::None) {
        record.gate = rules.scenario.map.gates[indexOf(brain->gate)].name;
    }
    return record;
}

BattleReport BattleObserver::results() const {
    BattleReport report;
    report.teams = teamsOf(*this);
    for (const auto& [key, tally] : state.tallies) {
        report.archetypes.push_back({key.first, key.second, toHitPoints(tally.dealt),
                                     toHitPoints(tally.taken), static_cast<std::size_t>(tally.kills),
                                     static_cast<std::size_t>(tally.deaths)});
    }
    for (const Blow& blow : state.projectiles) {
        report.projectiles.push_back(flightOf(*this, blow));
    }
    for (std::size_t gate = 0; gate < rules.gates.size(); ++gate) {
        if (const MilliPoints maximum = rules.gates[gate].toughness.maximum; maximum > 0) {
            report.gates.push_back({static_cast<GateId>(gate),
                                    1 - toHitPoints(state.gateDamage[gate]) / toHitPoints(maximum),
                                    toHitPoints(maximum - state.gateDamage[gate]), toHitPoints(maximum)});
        }
    }
    report.events = events();
    return report;
}

std::vector<BattleEvent> BattleObserver::events() const {
    std::vector<BattleEvent> events;
    events.reserve(state.events.size());
    for (const LocalBattleEvent& event : state.events) {
        events.push_back({event.agent, event.kind, ifAny(event.other),
                          as<double>(event.position) + world.origin(), toHitPoints(event.amount),
                          event.gate});
    }
    std::ranges::stable_sort(events, {}, &BattleEvent::agent);
    return events;
}

} // namespace muster
