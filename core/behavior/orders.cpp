#include "core/behavior/orders.h"

#include "core/agents/nav_profile.h"
#include "core/agents/spawning.h"
#include "core/ecs/query.h"
#include "core/math/trig.h"

#include <set>

namespace muster {
namespace {

bool canObey(const BattleContext& field, const AgentView& agent, OrderKind kind) {
    const bool moves = field.rules.scenario.archetypes[indexOf(agent.archetype)].move.enabled;
    const bool unarmed = kind == OrderKind::Attack && !field.rules.of(agent.archetype).weapon;
    return field.registry.view(agent.entity).get<Identity>().control == Control::Own &&
           (moves || !Order{.kind = kind}.travels()) && !unarmed;
}

/// In the order of the census, each once.
std::vector<const AgentView*> addresseesOf(const BattleContext& field, const Order& order,
                                           const FindAgent& find) {
    std::vector<const AgentView*> named;
    for (const int id : order.agents) {
        if (const AgentView* agent = field.agentIndex.find(find(static_cast<AgentId>(id)).value_or(nobody))) {
            named.push_back(agent);
        }
    }
    const SquadId squad = squadNamed(order.squad.value_or(""));
    if (squad != SquadId::None || order.team) {
        field.forEachIn(squad, [&](const AgentView& agent) {
            if (order.team.value_or(agent.team) == agent.team) {
                named.push_back(&agent);
            }
        });
    }
    std::ranges::sort(named);
    named.erase(std::ranges::unique(named).begin(), named.end());
    std::erase_if(named, [&](const AgentView* agent) { return !canObey(field, *agent, order.kind); });
    return named;
}

bool isFinite(const Point& point) {
    return std::isfinite(point.xy.x + point.xy.y + point.z.value_or(0));
}

std::vector<Vec3x> waypointsOf(const BattleContext& field, const Order& order, const Body& body) {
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
        placed.push_back(placePoint(field.world, point, body));
    }
    return placed;
}

Formation formationOf(const FormationSpec& spec) {
    const auto usable = [](std::optional<double> value) { return value && std::isfinite(*value); };
    Formation formation;
    formation.shape = spec.shape;
    formation.spacing = usable(spec.spacing) ? as<Fixed>(clamp(*spec.spacing, 0.1, 50)) : Fixed{};
    formation.lastFacing = usable(spec.yaw) ? as<Fixed>(directionAtDegrees(*spec.yaw)) : Vec2x{};
    return formation;
}

std::optional<ActiveOrder> missionFor(const BattleContext& field, const Order& order, const Body& body,
                                      const FindAgent& find) {
    ActiveOrder mission;
    mission.kind = order.kind;
    if (order.travels()) {
        mission.waypoints = order.goal ? waypointsOf(field, order, body) : std::vector<Vec3x>{};
        mission.formation = order.formation ? std::optional(formationOf(*order.formation)) : std::nullopt;
        return mission.waypoints.empty() ? std::nullopt : std::optional(mission);
    }
    if (order.kind == OrderKind::Attack && order.target) {
        mission.target = find(*order.target).value_or(nobody);
    } else if (order.kind == OrderKind::Attack) {
        mission.gate = field.rules.gateNamed(order.gate);
        if (mission.gate == GateId::None || !field.rules.gates[indexOf(mission.gate)].canFall()) {
            return std::nullopt;
        }
    }
    return mission;
}

/// The intent is in the run's number type, but its goal is not.
std::optional<Vec3x> currentGoalOf(ecs::EntityView view) {
    const auto* inFloat = view.find<Intent<float>>();
    return inFloat ? inFloat->optionalGoal() : view.get<Intent<Fixed>>().optionalGoal();
}

Brain& brainOf(ecs::Registry& registry, ecs::Entity entity) {
    if (!registry.view(entity).has<Brain>()) {
        Brain brain;
        const ecs::EntityView view = registry.view(entity);
        brain.assume(view.get<BehaviorState>(), currentGoalOf(view), Task::Move);
        registry.add(entity, brain);
        registry.add(entity, Maneuver{});
    }
    return registry.view(entity).get<Brain>();
}

void start(const BattleContext& field, const AgentView& agent, Brain& brain, ActiveOrderId id) {
    ActiveOrder& mission = field.state.missions.at(id);
    const bool sameTarget =
        brain.task == Task::Attack && brain.target == mission.target && brain.gate == mission.gate;
    const bool sameStand = brain.task == Task::Hold && mission.kind == OrderKind::Hold;
    if (!(mission.kind == OrderKind::Attack && sameTarget) && !sameStand) {
        brain.assume(mission.task(), mission.waypoints.empty() ? agent.position : mission.waypoints.front());
    }
    brain.mission = id;
    if (mission.kind == OrderKind::Attack) {
        brain.target = mission.target == agent.entity ? nobody : mission.target;
        brain.gate = mission.gate;
    }
    if (mission.formation) {
        brain.inFormation = true;
        brain.taskDue = std::min(brain.taskDue, field.now + field.rules.ticks(0.3));
        mission.formation->stride.unsorted = true;
    }
}

/// `agents` must not be empty.
ActiveOrderId assign(const BattleContext& field, ActiveOrder mission,
                     std::span<const AgentView* const> agents, bool queued) {
    // A patrol with one point goes between that and where the first of them stands.
    if (mission.kind == OrderKind::Patrol && mission.waypoints.size() == 1) {
        mission.waypoints.push_back(agents.front()->position);
    }
    BattleState& state = field.state;
    const ActiveOrderId id = state.lastMission = static_cast<ActiveOrderId>(indexOf(state.lastMission) + 1);
    state.missions.emplace(id, std::move(mission));
    for (const AgentView* agent : agents) {
        Brain& brain = brainOf(field.registry, agent->entity);
        if (queued && brain.busy()) {
            state.queued.emplace(agent->entity, id);
        } else {
            state.queued.erase(agent->entity);
            start(field, *agent, brain, id);
        }
    }
    return id;
}

/// One that is not queued takes the place of those that went to the same agents, or to some of them.
void keepStanding(BattleState& state, StandingOrder order) {
    std::erase_if(state.standingOrders, [&](const StandingOrder& earlier) {
        return !order.queued && (order.squad == SquadId::None || order.squad == earlier.squad) &&
               (!order.team || order.team == earlier.team);
    });
    state.standingOrders.push_back(std::move(order));
}

bool hasOwnGoal(const BattleContext& field, const AgentView& agent) {
    const ecs::EntityView view = field.registry.view(agent.entity);
    const Brain* brain = view.find<Brain>();
    return brain ? brain->busy() : view.get<BehaviorState>().current == Behavior::Travel;
}

/// A team's order reaches its waves, but not one that a game places with no squad and means to order itself.
bool reaches(const BattleContext& field, const StandingOrder& order, const AgentView& agent) {
    const bool joins = order.squad == SquadId::None ? field.registry.view(agent.entity).has<Spawned>()
                                                    : order.squad == field.squadOf(agent);
    return joins && order.team.value_or(agent.team) == agent.team &&
           canObey(field, agent, order.mission.kind);
}

} // namespace

void giveOrder(const BattleContext& field, const Order& order, const FindAgent& find) {
    const std::vector<const AgentView*> addressees = addresseesOf(field, order, find);
    const std::optional<ActiveOrder> mission =
        missionFor(field, order, addressees.empty() ? Body{} : field.bodyOf(*addressees.front()), find);
    if (!mission) {
        return;
    }
    const ActiveOrderId id =
        addressees.empty() ? ActiveOrderId::None : assign(field, *mission, addressees, order.queued);
    if (const SquadId squad = squadNamed(order.squad.value_or("")); squad != SquadId::None || order.team) {
        keepStanding(field.state, {squad, order.team, order.queued, *mission, id});
    }
}

bool giveStandingOrders(const BattleContext& field, std::vector<const AgentView*> newcomers) {
    if (field.state.standingOrders.empty()) {
        return false;
    }
    std::erase_if(newcomers, [&](const AgentView* agent) { return hasOwnGoal(field, *agent); });
    bool given = false;
    for (StandingOrder& order : field.state.standingOrders) {
        std::vector<const AgentView*> addressees;
        std::ranges::copy_if(newcomers, std::back_inserter(addressees),
                             [&](const AgentView* agent) { return reaches(field, order, *agent); });
        if (addressees.empty()) {
            continue;
        }
        ActiveOrder mission = order.mission;
        const bool isFirst = !field.state.missions.contains(order.firstCopy);
        if (mission.formation && !isFirst) {
            mission.formation->joins = order.firstCopy;
        }
        const ActiveOrderId id = assign(field, std::move(mission), addressees, order.queued);
        order.firstCopy = isFirst ? id : order.firstCopy;
        given = true;
    }
    return given;
}

void startQueued(const BattleContext& field, std::span<const ecs::Entity> finished) {
    auto& queued = field.state.queued;
    for (const ecs::Entity entity : finished) {
        Brain& brain = field.registry.view(entity).get<Brain>();
        // A hold or a stop has nothing to finish, so what is queued behind one follows at once.
        for (auto next = queued.lower_bound(entity);
             next != queued.end() && next->first == entity && !brain.busy();) {
            start(field, *field.agentIndex.find(entity), brain, next->second);
            next = queued.erase(next);
        }
    }
}

void yieldToCommand(ecs::Registry& registry, BattleState& state, ecs::Entity entity) {
    const ecs::EntityView view = registry.view(entity);
    if (Brain* brain = view.find<Brain>()) {
        brain->assume(view.get<BehaviorState>(), currentGoalOf(view), Task::Move);
        state.queued.erase(entity);
    }
}

void forgetMissions(const BattleContext& field) {
    BattleState& state = field.state;
    if (state.missions.empty()) {
        return;
    }
    std::erase_if(state.queued, [&](const auto& entry) { return !field.agentIndex.find(entry.first); });
    std::set<ActiveOrderId> used;
    for (const auto& [entity, id] : state.queued) {
        used.insert(id);
    }
    for (const auto chunk : ecs::Query<const Brain, ecs::None<Dead>>(field.registry)) {
        for (const Brain& brain : chunk.get<Brain>()) {
            used.insert(brain.mission);
        }
    }
    std::erase_if(state.missions, [&](const auto& entry) { return !used.contains(entry.first); });
}

} // namespace muster
