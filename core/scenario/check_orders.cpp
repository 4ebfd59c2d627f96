#include "core/scenario/check_orders.h"

#include "core/base/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace muster {
namespace {

class ScriptCheck {
public:
    ScriptCheck(const Scenario& scenario, std::set<std::string_view> squads, Problems& problems)
        : scenario_(scenario), problems_(problems), squads_(std::move(squads)) {
        squads_.erase("");
    }

    void check(const Order& order, const std::string& place) {
        const bool attacks = order.kind == OrderKind::Attack;
        const bool addressed = order.squad || order.team || !order.agents.empty();
        expect(addressed || order.worksGate(), place,
               R"(goes to nobody: give it a "squad", a "team" or "agents")");
        expect(!addressed || !order.worksGate(), place, "works a gate, so it cannot go to agents");
        expect(order.goal || !order.travels(), place + ".goal",
               "is missing, and this kind of order needs one");
        expect(order.travels() || !(order.goal || order.formation || !order.via.empty()), place,
               R"(only a move, an attack-move or a patrol takes a "goal", "via" or a "formation")");
        expect(!attacks || order.target.has_value() != order.gate.has_value(), place,
               R"(an attack needs a "target" or a "gate", and not both)");
        expect(attacks || !order.target, place + ".target", "is only for an attack");
        expect(attacks || order.gate.has_value() == order.worksGate(), place + ".gate",
               order.gate ? "is only for an attack, or for opening and shutting" : "is missing");
        checkSquad(order.squad, place + ".squad");
        checkGate(order.gate, place + ".gate", attacks);
        if (!order.agents.empty()) {
            checkAgent(std::ranges::max(order.agents), place + ".agents");
        }
        if (order.target) {
            checkAgent(indexOf(*order.target), place + ".target");
        }
        check(order.when, place + ".when");
    }

    void check(const Trigger& trigger, const std::string& place) {
        checkGate(trigger.gateDestroyed, place + ".gateDestroyed", true);
        if (trigger.entered) {
            checkSquad(trigger.entered->squad, place + ".entered.squad");
        }
        if (const std::optional<Losses>& losses = trigger.losses) {
            expect(losses->team.has_value() != losses->squad.has_value(), place + ".losses",
                   R"(needs a "team" or a "squad", and not both)");
            checkSquad(losses->squad, place + ".losses.squad");
        }
    }

    void check(const Spawner& spawner, const std::string& place) {
        if (spawner.when) {
            check(*spawner.when, place + ".when");
        }
        for (std::size_t index = 0; index < spawner.orders.size(); ++index) {
            Order order = spawner.orders[index].toOrder();
            order.team = spawner.team;
            check(order, fmt::format("{}.orders[{}]", place, index));
        }
    }

private:
    void expect(bool holds, const std::string& place, std::string cause) {
        if (!holds) {
            problems_.push_back({{}, place, std::move(cause)});
        }
    }

    void checkSquad(const std::optional<std::string>& name, const std::string& place) {
        if (name) {
            expect(squads_.contains(*name), place, "no agent or spawner is in a squad named " + cited(*name));
        }
    }

    void checkGate(const std::optional<std::string>& name, const std::string& place, bool mustFall) {
        if (name) {
            const auto gate = std::ranges::find(scenario_.map.gates, *name, &GateSpec::name);
            const bool exists = gate != scenario_.map.gates.end();
            expect(exists, place, "the map has no gate named " + cited(*name));
            expect(!exists || !mustFall || gate->health, place,
                   cited(*name) + R"( has no "health", so it cannot fall)");
        }
    }

    /// Spawners make ids that only a run knows. Deleting an agent must not make its scenario unreadable.
    void checkAgent(std::size_t id, const std::string& place) {
        if (id >= scenario_.agents.size() && scenario_.spawners.empty()) {
            problems_.push_back({{}, place, fmt::format("there is no agent {}", id), Severity::Warning});
        }
    }

    const Scenario& scenario_;
    Problems& problems_;
    std::set<std::string_view> squads_;
};

} // namespace

void checkOrders(const Scenario& scenario, Problems& problems) {
    std::set<std::string_view> squads;
    for (const Placement& agent : scenario.agents) {
        squads.insert(agent.squad);
    }
    for (const Spawner& spawner : scenario.spawners) {
        squads.insert(spawner.squad);
    }
    ScriptCheck script(scenario, std::move(squads), problems);
    for (std::size_t index = 0; index < scenario.orders.size(); ++index) {
        script.check(scenario.orders[index], fmt::format("orders[{}]", index));
    }
    for (std::size_t index = 0; index < scenario.victory.size(); ++index) {
        script.check(scenario.victory[index].when, fmt::format("victory[{}].when", index));
        if (scenario.victory[index].when.repeat) {
            problems.push_back({{},
                                fmt::format("victory[{}].when.repeat", index),
                                "has no effect, since a battle ends only once",
                                Severity::Warning});
        }
    }
    for (std::size_t index = 0; index < scenario.spawners.size(); ++index) {
        script.check(scenario.spawners[index], fmt::format("spawners[{}]", index));
    }
}

Problems checkGivenOrder(const Order& order, const Scenario& scenario) {
    Problems problems;
    ScriptCheck(scenario, {order.squad ? *order.squad : std::string_view()}, problems).check(order, "order");
    std::erase_if(problems, [](const Problem& problem) { return problem.severity == Severity::Warning; });
    return problems;
}

} // namespace muster
