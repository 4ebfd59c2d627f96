#include "core/behavior/script.h"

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

} // namespace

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
    const SquadMember* member = agent.find<SquadMember>();
    for (Headcount* count :
         {&state.teamCounts[identity.team], &state.squadCounts[member ? member->squad : SquadId::None]}) {
        if (departure == Departure::Despawned) {
            ++count->despawned;
        } else {
            ++count->lost;
            count->despawnedByLastLoss = count->despawned;
        }
    }
}

std::vector<const Order*> watchTriggers(const BattleContext& battle, const ExpectsWaves& expectsWaves) {
    const Scenario& scenario = battle.rules.scenario;
    BattleState& state = battle.state;
    if (state.outcome) {
        return {};
    }
    auto firesAt = state.firesAt.begin();
    const auto fires = [&](const Trigger& trigger) {
        Tick& tick = *firesAt++;
        if (tick == 0 && holds(battle, trigger, expectsWaves)) {
            tick = battle.now + battle.rules.ticks(trigger.delay);
        }
        return tick == battle.now;
    };
    std::vector<const Order*> due;
    for (const Order& order : scenario.orders) {
        if (fires(order.when)) {
            due.push_back(&order);
        }
    }
    for (std::size_t index = 0; index < scenario.victory.size(); ++index) {
        const Victory& victory = scenario.victory[index];
        if (!fires(victory.when)) {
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
