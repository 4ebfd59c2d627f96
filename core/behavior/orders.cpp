#include "core/behavior/orders.h"

#include "core/agents/goal_fragments.h"
#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/agents/spawning.h"
#include "core/base/sort_unique.h"
#include "core/behavior/post_order.h"
#include "core/behavior/wall_posts.h"
#include "core/ecs/query.h"
#include "core/math/trig.h"

#include <set>

namespace muster {
namespace {

bool canObey(const BattleContext& battle, const AgentView& agent, OrderKind kind) {
    const bool moves = battle.rules.scenario.archetypes[indexOf(agent.archetype)].moves();
    const bool unarmed = kind == OrderKind::Attack && !battle.rules.of(agent.archetype).weapon;
    return battle.registry.view(agent.entity).get<Identity>().control == Control::Own &&
           (moves || !Order{.kind = kind}.travels()) && !unarmed;
}

/// In the order of the agent index, each once.
std::vector<const AgentView*> addresseesOf(const BattleContext& battle, const Order& order,
                                           const FindAgent& find) {
    std::vector<const AgentView*> named;
    for (const int id : order.agents) {
        if (const AgentView* agent =
                battle.agentIndex.find(find(static_cast<AgentId>(id)).value_or(nobody))) {
            named.push_back(agent);
        }
    }
    const SquadId squad = squadNamed(order.squad.value_or(""));
    if (squad != SquadId::None || order.team) {
        battle.forEachIn(squad, [&](const AgentView& agent) {
            if (order.team.value_or(agent.team) == agent.team) {
                named.push_back(&agent);
            }
        });
    }
    sortUnique(named);
    std::erase_if(named, [&](const AgentView* agent) { return !canObey(battle, *agent, order.kind); });
    return named;
}

bool isFinite(const Point& point) {
    return std::isfinite(point.xy.x + point.xy.y + point.z.value_or(0));
}

std::vector<Vec3x> waypointsOf(const BattleContext& battle, const Order& order, const Body& body) {
    std::vector<Point> points;
    points.reserve(order.via.size() + 1);
    for (const Vec2d via : order.via) {
        points.push_back({via});
    }
    points.push_back(*order.goal);
    if (!std::ranges::all_of(points, isFinite)) {
        return {};
    }
    std::vector<Vec3x> placed;
    placed.reserve(points.size());
    for (const Point& point : points) {
        placed.push_back(placePoint(battle.world, point, body));
    }
    return placed;
}

Formation formationOf(const FormationSpec& spec) {
    const auto usable = [](std::optional<double> value) { return value && std::isfinite(*value); };
    Formation formation;
    formation.shape = spec.shape;
    formation.spacing =
        usable(spec.spacing)
            ? as<Fixed>(clamp(*spec.spacing, FormationSpec::leastSpacing, FormationSpec::mostSpacing))
            : Fixed{};
    formation.lastFacing = usable(spec.yaw) ? as<Fixed>(directionAtDegrees(*spec.yaw)) : Vec2x{};
    return formation;
}

std::optional<ActiveOrder> activeOrderFor(const BattleContext& battle, const Order& order, const Body& body,
                                          const FindAgent& find) {
    ActiveOrder active;
    active.kind = order.kind;
    if (order.travels()) {
        active.waypoints = order.goal ? waypointsOf(battle, order, body) : std::vector<Vec3x>{};
        active.formation = order.formation ? std::optional(formationOf(*order.formation)) : std::nullopt;
        return active.waypoints.empty() ? std::nullopt : std::optional(active);
    }
    if (order.kind == OrderKind::Attack && order.target) {
        active.target = find(*order.target).value_or(nobody);
    } else if (order.kind == OrderKind::Attack) {
        active.gate = battle.rules.gateNamed(order.gate);
        if (active.gate == GateId::None || !battle.rules.gates[indexOf(active.gate)].canFall()) {
            return std::nullopt;
        }
    }
    return active;
}

/// The intent is in the run's number type, but its goal is not.
std::optional<Vec3x> currentGoalOf(ecs::EntityView view) {
    const auto* inFloat = view.find<Intent<float>>();
    return inFloat ? inFloat->optionalGoal() : view.get<Intent<Fixed>>().optionalGoal();
}

void start(const BattleContext& battle, const AgentView& agent, Brain& brain, ActiveOrderId id) {
    ActiveOrder& active = battle.state.orders.at(id);
    // A patrol with one point goes between that and where the first of them begins it.
    if (active.kind == OrderKind::Patrol && active.waypoints.size() == 1) {
        active.waypoints.push_back(agent.position);
    }
    const ActiveOrder* before = brain.task == Task::Attack ? &battle.state.orders.at(brain.order) : nullptr;
    const bool sameTarget = before != nullptr && active.kind == OrderKind::Attack &&
                            before->target == active.target && before->gate == active.gate;
    const bool sameStand = brain.task == Task::Hold && active.kind == OrderKind::Hold;
    if (!sameTarget && !sameStand) {
        brain.setTask(active.task(), active.waypoints.empty() ? agent.position : active.waypoints.front());
    }
    brain.order = id;
    if (active.kind == OrderKind::Attack && !sameTarget) {
        brain.target = active.target == agent.entity ? nobody : active.target;
        brain.gate = active.gate;
    }
    // One with no speed would hold all the others back.
    if (active.formation && battle.rules.of(agent.archetype).speed > 0) {
        brain.inFormation = true;
        brain.taskDue = std::min(brain.taskDue, battle.now + battle.rules.ticks(Formation::slotCheckSeconds));
        active.formation->anchor.unsorted = true;
    }
}

Fixed groupRadiusOf(const BattleContext& battle, std::span<const AgentView* const> agents) {
    // The ground that one takes on the move, in its own footprints. Vehicles and aircraft keep further apart.
    constexpr int walking = 2;
    constexpr int driving = 8;
    constexpr int coarseBits = 8;
    std::uint64_t area = 0;
    for (const AgentView* agent : agents.subspan(1)) {
        const auto radius = static_cast<std::uint64_t>(agent->radius.raw() >> coarseBits);
        area += radius * radius * (battle.rules.of(agent->archetype).turnsWide ? driving : walking);
    }
    return min(Fixed::saturated(static_cast<std::int64_t>(integerSqrt(area)) << coarseBits), 4000);
}

/// `agents` must not be empty.
ActiveOrderId assignAlike(const BattleContext& battle, ActiveOrder active,
                          std::span<const AgentView* const> agents, bool queued) {
    active.groupRadius = groupRadiusOf(battle, agents);
    BattleState& state = battle.state;
    const ActiveOrderId id = state.lastOrder = static_cast<ActiveOrderId>(indexOf(state.lastOrder) + 1);
    state.orders.emplace(id, std::move(active));
    for (const AgentView* agent : agents) {
        Brain& brain = brainOf(battle.registry, agent->entity);
        if (queued && brain.busy()) {
            state.queued.emplace(agent->entity, id);
        } else {
            state.queued.erase(agent->entity);
            start(battle, *agent, brain, id);
        }
    }
    return id;
}

/// Each who gets a post on a wall has two orders of its own: to go there, and then to hold it. Returns the
/// order that the others share, if there are any.
ActiveOrderId assign(const BattleContext& battle, ActiveOrder active,
                     std::span<const AgentView* const> agents, bool queued) {
    std::set<const AgentView*> posted;
    for (const WallPost& post : wallPostsFor(battle, active, agents)) {
        ActiveOrder own = active;
        own.formation.reset();
        own.waypoints.back() = post.place;
        assignAlike(battle, std::move(own), {&post.agent, 1}, queued);
        assignAlike(battle, PostOrder::make(post.place, post.outward, active.waypoints.back()),
                    {&post.agent, 1}, true);
        posted.insert(post.agent);
    }
    std::vector<const AgentView*> others(agents.begin(), agents.end());
    std::erase_if(others, [&](const AgentView* agent) { return posted.contains(agent); });
    return others.empty() ? ActiveOrderId::None : assignAlike(battle, std::move(active), others, queued);
}

/// One that is not queued takes the place of those that went to the same agents, or to some of them.
void keepStanding(BattleState& state, StandingOrder order) {
    std::erase_if(state.standingOrders, [&](const StandingOrder& earlier) {
        return !order.queued && (order.squad == SquadId::None || order.squad == earlier.squad) &&
               (!order.team || order.team == earlier.team);
    });
    state.standingOrders.push_back(std::move(order));
}

bool hasOwnGoal(const BattleContext& battle, const AgentView& agent) {
    const ecs::EntityView view = battle.registry.view(agent.entity);
    const Brain* brain = view.find<Brain>();
    const Behavior behavior = view.get<BehaviorState>().current;
    return behavior == Behavior::Steered || (brain ? brain->busy() : behavior == Behavior::Travel);
}

/// A team's order reaches its waves, but not one that a game places with no squad and means to order itself.
bool reaches(const BattleContext& battle, const StandingOrder& order, const AgentView& agent) {
    const bool joins = order.squad == SquadId::None ? battle.registry.view(agent.entity).has<Spawned>()
                                                    : order.squad == battle.squadOf(agent);
    return joins && order.team.value_or(agent.team) == agent.team && canObey(battle, agent, order.order.kind);
}

} // namespace

Brain& brainOf(ecs::Registry& registry, ecs::Entity entity) {
    if (!registry.view(entity).has<Brain>()) {
        Brain brain;
        const ecs::EntityView view = registry.view(entity);
        brain.setTask(view.get<BehaviorState>(), currentGoalOf(view), Task::Move);
        registry.add(entity, brain);
        registry.add(entity, Maneuver{});
    }
    return registry.view(entity).get<Brain>();
}

std::vector<const AgentView*> giveOrder(const BattleContext& battle, const Order& order,
                                        const FindAgent& find) {
    std::vector<const AgentView*> addressees = addresseesOf(battle, order, find);
    const std::optional<ActiveOrder> active =
        activeOrderFor(battle, order, addressees.empty() ? Body{} : battle.bodyOf(*addressees.front()), find);
    if (!active) {
        return {};
    }
    const ActiveOrderId id =
        addressees.empty() ? ActiveOrderId::None : assign(battle, *active, addressees, order.queued);
    if (const SquadId squad = squadNamed(order.squad.value_or("")); squad != SquadId::None || order.team) {
        keepStanding(battle.state, {squad, order.team, order.queued, *active, id});
    }
    return addressees;
}

std::vector<Order> ordersForWave(const Spawner& spawner, const std::vector<int>& agents) {
    std::vector<Order> orders;
    for (const WaveOrder& each : spawner.orders) {
        Order& order = orders.emplace_back(each.toOrder());
        order.agents = agents;
        order.queued = orders.size() > 1;
    }
    return orders;
}

bool giveWaveOrders(const BattleContext& battle, std::vector<const AgentView*>& newcomers,
                    const FindAgent& find) {
    const std::vector<Spawner>& spawners = battle.rules.scenario.spawners;
    std::map<SpawnerId, std::vector<int>> waves;
    std::vector<const AgentView*> others;
    for (const AgentView* agent : newcomers) {
        const Spawned* spawned = battle.registry.view(agent->entity).find<Spawned>();
        if (spawned != nullptr && !spawners[indexOf(spawned->spawner)].orders.empty()) {
            waves[spawned->spawner].push_back(static_cast<int>(indexOf(agent->id)));
        } else {
            others.push_back(agent);
        }
    }
    newcomers = std::move(others);
    for (const auto& [spawner, agents] : waves) {
        for (const Order& order : ordersForWave(spawners[indexOf(spawner)], agents)) {
            giveOrder(battle, order, find);
        }
    }
    return !waves.empty();
}

bool giveStandingOrders(const BattleContext& battle, std::vector<const AgentView*> newcomers) {
    if (battle.state.standingOrders.empty()) {
        return false;
    }
    std::erase_if(newcomers, [&](const AgentView* agent) { return hasOwnGoal(battle, *agent); });
    bool given = false;
    for (StandingOrder& order : battle.state.standingOrders) {
        std::vector<const AgentView*> addressees;
        std::ranges::copy_if(newcomers, std::back_inserter(addressees),
                             [&](const AgentView* agent) { return reaches(battle, order, *agent); });
        if (addressees.empty()) {
            continue;
        }
        ActiveOrder active = order.order;
        const bool isFirst = !battle.state.orders.contains(order.firstCopy);
        if (active.formation && !isFirst) {
            active.formation->joins = order.firstCopy;
        }
        const ActiveOrderId id = assign(battle, std::move(active), addressees, order.queued);
        order.firstCopy = isFirst ? id : order.firstCopy;
        given = true;
    }
    return given;
}

void startQueued(const BattleContext& battle, std::span<const ecs::Entity> finished) {
    auto& queued = battle.state.queued;
    for (const ecs::Entity entity : finished) {
        Brain& brain = battle.registry.view(entity).get<Brain>();
        // A hold or a stop has nothing to finish, so what is queued behind one follows at once.
        for (auto next = queued.lower_bound(entity);
             next != queued.end() && next->first == entity && !brain.busy();) {
            start(battle, *battle.agentIndex.find(entity), brain, next->second);
            next = queued.erase(next);
        }
    }
}

void yieldToCommand(ecs::Registry& registry, BattleState& state, ecs::Entity entity) {
    const ecs::EntityView view = registry.view(entity);
    if (Brain* brain = view.find<Brain>()) {
        brain->setTask(view.get<BehaviorState>(), currentGoalOf(view), Task::Move);
        state.queued.erase(entity);
    } else if (Maneuver* maneuver = view.find<Maneuver>()) {
        *maneuver = {};
    }
}

void forgetOrders(const BattleContext& battle) {
    BattleState& state = battle.state;
    if (state.orders.empty()) {
        return;
    }
    std::erase_if(state.queued, [&](const auto& entry) { return !battle.agentIndex.find(entry.first); });
    std::set<ActiveOrderId> used;
    for (const auto& [entity, id] : state.queued) {
        used.insert(id);
    }
    for (const auto chunk : ecs::Query<const Brain, ecs::None<Dead>>(battle.registry)) {
        for (const Brain& brain : chunk.get<Brain>()) {
            used.insert(brain.order);
        }
    }
    std::erase_if(state.orders, [&](const auto& entry) { return !used.contains(entry.first); });
}

void endFightsAmongFriends(ecs::Registry& registry, BattleState& state, const Alliances& alliances) {
    for (const auto chunk : ecs::Query<Brain, const Identity, ecs::None<Dead>>(registry)) {
        for (std::size_t row = 0; Brain & brain : chunk.get<Brain>()) {
            const TeamId team = chunk.get<Identity>()[row++].team;
            const auto isFriend = [&](ecs::Entity other) {
                return registry.contains(other) &&
                       alliances.areFriends(team, registry.view(other).get<Identity>().team);
            };
            // With no target, such an order counts as done.
            const bool orderedAtFriend =
                brain.task == Task::Attack && isFriend(state.orders.at(brain.order).target);
            if (!orderedAtFriend && isFriend(brain.target) && brain.breaching) {
                brain.lookAtOnce();
                brain.breakOffWindUp();
            } else if (orderedAtFriend || isFriend(brain.target)) {
                brain.dropTarget();
            }
        }
    }
}

} // namespace muster
