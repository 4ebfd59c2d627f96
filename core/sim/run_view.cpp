#include "core/sim/run_view.h"

#include "core/agents/capsule.h"
#include "core/math/trig.h"
#include "core/navigation/steering.h"
#include "core/state/state_walk.h"

namespace muster {
namespace {

std::string_view kindName(ecs::PartKind kind) {
    switch (kind) {
    case ecs::PartKind::Fragment:
        return "fragment";
    case ecs::PartKind::Tag:
        return "tag";
    case ecs::PartKind::PerChunk:
        return "chunk fragment";
    case ecs::PartKind::Shared:
        return "shared";
    }
    return {};
}

PartSummary summaryOf(const ecs::PartType& type) {
    PartSummary summary{type.name, kindName(type.kind), type.size};
    if (type.state != nullptr) {
        for (StateValue& value :
             listValues({type.name, type.state, static_cast<const std::byte*>(type.initial)})) {
            summary.fields.push_back(std::move(value.path));
        }
    }
    return summary;
}

} // namespace

double AgentPose::yawDegrees() const {
    return toDegrees(std::atan2(double{heading.y}, double{heading.x}));
}

template <Number Real>
std::optional<Agent<Real>> RunView<Real>::find(AgentId id) const {
    return writable().agent(id);
}

template <Number Real>
AgentPose RunView<Real>::poseOf(const BehavingAgent<Real>& agent, const Brain* brain, const Vitals* vitals,
                                const Structure* structure) const {
    const CombatPose combat = battle().combatPoseOf(agent.identity->archetype, brain, vitals);
    const bool hasAgentTarget = agent.maneuver && agent.maneuver->ignored != noAgent;
    const bool hasGoal = agent.intent->hasGoal();
    return {.id = agent.identity->id,
            .archetype = agent.identity->archetype,
            .team = agent.identity->team,
            .state = agent.motion->state,
            .position = as<double>(agent.pose->position) + run_.world.origin(),
            .velocity = as<float>(agent.motion->velocity),
            .heading = as<float>(agent.pose->heading),
            .up = upVector(as<float>(agent.pose->tilt)),
            .radius = as<float>(agent.collider->radius),
            .height = as<float>(agent.collider->height),
            .halfSize = structure ? as<float>(structure->halfSize) : Vec2<float>{},
            .pressure = as<float>(agent.crowd->pressure),
            .goal = hasGoal ? std::optional(inWorld(agent.intent->goal)) : std::nullopt,
            .logicLevel = agent.updateRate ? agent.updateRate->level : std::uint8_t{0},
            .behavior = agent.behavior->current,
            .phase = combat.phase,
            .progress = combat.progress,
            .health = combat.health,
            .target = hasAgentTarget ? std::optional(agent.maneuver->ignored) : std::nullopt,
            .rank = agent.motion->rank,
            .support = agent.motion->support,
            .wantedSpeed = as<float>(agent.crowd->wantedSpeed),
            .distanceLeft = as<float>(agent.crowd->distanceLeft)};
}

template <Number Real>
template <typename Filter>
void RunView<Real>::forEachPose(const auto& visit) const {
    ecs::Registry& registry = writable().state.registry;
    for (const auto chunk : ecs::Query<const Identity, Filter>(registry)) {
        const ecs::EntityView view = registry.view(chunk.entities().front());
        const auto first = BehavingAgent<Real>::of(view);
        const Brain* brains = view.find<Brain>();
        const Vitals* vitals = view.find<Vitals>();
        const Structure* structures = view.find<Structure>();
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            visit(poseOf(first + row, brains ? brains + row : nullptr, vitals ? vitals + row : nullptr,
                         structures ? structures + row : nullptr));
        }
    }
}

template <Number Real>
void RunView<Real>::readPoses(std::vector<AgentPose>& poses) const {
    // Each goes to its place in the directory, and then the gaps of those that are gone close.
    const AgentDirectory& agents = run_.state.agents;
    poses.assign(agents.places(), {});
    forEachPose<ecs::None<Dead>>(
        [&](const AgentPose& pose) { poses[agents.placeOf(pose.id).value()] = pose; });
    std::erase_if(poses, [](const AgentPose& pose) { return pose.radius == 0; });
}

template <Number Real>
void RunView<Real>::readDying(std::vector<AgentPose>& poses) const {
    poses.clear();
    forEachPose<ecs::All<Dead>>([&](const AgentPose& pose) { poses.push_back(pose); });
    std::ranges::sort(poses, {}, &AgentPose::id);
}

template <Number Real>
std::optional<AgentPose> RunView<Real>::pose(AgentId id) const {
    const std::optional<ecs::Entity> entity = run_.state.find(id);
    if (!entity) {
        return std::nullopt;
    }
    const ecs::EntityView view = writable().state.registry.view(*entity);
    return poseOf(BehavingAgent<Real>::of(view), view.find<Brain>(), view.find<Vitals>(),
                  view.find<Structure>());
}

template <Number Real>
std::vector<Vec3d> RunView<Real>::path(AgentId id) const {
    const std::optional<Agent<Real>> agent = find(id);
    if (!agent || !agent->intent->hasGoal()) {
        return {};
    }
    if (agent->navigationMode() == NavigationMode::Direct) {
        return {inWorld(agent->intent->goal)};
    }
    const RouteFollower follower{run_.navigator,    run_.state.routes,
                                 agent->nav->route, id,
                                 agent->navAgent(), agent->routeStart(run_.world),
                                 run_.state.tick};
    std::vector<Vec3d> points;
    for (const Vec3x point : follower.pointsAhead(agent->intent->goal)) {
        points.push_back(inWorld(point));
    }
    return points;
}

template <Number Real>
std::vector<FlowArrow> RunView<Real>::flow(AgentId id, Bounds area, double spacing) const {
    const std::optional<Agent<Real>> agent = find(id);
    if (!agent || !agent->intent->hasGoal() || agent->navigationMode() != NavigationMode::FlowField) {
        return {};
    }
    const Box2x box{run_.world.toLocal(area.min), run_.world.toLocal(area.max)};
    std::vector<FlowArrow> arrows;
    for (const FlowSample& sample : run_.navigator.flow(agent->navAgent(), agent->routeStart(run_.world),
                                                        agent->intent->goal, box, as<Fixed>(spacing))) {
        arrows.push_back(
            {inWorld(sample.position), as<double>(sample.direction), sample.distance.toDouble()});
    }
    return arrows;
}

template <Number Real>
BattleReport RunView<Real>::results() const {
    BattleReport report = battle().results();
    for (TeamReport& team : report.teams) {
        team.wipedOut = team.wipedOut && !run_.expectsWaves({.team = team.team}, run_.state.tick);
    }
    return report;
}

template <Number Real>
std::vector<TableSummary> RunView<Real>::tables() const {
    std::vector<TableSummary> tables;
    for (const ecs::Table& table : run_.state.registry.tables()) {
        const Identity* identity = table.size() > 0 ? table.chunk(0).find<Identity>() : nullptr;
        tables.push_back({identity ? run_.scenario.archetypes[indexOf(identity->archetype)].name : "",
                          {},
                          table.size(),
                          table.chunkCount(),
                          table.layout().rowsPerChunk(),
                          table.bytes()});
        for (const ecs::Column& column : table.layout().signature()) {
            tables.back().parts.push_back(summaryOf(*column.type));
        }
    }
    return tables;
}

template class RunView<float>;
template class RunView<Fixed>;

} // namespace muster
