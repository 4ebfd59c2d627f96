#include "core/behavior/script.h"

namespace muster {
namespace {

/// Those of a team, of a squad, of both, or everyone.
class Party {
public:
    explicit Party(const auto& condition)
        : team_(condition.team), squad_(squadNamed(condition.squad.value_or(""))) {}

    std::int64_t countIf(const Battlefield& field, const auto& counts) const {
        std::int64_t count = 0;
        field.forEachIn(squad_, [&](const Sighting& agent) {
            count += team_.value_or(agent.team) == agent.team && counts(agent) ? 1 : 0;
        });
        return count;
    }

    std::int64_t living(const Battlefield& field) const {
        return team_ && squad_ == SquadId::None ? static_cast<std::int64_t>(field.census.livingOf(*team_))
                                                : countIf(field, [](const Sighting&) { return true; });
    }

    std::int64_t everHad(const BattleState& state) const {
        const auto sizeIn = [](const auto& sizes, auto key) {
            return sizes.contains(key) ? sizes.at(key) : 0;
        };
        return team_ ? sizeIn(state.teamSizes, *team_) : sizeIn(state.squadSizes, squad_);
    }

private:
    std::optional<TeamId> team_;
    SquadId squad_;
};

void countNewcomers(const Battlefield& field) {
    BattleState& state = field.state;
    const AgentId first = state.uncounted;
    if (field.census.newest() < first) {
        return;
    }
    for (const Sighting& agent : field.census.living()) {
        if (agent.id >= first) {
            ++state.teamSizes[agent.team];
            ++state.squadSizes[field.squadOf(agent)];
            state.uncounted = std::max(state.uncounted, AgentId{indexOf(agent.id) + 1});
        }
    }
}

bool holds(const Battlefield& field, const AreaEntered& entered) {
    const Box2x area{field.world.toLocal(entered.area.min), field.world.toLocal(entered.area.max)};
    const auto isInside = [&](const Sighting& agent) { return area.contains(agent.position.xy()); };
    return Party(entered).countIf(field, isInside) >= entered.count;
}

bool holds(const Battlefield& field, const Losses& losses, const ExpectsWaves& expectsWaves) {
    constexpr std::int64_t million = 1'000'000;
    const Party party(losses);
    const std::int64_t had = party.everHad(field.state);
    const std::int64_t left = party.living(field);
    return had > 0 && (had - left) * million >= had * std::llround(losses.share * million) &&
           (losses.share < 1 || !expectsWaves(losses));
}

bool holds(const Battlefield& field, const Trigger& trigger, const ExpectsWaves& expectsWaves) {
    return field.now > field.rules.ticks(trigger.time) &&
           (!trigger.gateDestroyed || field.state.fallen.has(field.rules.gateNamed(trigger.gateDestroyed))) &&
           (!trigger.entered || holds(field, *trigger.entered)) &&
           (!trigger.losses || holds(field, *trigger.losses, expectsWaves));
}

} // namespace

std::vector<const Order*> watchTriggers(const Battlefield& field, const ExpectsWaves& expectsWaves) {
    const Scenario& scenario = field.rules.scenario;
    BattleState& state = field.state;
    countNewcomers(field);
    if (state.outcome) {
        return {};
    }
    auto firesAt = state.firesAt.begin();
    const auto fires = [&](const Trigger& trigger) {
        Tick& tick = *firesAt++;
        if (tick == 0 && holds(field, trigger, expectsWaves)) {
            tick = field.now + field.rules.ticks(trigger.delay);
        }
        return tick == field.now;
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
            state.outcome = {victory.team, field.now, static_cast<int>(index)};
        } else if (state.outcome->winner != victory.team) {
            state.outcome->winner.reset();
        }
    }
    return due;
}

} // namespace muster
