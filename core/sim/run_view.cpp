#include "core/sim/run_view.h"

#include "core/agents/capsule.h"
#include "core/agents/storage_order.h"
#include "core/jobs/jobs.h"
#include "core/math/trig.h"
#include "core/navigation/steering.h"
#include "core/platform/compiler.h"
#include "core/sim/command_fields.h"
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

template <Number Real>
MUSTER_ALWAYS_INLINE inline void fillSample(AgentSample& sample, const BehavingAgent<Real>& agent,
                                            const Brain* brain, Tick now) {
    const Motion<Real>& motion = *agent.motion;
    const auto velocity = as<float>(motion.velocity.xy());
    const auto wantedSpeed = as<float>(agent.crowd->wantedSpeed);
    sample.id = agent.identity->id;
    sample.position = as<float>(agent.pose->position);
    sample.goal = agent.intent->goal;
    sample.radius = as<float>(agent.collider->radius);
    sample.height = as<float>(agent.collider->height);
    sample.distanceLeft = as<float>(agent.crowd->distanceLeft);
    sample.wantedSpeed = wantedSpeed;
    sample.behavior = agent.behavior->current;
    sample.state = motion.state;
    sample.hasGoal = agent.intent->optionalGoal().has_value();
    sample.isFalling = motion.support == Support::Falling;
    sample.isPassive = agent.isStunned() || agent.identity->control == Control::External;
    sample.isHeldUp =
        motion.rank == Rank::Waiting ||
        (motion.state != MoveState::Arrived && dot(velocity, velocity) * 16 < wantedSpeed * wantedSpeed);
    sample.isAtLink =
        agent.crossing || (agent.nav && agent.nav->route.link != LinkWay::None && agent.nav->route.waitsTurn);
    sample.fights = brain != nullptr && !brain->appearing &&
                    (brain->phase != AttackPhase::None || now < brain->nextAttack.nearest());
    sample.mayBeCutOff = (brain != nullptr && brain->inFormation) ||
                         (agent.nav && !agent.intent->straight && agent.nav->route.endsShort());
}

} // namespace

template <Number Real>
std::optional<Agent<Real>> RunView<Real>::find(AgentId id) const {
    return writable().agent(id);
}

template <Number Real>
AgentPose RunView<Real>::poseOf(const BehavingAgent<Real>& agent, const OtherParts& parts) const {
    const CombatPose combat = battle().combatPoseOf(agent.identity->archetype, parts.brain, *parts.vitals);
    const std::optional<Vec3x> goal = agent.intent->optionalGoal();
    return {.id = agent.identity->id,
            .archetype = run_.rules().of(agent.identity->archetype).base,
            .team = agent.identity->team,
            .state = agent.motion->state,
            .position = as<double>(agent.pose->position) + run_.world.origin(),
            .velocity = as<float>(agent.motion->velocity),
            .heading = as<float>(agent.pose->heading),
            .up = upVector(as<float>(agent.pose->tilt)),
            .radius = as<float>(agent.collider->radius),
            .height = as<float>(agent.collider->height),
            .halfSize = parts.structure ? as<float>(parts.structure->halfSize) : Vec2<float>{},
            .pressure = as<float>(agent.crowd->pressure),
            .goal = goal ? std::optional(inWorld(*goal)) : std::nullopt,
            .logicLevel = agent.updateRate ? agent.updateRate->level : std::uint8_t{0},
            .behavior = agent.behavior->current,
            .phase = combat.phase,
            .progress = combat.progress(),
            .health = combat.health,
            .target = parts.brain ? battle().targetOf(*parts.brain, *agent.maneuver) : std::nullopt,
            .rank = agent.motion->rank,
            .support = agent.motion->support,
            .wantedSpeed = as<float>(agent.crowd->wantedSpeed),
            .distanceLeft = as<float>(agent.crowd->distanceLeft),
            .variant = agent.identity->archetype,
            .control = agent.identity->control,
            .stunned = agent.isStunned(),
            .tag = parts.label->tag,
            .scale = as<float>(agent.collider->scale),
            .hitPoints = toHitPoints(parts.vitals->health),
            .morale = parts.morale ? as<float>(parts.morale->level) : 1,
            .weapon = parts.brain ? parts.brain->weapon : WeaponSlot::First,
            .variables = nullptr};
}

template <Number Real>
template <typename Filter>
void RunView<Real>::forEachPose(const auto& visit) const {
    ecs::Registry& registry = writable().state.registry;
    for (const auto chunk : ecs::Query<const Identity, Filter>(registry)) {
        const ecs::EntityView view = registry.view(chunk.entities().front());
        const auto first = BehavingAgent<Real>::of(view);
        const auto parts = ecs::rowOf<OtherParts>(view);
        // The poses of a chunk share one copy of its variables.
        const Variables* own = view.find<Variables>();
        const auto variables = own != nullptr
                                   ? std::make_shared<const std::vector<Variables>>(own, own + chunk.size())
                                   : nullptr;
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            AgentPose pose = poseOf(first + row, ecs::advanceRow(parts, row));
            if (variables) {
                pose.variables = {variables, &(*variables)[row]};
            }
            visit(std::move(pose));
        }
    }
}

template <Number Real>
std::vector<std::uint32_t> RunView<Real>::placesById() const {
    std::vector<std::uint32_t> places(run_.state.registry.indexCount());
    std::uint32_t next = 0;
    for (const AgentDirectory::Entry& entry : run_.state.agents.entries()) {
        if (entry.entity != ecs::Entity{}) {
            places[entry.entity.index] = next++;
        }
    }
    return places;
}

template <Number Real>
void RunView<Real>::readTransforms(std::vector<AgentTransform>& transforms) const {
    const std::vector<std::uint32_t> places = placesById();
    const Vec3d origin = run_.world.origin();
    transforms.resize(run_.state.registry.size());
    for (const auto chunk : ecs::Query<const Identity, const Pose<Real>>(run_.state.registry)) {
        const auto entities = chunk.entities();
        const auto identities = chunk.template get<Identity>();
        for (std::size_t row = 0; const Pose<Real>& pose : chunk.template get<Pose<Real>>()) {
            transforms[places[entities[row].index]] = {as<double>(pose.position) + origin,
                                                       as<float>(pose.heading), as<float>(pose.tilt),
                                                       identities[row].id};
            ++row;
        }
    }
}

template <Number Real>
void RunView<Real>::readVariable(VariableId variable, std::vector<double>& values) const {
    const std::vector<std::uint32_t> places = placesById();
    values.resize(run_.state.registry.size());
    for (const auto chunk : ecs::Query<const Variables>(run_.state.registry)) {
        for (std::size_t row = 0; const Variables& own : chunk.template get<Variables>()) {
            values[places[chunk.entities()[row++].index]] = own.values.at(indexOf(variable));
        }
    }
}

template <Number Real>
BehaviorRecord RunView<Real>::behaviorOf(ecs::Entity entity) const {
    const ecs::ConstEntityView view = run_.state.registry.view(entity);
    BehaviorRecord record = battle().behaviorOf(entity);
    if (const Modifiers* modifiers = view.find<Modifiers>()) {
        record.modifiers = *modifiers;
    }
    if (const NoteLog::Entry* note = run_.state.notes.find(view.get<Label>().note)) {
        record.note = {nameOf(commandKinds()[note->command]),
                       {note->text.begin(), note->text.end()},
                       static_cast<double>(run_.now() - note->tick) / run_.tickRate};
    }
    for (std::size_t index = 0; const VariableSpec& variable : run_.scenario().variables) {
        record.variables.push_back({variable.name, view.get<Variables>().values.at(index++)});
    }
    return record;
}

template <Number Real>
void RunView<Real>::readPoses(std::vector<AgentPose>& poses) const {
    // Each goes to its place in the directory, and then the gaps of those that are gone close.
    const AgentDirectory& agents = run_.state.agents;
    poses.assign(agents.places(), {});
    forEachPose<ecs::None<Dead>>(
        [&](AgentPose&& pose) { poses[agents.placeOf(pose.id).value()] = std::move(pose); });
    std::erase_if(poses, [](const AgentPose& pose) { return pose.radius == 0; });
}

template <Number Real>
void RunView<Real>::visitPlaces(const PlaceVisitor& visit) const {
    using Living = ecs::Query<const Identity, const Pose<Real>, const Motion<Real>, ecs::None<Dead>>;
    const Living living(run_.state.registry);
    std::vector<typename Living::Chunk> chunks;
    listByPlace(living, chunks);
    const auto readPlaces = [&](std::size_t index, AgentPlace* places) {
        const auto& chunk = chunks[index];
        const auto entities = chunk.entities();
        const auto identities = chunk.template get<Identity>();
        const auto poses = chunk.template get<Pose<Real>>();
        const auto motions = chunk.template get<Motion<Real>>();
        const auto& next = chunks[std::min(index + 1, chunks.size() - 1)];
        const std::tuple nextColumns{next.entities().data(), next.template get<Identity>().data(),
                                     next.template get<Pose<Real>>().data(),
                                     next.template get<Motion<Real>>().data()};
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            prefetchRow(row, nextColumns);
            places[row] = {identities[row].id, entities[row].index, as<float>(poses[row].position),
                           motions[row].support == Support::Falling};
        }
    };
    parallelRanges(chunks.size(), chunksPerTask, [&](std::size_t begin, std::size_t end) {
        // Enough at a time for a visitor to look ahead and prefetch.
        constexpr std::size_t batchSize = 512;
        std::vector<AgentPlace> places;
        std::size_t count = 0;
        for (std::size_t index = begin; index < end; ++index) {
            places.resize(std::max(places.size(), count + chunks[index].size()));
            readPlaces(index, &places[count]);
            count += chunks[index].size();
            if (count >= batchSize || index + 1 == end) {
                visit(std::span(places).first(std::exchange(count, 0)));
            }
        }
    });
}

template <Number Real>
void RunView<Real>::readSamples(std::vector<AgentSample>& samples) const {
    using Living = ecs::Query<Identity, ecs::Optional<const Brain>, ecs::None<Dead>>;
    const Living living(writable().state.registry);
    std::vector<Living::Chunk> chunks;
    listByPlace(living, chunks);
    samples.resize(living.count());
    parallelFor(chunks.size(), [&](std::size_t index) {
        const auto& chunk = chunks[index];
        const auto first = BehavingAgent<Real>::of(chunk.front());
        const auto brains = chunk.template get<Brain>();
        const bool areStructures = chunk.template has<Structure>();
        const auto& nextChunk = chunks[std::min(index + 1, chunks.size() - 1)];
        const auto next = BehavingAgent<Real>::of(nextChunk.front());
        const std::tuple nextColumns{nextChunk.entities().data(),
                                     &next.identity[0],
                                     &next.collider[0],
                                     &next.pose[0],
                                     &next.motion[0],
                                     &next.crowd[0],
                                     &next.intent[0],
                                     next.behavior,
                                     &samples[nextChunk.firstRow()]};
        for (std::size_t row = 0; const ecs::Entity entity : chunk.entities()) {
            prefetchRow(row, nextColumns);
            AgentSample& sample = samples[chunk.firstRow() + row];
            sample.index = entity.index;
            sample.isStructure = areStructures;
            fillSample(sample, first + row, brains.empty() ? nullptr : &brains[row], run_.state.tick);
            sample.groundSpeed = as<float>(
                run_.book->groundSpeeds.at(run_.world, first.identity->archetype, (first + row).feet()));
            ++row;
        }
    });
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
    AgentPose pose = poseOf(BehavingAgent<Real>::of(view), ecs::rowOf<OtherParts>(view));
    if (const Variables* own = view.find<Variables>()) {
        pose.variables = std::make_shared<const Variables>(*own);
    }
    return pose;
}

template <Number Real>
std::vector<Vec3d> RunView<Real>::path(AgentId id) const {
    const std::optional<Agent<Real>> agent = find(id);
    if (!agent || !agent->intent->optionalGoal()) {
        return {};
    }
    if (agent->navigationMode() == NavigationMode::Direct) {
        return {inWorld(agent->intent->goal)};
    }
    std::vector<Vec3x> ahead;
    // Beyond a link it has no route yet, so that part is the one that it would get.
    const auto goOnFrom = [&](Vec3x exit) {
        std::ranges::copy(run_.navigator.path(agent->navAgent(), exit, agent->intent->goal).points,
                          std::back_inserter(ahead));
    };
    const RouteFollower follower{run_.navigator,    run_.state.routes,
                                 agent->nav->route, id,
                                 agent->navAgent(), agent->routeStart(run_.world),
                                 run_.state.tick};
    if (agent->crossing) {
        goOnFrom(agent->crossing->course.to);
    } else {
        ahead = follower.pointsAhead(agent->intent->goal);
        if (const LinkEdge* link = run_.navigator.links(agent->navAgent()).find(follower.linkAhead())) {
            const std::vector<Vec3x> over = link->course.points();
            ahead.insert(ahead.end(), over.begin() + 1, over.end() - 1);
            goOnFrom(over.back());
        }
    }
    std::vector<Vec3d> points;
    points.reserve(ahead.size());
    for (const Vec3x point : ahead) {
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
        tables.push_back({identity ? run_.scenario().archetypes[indexOf(identity->archetype)].name : "",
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
