#include "core/authoring/script_text.h"

#include <fmt/format.h>

#include <cmath>

namespace muster {
namespace {

std::string secondsText(double seconds) {
    return fmt::format("{:g} s", std::round(seconds * 100) / 100);
}

/// Empty if it names neither.
std::string squadOrTeam(const Scenario& scenario, const std::optional<std::string>& squad,
                        std::optional<TeamId> team) {
    return squad.value_or(team ? nameOfTeam(scenario.teams, *team) : "");
}

/// Each is a clause, such as "north gate falls".
std::vector<std::string> conditionsOf(const Scenario& scenario, const Trigger& trigger) {
    std::vector<std::string> conditions;
    if (const std::optional<AreaEntered>& entered = trigger.entered) {
        conditions.push_back(describeEntrants(scenario, *entered) +
                             (entered->count > 1 ? " enter the area" : " enters the area"));
    }
    if (const std::optional<Losses>& losses = trigger.losses) {
        const std::string who = squadOrTeam(scenario, losses->squad, losses->team);
        conditions.push_back(losses->share < 1 ? fmt::format("{} has lost {:g}%", who, losses->share * 100)
                                               : who + " is wiped out");
    }
    if (trigger.gateDestroyed) {
        conditions.push_back(*trigger.gateDestroyed + " falls");
    }
    return conditions;
}

std::string detailOfSpawner(const Scenario& scenario, const Spawner& spawner) {
    if (spawner.waves == 0) {
        return fmt::format("{} on command", spawner.count);
    }
    Trigger first = spawner.when.value_or(Trigger{});
    first.delay += spawner.start;
    std::string text = spawner.waves > 1 ? fmt::format("{} waves of {}", spawner.waves, spawner.count)
                                         : std::to_string(spawner.count);
    text += ' ' + describeTrigger(scenario, first);
    for (const WaveOrder& order : spawner.orders) {
        text += (&order == &spawner.orders.front() ? ": " : ", then ") + describeAction(order.toOrder());
    }
    return text;
}

} // namespace

std::string describeAction(const Order& order) {
    const std::string gate = order.gate.value_or("");
    switch (order.kind) {
    case OrderKind::AttackMove:
        return "attack-move";
    case OrderKind::Attack:
        return order.target ? fmt::format("attack agent {}", indexOf(*order.target)) : "attack " + gate;
    case OrderKind::OpenGate:
        return "open " + gate;
    case OrderKind::ShutGate:
        return "shut " + gate;
    default:
        return std::string(enumName(order.kind));
    }
}

std::string describeOrder(const Scenario& scenario, const Order& order) {
    std::string action = describeAction(order);
    std::string who = squadOrTeam(scenario, order.squad, order.team);
    if (who.empty() && !order.agents.empty()) {
        who = order.agents.size() == 1 ? fmt::format("Agent {}", order.agents.front())
                                       : fmt::format("{} agents", order.agents.size());
    }
    if (who.empty()) {
        action.front() = static_cast<char>(std::toupper(action.front()));
        return action;
    }
    return who + ": " + action;
}

std::string describeEntrants(const Scenario& scenario, const AreaEntered& entered) {
    const std::string who = squadOrTeam(scenario, entered.squad, entered.team);
    if (entered.count == 1) {
        return who.empty() ? "anyone" : who;
    }
    return fmt::format("{} {}", entered.count, who.empty() ? "agents" : "of " + who);
}

std::string describeTrigger(const Scenario& scenario, const Trigger& trigger) {
    const std::vector<std::string> conditions = conditionsOf(scenario, trigger);
    std::string text;
    if (conditions.empty()) {
        const double time = trigger.time + trigger.delay;
        text = time > 0 ? "at " + secondsText(time) : "at the start";
    } else {
        text = fmt::format("{} {}", trigger.delay > 0 ? secondsText(trigger.delay) + " after" : "when",
                           fmt::join(conditions, " and "));
        text += trigger.time > 0 ? ", not before " + secondsText(trigger.time) : "";
    }
    if (const std::optional<Repeat>& repeat = trigger.repeat; repeat && repeat->times != 1) {
        text += ", again after " + secondsText(repeat->after);
        text += repeat->times ? fmt::format(", {} times in all", *repeat->times) : "";
    }
    return text;
}

std::string detailOf(const Scenario& scenario, ObjectId object) {
    // One that has a name no longer says in its title what it does.
    if (object.kind == ObjectKind::Order) {
        const Order& order = scenario.orders[object.index];
        return (order.editor.name.empty() ? "" : describeOrder(scenario, order) + ' ') +
               describeTrigger(scenario, order.when) + (order.queued ? ", queued" : "");
    }
    if (object.kind == ObjectKind::Victory) {
        const Victory& victory = scenario.victory[object.index];
        return (victory.editor.name.empty() ? "" : nameOfTeam(scenario.teams, victory.team) + " wins ") +
               describeTrigger(scenario, victory.when);
    }
    return object.kind == ObjectKind::Spawner ? detailOfSpawner(scenario, scenario.spawners[object.index])
                                              : "";
}

} // namespace muster
