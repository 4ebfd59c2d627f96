#include "core/behavior/script.h"

#include "core/agents/spawning.h"

namespace muster {
namespace {

bool holds(const BattleContext& battle, const AreaEntered& entered) {
    const Box2x area{battle.world.toLocal(entered.area.min), battle.world.toLocal(entered.area.max)};
    int inside = 0;
    battle.forEachIn(squadNamed(entered.squad.value_or("")), [&](const AgentView& agent) {
        inside +=
            entered.team.value_or(agent.team) == agent.team && area.contains(agent.position.xy()) ? 1 : 0;
    });
    return inside >= entered.count;
}

Headcount headcountOf(const BattleState& state, const Losses& losses) {
    const auto countIn = [](const auto& counts, auto key) {
        return counts.contains(key) ? counts.at(key) : Headcount{};
    };
    return losses.team ? countIn(state.teamCounts, *losses.team)
                       : countIn(state.squadCounts, squadNamed(losses.squad.value_or("")));
}

bool holds(const BattleContext& battle, const Losses& losses, const ExpectsWaves& expectsWaves) {
    constexpr std::int64_t million = 1'000'000;
    const Headcount count = headcountOf(battle.state, losses);
    return count.lost > 0 && count.lost * million >= count.atRisk() * std::llround(losses.share * million) &&
           (losses.share < 1 || !expectsWaves(losses));
}

bool holds(const BattleContext& battle, const Trigger& trigger, const ExpectsWaves& expectsWaves) {
    return battle.now > battle.rules.ticks(trigger.time) &&
           (!trigger.gateDestroyed ||
            battle.state.fallen.has(battle.rules.gateNamed(trigger.gateDestroyed))) &&
           (!trigger.entered || holds(battle, *trigger.entered)) &&
           (!trigger.losses || holds(battle, *trigger.losses, expectsWaves));
}

bool isSpent(const Trigger& trigger, const TriggerState& state) {
    const std::optional<int> times = trigger.repeat ? trigger.repeat->times : 1;
    return times && std::cmp_greater_equal(state.firings, *times);
}

bool fires(const BattleContext& battle, const Trigger& trigger, TriggerState& state,
           const ExpectsWaves& expectsWaves) {
    if (isSpent(trigger, state)) {
        return false;
    }
    const bool rests =
        state.firings > 0 && battle.now - state.lastFired < battle.rules.ticks(trigger.repeat.value().after);
    if (state.firesAt == 0 && !rests && holds(battle, trigger, expectsWaves)) {
        state.firesAt = battle.now + battle.rules.ticks(trigger.delay);
    }
    if (state.firesAt != battle.now) {
        return false;
    }
    state = {.lastFired = battle.now, .firings = state.firings + 1};
    return true;
}

/// The tick as a spawner's `start` counts it. Empty until its trigger has fired. Spawners work before
/// triggers are watched, so theirs begins with the next tick.
std::optional<Tick> spawnerTick(const Spawner& spawner, const TriggerState& trigger, Tick tick) {
    if (!spawner.when) {
        return tick;
    }
    return trigger.firings > 0 ? std::optional(tick - trigger.lastFired - 1) : std::nullopt;
}

bool isAmidWaves(const Spawner& spawner, const TriggerState& trigger, Tick tick, int tickRate) {
    const std::optional<Tick> own = spawnerTick(spawner, trigger, tick);
    return own && wavesBy(spawner, *own, tickRate) < spawner.waves;
}

} // namespace

int wavesDue(const Scenario& scenario, const BattleState& state, SpawnerId id, Tick tick) {
    const Spawner& spawner = scenario.spawners[indexOf(id)];
    const std::optional<Tick> own = spawnerTick(spawner, state.triggers[indexOf(id)], tick);
    const int tickRate = scenario.sim.tickRate;
    return own ? wavesBy(spawner, *own, tickRate) - wavesBy(spawner, *own - 1, tickRate) : 0;
}

bool hasWavesToCome(const Scenario& scenario, const BattleState& state, SpawnerId id, Tick tick) {
    const Spawner& spawner = scenario.spawners[indexOf(id)];
    const TriggerState& trigger = state.triggers[indexOf(id)];
    const std::optional<Trigger>& when = spawner.when;
    const bool willFire = when && !isSpent(*when, trigger) &&
                          (trigger.firesAt != 0 || !(when->entered || when->losses || when->gateDestroyed));
    return spawner.count > 0 && spawner.waves > 0 &&
           (willFire || isAmidWaves(spawner, trigger, tick, scenario.sim.tickRate));
}

std::vector<const AgentView*> countNewcomers(const BattleContext& battle) {
    BattleState& state = battle.state;
    const AgentId first = state.uncounted;
    std::vector<const AgentView*> newcomers;
    if (battle.agentIndex.newest() < first) {
        return newcomers;
    }
    for (const AgentView& agent : battle.agentIndex.living()) {
        if (agent.id >= first) {
            newcomers.push_back(&agent);
            ++state.teamCounts[agent.team].everHad;
            ++state.squadCounts[battle.squadOf(agent)].everHad;
            state.uncounted = std::max(state.uncounted, AgentId{indexOf(agent.id) + 1});
        }
    }
    return newcomers;
}

void countDeparture(BattleState& state, ecs::EntityView agent, Departure departure) {
    const Identity& identity = agent.get<Identity>();
    if (agent.has<Dead>() || identity.id >= state.uncounted) {
        return;
    }
    for (Headcount* count :
         {&state.teamCounts[identity.team], &state.squadCounts[agent.get<SquadMember>().squad]}) {
        if (departure == Departure::Despawned) {
            ++count->despawned;
        } else {
            count->countLoss();
        }
    }
}

std::vector<const Order*> watchTriggers(const BattleContext& battle, const ExpectsWaves& expectsWaves) {
    const Scenario& scenario = battle.rules.scenario;
    BattleState& state = battle.state;
    if (state.outcome) {
        return {};
    }
    auto next = state.triggers.begin();
    // Spawners go first, so that a side whose last loss brings reinforcements has not lost yet.
    for (const Spawner& spawner : scenario.spawners) {
        TriggerState& trigger = *next++;
        if (spawner.when && !isAmidWaves(spawner, trigger, battle.now, scenario.sim.tickRate)) {
            fires(battle, *spawner.when, trigger, expectsWaves);
        }
    }
    std::vector<const Order*> due;
    for (const Order& order : scenario.orders) {
        if (fires(battle, order.when, *next++, expectsWaves)) {
            due.push_back(&order);
        }
    }
    for (std::size_t index = 0; index < scenario.victory.size(); ++index) {
        const Victory& victory = scenario.victory[index];
        if (!fires(battle, victory.when, *next++, expectsWaves)) {
            continue;
        }
        if (!state.outcome) {
            state.outcome = {victory.team, battle.now, static_cast<int>(index)};
        } else if (!battle.alliances.areFriends(state.outcome->winner.value_or(victory.team), victory.team)) {
            state.outcome->winner.reset();
        }
    }
    return due;
}

} // namespace muster
