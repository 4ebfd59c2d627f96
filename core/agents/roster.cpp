#include "core/agents/roster.h"

#include "core/agents/crowds.h"
#include "core/agents/goals.h"
#include "core/agents/traveller.h"
#include "core/math/trig.h"

namespace muster {
namespace {

bool pinned(const Archetype& archetype, const Placement& placement) {
    return !archetype.move.enabled || placement.control == Control::External;
}

bool plansRoutes(const Archetype& archetype, const Placement& placement) {
    const bool routed = archetype.navigation.mode != NavigationMode::Direct || archetype.idle.follow;
    return routed && placement.control == Control::Own && archetype.move.enabled;
}

template <Number Real>
Physique<Real> physiqueOf(const Collider& collider, double scale) {
    constexpr double kilogramsPerMetre = 200;
    const double kilograms = collider.mass.value_or(collider.radius * kilogramsPerMetre) * scale;
    return {as<Real>(collider.radius * scale), as<Real>(collider.height * scale), as<Real>(kilograms / 100)};
}

} // namespace

template <Number Real>
Roster<Real>::Roster(const Scenario& scenario, const World& world) : scenario_(scenario), world_(world) {
    for (const Placement& placement : scenario.agents) {
        const Archetype& archetype = scenario.archetypeOf(placement);
        const std::pair key(placement.archetype, routingScale(placement.scale));
        if (plansRoutes(archetype, placement) && !routings_.contains(key)) {
            routings_.emplace(key, addTravellers(archetype, placement.scale));
        }
    }
}

template <Number Real>
typename Roster<Real>::Routing Roster<Real>::addTravellers(const Archetype& archetype, double scale) {
    const auto last = [this] { return static_cast<TravellerId>(travellers_.size() - 1); };
    travellers_.push_back(travellerOf(scenario_, world_, archetype, scale));
    const TravellerId ordered = last();
    if (archetype.idle.follow && travellers_.back().mode != RouteMode::FlowField) {
        travellers_.push_back(travellers_.back());
        travellers_.back().mode = RouteMode::FlowField;
    }
    return {ordered, last()};
}

template <Number Real>
ecs::Prototype Roster<Real>::templateFor(const Placement& placement) const {
    const Archetype& archetype = scenario_.archetypeOf(placement);
    ecs::Prototype prototype(ecs::Shared{makeMoveSettings<Real>(archetype, scenario_.sim.tickRate)},
                             Identity{}, Physique<Real>{}, Pose<Real>{}, Motion<Real>{}, Crowding<Real>{},
                             Goal{});
    if (plansRoutes(archetype, placement)) {
        prototype.add(Navigating{});
    }
    if (archetype.move.model == MoveModel::Vehicle) {
        prototype.add(Wheels<Real>{});
    }
    if (archetype.move.model == MoveModel::Aircraft) {
        prototype.add(Wings<Real>{});
    }
    if (pinned(archetype, placement)) {
        prototype.add(Pinned{});
    } else if (placement.control == Control::Player) {
        prototype.add(PlayerInput<Real>{});
    }
    return prototype;
}

template <Number Real>
std::vector<ecs::Entity> Roster<Real>::spawnAll(ecs::Registry& registry) const {
    const std::vector<Placement>& placements = scenario_.agents;
    std::map<std::pair<ArchetypeId, Control>, std::vector<AgentId>> kinds;
    for (std::uint32_t index = 0; index < placements.size(); ++index) {
        kinds[{placements[index].archetype, placements[index].control}].push_back(AgentId{index});
    }
    std::vector<ecs::Entity> byId(placements.size());
    for (const auto& [kind, ids] : kinds) {
        const std::vector<ecs::Entity> made =
            registry.create(templateFor(placements[indexOf(ids.front())]), ids.size());
        for (std::size_t nth = 0; nth < ids.size(); ++nth) {
            byId[indexOf(ids[nth])] = made[nth];
            setUp(registry.view(made[nth]), ids[nth]);
        }
    }
    measureCrowds<Real>(registry);
    return byId;
}

template <Number Real>
void Roster<Real>::setUp(ecs::EntityView view, AgentId id) const {
    const Placement& placement = scenario_.agents[indexOf(id)];
    const Archetype& archetype = scenario_.archetypeOf(placement);
    const Body body = bodyOf(archetype, placement.scale);
    const Agent<Real> agent = agentOf<Real>(view);
    *agent.identity = {id, placement.archetype, placement.team, placement.control,
                       RandomStream(scenario_.sim.seed, indexOf(id))};
    view.get<Physique<Real>>() = physiqueOf<Real>(archetype.collider, placement.scale);
    agent.goal->post = placeSpawn(world_, placement.position, body, scenario_.sim.math);
    agent.pose->position = as<Real>(agent.goal->post);
    agent.pose->heading = as<Real>(directionAtDegrees(placement.yaw));
    agent.motion->rank = agent.pinned ? Rank::Unyielding : agent.input ? Rank::Leading : Rank::Resting;
    if (agent.wings) {
        const Interval heights = archetype.aircraft.hoverHeight;
        view.get<Wings<Real>>().hoverHeight =
            agent.identity->random.between(as<Real>(heights.low), as<Real>(heights.high));
        agent.pose->position.z += agent.wings->hoverHeight;
        agent.motion->support = Support::Flying;
    }
    if (agent.navigating) {
        const Routing routing = routings_.at({placement.archetype, routingScale(placement.scale)});
        agent.navigating->ordered = routing.ordered;
        agent.navigating->idle = routing.idle;
    }
    if (placement.goal && agent.takesOrders()) {
        setGoal(agent, Behavior::Travel, placePoint(world_, *placement.goal, body), 1);
    } else if (agent.takesOrders()) {
        makeIdle(agent, 1);
    }
}

template <Number Real>
void Roster<Real>::makeIdle(const Agent<Real>& agent, Tick now) const {
    const std::optional<Point>& follow = scenario_.archetypes[indexOf(agent.identity->archetype)].idle.follow;
    setGoal(agent, Behavior::Idle,
            follow ? std::optional(placePoint(world_, *follow, agent.body())) : std::nullopt, now);
}

template class Roster<float>;
template class Roster<Fixed>;

} // namespace muster
