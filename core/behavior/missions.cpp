#include "core/behavior/missions.h"

#include "core/agents/traveller.h"
#include "core/ecs/query.h"
#include "core/math/trig.h"

#include <set>

namespace muster {
namespace {

/// In the order of the census, each once.
std::vector<const Sighting*> addresseesOf(const Battlefield& field, const Order& order,
                                          const FindAgent& find) {
    std::vector<const Sighting*> named;
    for (const int id : order.agents) {
        if (const Sighting* agent = field.census.find(find(static_cast<AgentId>(id)).value_or(nobody))) {
            named.push_back(agent);
        }
    }
    const SquadId squad = squadNamed(order.squad.value_or(""));
    if (squad != SquadId::None || order.team) {
        field.forEachIn(squad, [&](const Sighting& agent) {
            if (order.team.value_or(agent.team) == agent.team) {
                named.push_back(&agent);
            }
        });
    }
    std::ranges::sort(named);
    named.erase(std::ranges::unique(named).begin(), named.end());
    std::erase_if(named, [&](const Sighting* agent) {
        const Control control = field.registry.view(agent->entity).get<Identity>().control;
        const bool moves = field.rules.scenario.archetypes[indexOf(agent->archetype)].move.enabled;
        const bool unarmed = order.kind == OrderKind::Attack && !field.rules.of(agent->archetype).weapon;
        return control != Control::Own || (order.travels() && !moves) || unarmed;
    });
    return named;
}

bool isFinite(const Point& point) {
    return std::isfinite(point.xy.x + point.xy.y + point.z.value_or(0));
}

/// A patrol with one point goes between that and where the first of them stands.
std::vector<Vec3x> waypointsOf(const Battlefield& field, const Order& order, const Sighting& first) {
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
        placed.push_back(placePoint(field.world, point, field.bodyOf(first)));
    }
    if (order.kind == OrderKind::Patrol && placed.size() == 1) {
        placed.push_back(first.position);
    }
    return placed;
}

March marchOf(const FormationSpec& spec) {
    const auto usable = [](std::optional<double> value) { return value && std::isfinite(*value); };
    March march;
    march.shape = spec.shape;
    march.spacing = usable(spec.spacing) ? as<Fixed>(clamp(*spec.spacing, 0.1, 50)) : Fixed{};
    march.lastFacing = usable(spec.yaw) ? as<Fixed>(directionAtDegrees(*spec.yaw)) : Vec2x{};
    return march;
}

std::optional<Mission> missionFor(const Battlefield& field, const Order& order, const Sighting& first,
                                  const FindAgent& find) {
    Mission mission;
    mission.kind = order.kind;
    if (order.travels()) {
        mission.waypoints = order.goal ? waypointsOf(field, order, first) : std::vector<Vec3x>{};
        mission.march = order.formation ? std::optional(marchOf(*order.formation)) : std::nullopt;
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

Duty dutyFor(OrderKind kind) {
    constexpr std::array duties{Duty::Move, Duty::AttackMove, Duty::Attack,
                                Duty::Hold, Duty::Patrol,     Duty::Stop};
    return duties[indexOf(kind)];
}

Mind& mindOf(ecs::Registry& registry, ecs::Entity entity) {
    if (!registry.view(entity).has<Mind>()) {
        Mind mind;
        mind.assume(registry.view(entity).get<Goal>(), Duty::Move);
        registry.add(entity, mind);
        registry.add(entity, Focus{});
    }
    return registry.view(entity).get<Mind>();
}

void start(const Battlefield& field, const Sighting& agent, Mind& mind, MissionId id) {
    Mission& mission = field.state.missions.at(id);
    const bool sameTarget =
        mind.duty == Duty::Attack && mind.target == mission.target && mind.gate == mission.gate;
    const bool sameStand = mind.duty == Duty::Hold && mission.kind == OrderKind::Hold;
    if (!(mission.kind == OrderKind::Attack && sameTarget) && !sameStand) {
        mind.assume(dutyFor(mission.kind),
                    mission.waypoints.empty() ? agent.position : mission.waypoints.front());
    }
    mind.mission = id;
    if (mission.kind == OrderKind::Attack) {
        mind.target = mission.target == agent.entity ? nobody : mission.target;
        mind.gate = mission.gate;
    }
    if (mission.march) {
        mind.inFormation = true;
        mind.dutyDue = std::min(mind.dutyDue, field.now + field.rules.ticks(0.3));
        mission.march->stride.unsorted = true;
    }
}

} // namespace

void giveOrder(const Battlefield& field, const Order& order, const FindAgent& find) {
    const std::vector<const Sighting*> addressees = addresseesOf(field, order, find);
    std::optional<Mission> mission =
        addressees.empty() ? std::nullopt : missionFor(field, order, *addressees.front(), find);
    if (!mission) {
        return;
    }
    BattleState& state = field.state;
    const MissionId id = state.lastMission = static_cast<MissionId>(indexOf(state.lastMission) + 1);
    state.missions.emplace(id, std::move(*mission));
    for (const Sighting* agent : addressees) {
        Mind& mind = mindOf(field.registry, agent->entity);
        if (order.queued && mind.busy()) {
            state.queued.emplace(agent->entity, id);
        } else {
            state.queued.erase(agent->entity);
            start(field, *agent, mind, id);
        }
    }
}

void startQueued(const Battlefield& field, std::span<const ecs::Entity> finished) {
    auto& queued = field.state.queued;
    for (const ecs::Entity entity : finished) {
        Mind& mind = field.registry.view(entity).get<Mind>();
        // A hold or a stop has nothing to finish, so what is queued behind one follows at once.
        for (auto next = queued.lower_bound(entity);
             next != queued.end() && next->first == entity && !mind.busy();) {
            start(field, *field.census.find(entity), mind, next->second);
            next = queued.erase(next);
        }
    }
}

void yieldToCommand(ecs::Registry& registry, BattleState& state, ecs::Entity entity) {
    const ecs::EntityView view = registry.view(entity);
    if (Mind* mind = view.find<Mind>()) {
        mind->assume(view.get<Goal>(), Duty::Move);
        state.queued.erase(entity);
    }
}

void forgetMissions(const Battlefield& field) {
    BattleState& state = field.state;
    if (state.missions.empty()) {
        return;
    }
    std::erase_if(state.queued, [&](const auto& entry) { return !field.census.find(entry.first); });
    std::set<MissionId> used;
    for (const auto& [entity, id] : state.queued) {
        used.insert(id);
    }
    for (const auto chunk : ecs::Query<const Mind, ecs::None<Dead>>(field.registry)) {
        for (const Mind& mind : chunk.get<Mind>()) {
            used.insert(mind.mission);
        }
    }
    std::erase_if(state.missions, [&](const auto& entry) { return !used.contains(entry.first); });
}

} // namespace muster
