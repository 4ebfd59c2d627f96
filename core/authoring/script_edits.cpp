#include "core/authoring/script_edits.h"

#include "core/agents/alliances.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace muster {
namespace {

Vec2d middleOf(const Scenario& scenario) {
    if (scenario.map.bounds) {
        return scenario.map.bounds->centre();
    }
    return scenario.agents.empty() ? Vec2d{} : scenario.agents.front().position.xy;
}

/// Of two fields that exclude each other, the one that was just set stays.
void keepNewer(auto& one, const auto& oneBefore, auto& other) {
    if (one && other) {
        one == oneBefore ? one.reset() : other.reset();
    }
}

std::optional<std::string> firstGate(const Scenario& scenario, bool destructible) {
    for (const GateSpec& gate : scenario.map.gates) {
        if (!destructible || gate.health) {
            return gate.name;
        }
    }
    return std::nullopt;
}

void conformToKind(Order& order, const Scenario& scenario) {
    if (!order.travels()) {
        order.goal.reset();
        order.via.clear();
        order.formation.reset();
    } else if (!order.goal) {
        order.goal = Point{middleOf(scenario)};
    }
    order.target.reset();
    if (order.worksGate()) {
        order.squad.reset();
        order.team.reset();
        order.agents.clear();
        order.gate = order.gate ? order.gate : firstGate(scenario, false);
        return;
    }
    order.gate = order.kind == OrderKind::Attack ? firstGate(scenario, true) : std::nullopt;
    if (order.kind == OrderKind::Attack && !order.gate) {
        order.target = AgentId{};
    }
    if (!order.squad && !order.team && order.agents.empty()) {
        order.team = TeamId{};
    }
}

bool goToTheSame(const Order& one, const Order& other) {
    return one.squad == other.squad && one.team == other.team && one.agents == other.agents;
}

/// Blank orders, one for each body of the selected agents. A spawner with no squad is given one.
std::vector<Order> addressSelected(Draft& draft) {
    Scenario& scenario = draft.scenario;
    const ObjectSet selected = existing(scenario, draft.selected);
    std::map<std::string_view, bool> wholeSquads;
    std::map<TeamId, bool> wholeTeams;
    for (std::uint32_t index = 0; const Placement& agent : scenario.agents) {
        const bool chosen = selected.contains({ObjectKind::Agent, index++});
        wholeTeams.try_emplace(agent.team, true).first->second &= chosen;
        if (!agent.squad.empty()) {
            wholeSquads.try_emplace(agent.squad, true).first->second &= chosen;
        }
    }
    FieldPaths squads;
    Order loose;
    for (const ObjectId object : selected.ofKind(ObjectKind::Agent)) {
        if (const auto& squad = scenario.agents[object.index].squad; wholeSquads[squad]) {
            squads.insert(squad);
        } else {
            loose.agents.push_back(static_cast<int>(object.index));
        }
    }
    for (const ObjectId object : selected.ofKind(ObjectKind::Spawner)) {
        std::string& squad = scenario.spawners[object.index].squad;
        squad = squad.empty() ? freshName("wave", squadsOf(scenario)) : squad;
        squads.insert(squad);
    }
    std::vector<Order> orders;
    for (const std::string& squad : squads) {
        orders.emplace_back().squad = squad;
    }
    if (!loose.agents.empty()) {
        const TeamId team = scenario.agents[loose.agents.front()].team;
        if (squads.empty() && loose.agents.size() > 1 && wholeTeams[team] &&
            std::ranges::all_of(loose.agents, [&](int id) { return scenario.agents[id].team == team; })) {
            loose.agents.clear();
            loose.team = team;
        }
        orders.push_back(std::move(loose));
    }
    return orders;
}

} // namespace

void makeConsistent(Trigger& trigger, const Trigger& before, const Scenario& scenario) {
    if (trigger.entered && trigger.entered->area == Bounds{}) {
        constexpr Vec2d reach{5, 5};
        trigger.entered->area = {middleOf(scenario) - reach, middleOf(scenario) + reach};
    }
    if (std::optional<Losses>& losses = trigger.losses) {
        keepNewer(losses->team, before.losses.value_or(Losses{}).team, losses->squad);
        if (!losses->team && !losses->squad) {
            losses->team = TeamId{};
        }
    }
}

void makeConsistent(Order& order, const Order& before, const Scenario& scenario) {
    if (order.kind != before.kind) {
        conformToKind(order, scenario);
    }
    if (order.kind == OrderKind::Attack) {
        keepNewer(order.target, before.target, order.gate);
    }
    makeConsistent(order.when, before.when, scenario);
}

void makeConsistent(Spawner& spawner, const Spawner& before, const Scenario& scenario) {
    if (spawner.when) {
        makeConsistent(*spawner.when, before.when.value_or(Trigger{}), scenario);
    }
    if (before.orders.empty() && !spawner.orders.empty()) {
        spawner.orders.front().goal =
            std::exchange(spawner.goal, std::nullopt).value_or(Point{middleOf(scenario)});
    }
    // Once one is added or removed, an order's place no longer says what it was before.
    for (std::size_t index = 0; spawner.orders.size() == before.orders.size() && index < before.orders.size();
         ++index) {
        Order order = spawner.orders[index].toOrder();
        makeConsistent(order, before.orders[index].toOrder(), scenario);
        spawner.orders[index] = {order.kind,   order.goal, order.via,
                                 order.target, order.gate, order.formation};
    }
}

void makeConsistent(Expectation& expectation, const Expectation& before) {
    if (expectation.kind == before.kind) {
        return;
    }
    if (expectation.kind == ExpectationKind::Hash) {
        expectation = {.kind = ExpectationKind::Hash, .tick = 0, .hash = std::string(16, '0')};
    } else if (expectation.kind == ExpectationKind::Wins) {
        expectation = {.by = before.by, .team = before.team.value_or(TeamId{})};
    } else {
        expectation = {expectation.kind, before.by, before.team, before.agents};
    }
    expectation.editor = before.editor;
}

void followSquad(Scenario& scenario, const std::string& former, const std::string& name) {
    const auto follow = [&](std::optional<std::string>& squad) { squad = squad == former ? name : squad; };
    for (Order& order : scenario.orders) {
        follow(order.squad);
    }
    forEachTrigger(scenario, [&](Trigger& when) {
        if (when.entered) {
            follow(when.entered->squad);
        }
        if (when.losses) {
            follow(when.losses->squad);
        }
    });
}

void renameSquad(Scenario& scenario, const std::string& former, const std::string& name) {
    if (name.empty()) {
        throw InputError({}, {}, "a squad needs a name");
    }
    const auto rename = [&](auto& member) { member.squad = member.squad == former ? name : member.squad; };
    std::ranges::for_each(scenario.agents, rename);
    std::ranges::for_each(scenario.spawners, rename);
    followSquad(scenario, former, name);
}

void orderSelected(Draft& draft, const Order& order) {
    const std::vector<Order> addresses = addressSelected(draft);
    if (addresses.empty()) {
        throw InputError({}, {}, "select the agents or spawners that get the order first");
    }
    std::vector<Order>& orders = draft.scenario.orders;
    for (const Order& address : addresses) {
        Order given = order;
        given.squad = address.squad;
        given.team = address.team;
        given.agents = address.agents;
        std::vector<ObjectId> rivals;
        for (std::uint32_t index = 0; index < orders.size(); ++index) {
            if (goToTheSame(orders[index], given) && orders[index].when == given.when) {
                rivals.push_back({ObjectKind::Order, index});
            }
        }
        given.queued = given.queued && !rivals.empty();
        if (!given.queued) {
            removeObjects(draft, ObjectSet(std::move(rivals)));
        }
        orders.push_back(std::move(given));
    }
}

bool extendOrders(Draft& draft, const Point& goal) {
    std::vector<Order>& orders = draft.scenario.orders;
    bool extended = false;
    const auto extend = [&](Order& order) {
        if (order.goal) {
            order.via.push_back(order.goal->xy);
            order.goal = goal;
            extended = true;
        }
    };
    for (const ObjectId object : draft.selected.ofKind(ObjectKind::Order)) {
        extend(orders[object.index]);
    }
    for (const Order& address : extended ? std::vector<Order>() : addressSelected(draft)) {
        const auto newestFirst = std::views::reverse(orders);
        const auto latest = std::ranges::find_if(
            newestFirst, [&](const Order& order) { return goToTheSame(order, address); });
        if (latest != newestFirst.end()) {
            extend(*latest);
        }
    }
    return extended;
}

void setTriggerArea(Draft& draft, const Bounds& area, TeamId team) {
    Scenario& scenario = draft.scenario;
    std::vector<Trigger*> triggers;
    for (const ObjectId object : draft.selected) {
        if (object.kind == ObjectKind::Order) {
            triggers.push_back(&scenario.orders[object.index].when);
        } else if (object.kind == ObjectKind::Victory) {
            triggers.push_back(&scenario.victory[object.index].when);
        } else if (object.kind == ObjectKind::Spawner) {
            std::optional<Trigger>& when = scenario.spawners[object.index].when;
            triggers.push_back(when ? &*when : &when.emplace());
        }
    }
    if (triggers.empty()) {
        triggers.push_back(&addObject(draft, ObjectKind::Victory, scenario.victory, {team}).when);
    }
    for (Trigger* when : triggers) {
        when->entered =
            AreaEntered{.area = area, .team = team, .count = when->entered.value_or(AreaEntered{}).count};
    }
}

void addVictoryConditions(Draft& draft) {
    Scenario& scenario = draft.scenario;
    std::set<TeamId> teams;
    for (const Placement& agent : scenario.agents) {
        teams.insert(agent.team);
    }
    for (const Spawner& spawner : scenario.spawners) {
        teams.insert(spawner.team);
    }
    const Alliances alliances(scenario);
    std::vector<Victory> conditions;
    for (const TeamId team : teams) {
        const auto isEnemy = [&](TeamId other) { return !alliances.areFriends(team, other); };
        if (const auto enemy = std::ranges::find_if(teams, isEnemy); enemy != teams.end()) {
            conditions.push_back({.team = team});
            conditions.back().when.losses = Losses{.team = *enemy};
        }
    }
    if (conditions.empty()) {
        throw InputError({}, {}, "place agents of two teams that are not allies first");
    }
    const std::size_t before = scenario.victory.size();
    for (const Victory& victory : conditions) {
        if (std::ranges::count(scenario.victory, victory.team, &Victory::team) == 0) {
            addObject(draft, ObjectKind::Victory, scenario.victory, victory);
        }
    }
    if (scenario.victory.size() == before) {
        addObject(draft, ObjectKind::Victory, scenario.victory, conditions.front());
    }
}

} // namespace muster
