#include "core/sim/state_check.h"

#include "core/base/utf8.h"
#include "core/behavior/battle_check.h"
#include "core/sim/agent_catalog.h"
#include "core/sim/command_fields.h"
#include "core/state/column_reader.h"
#include "core/state/state_walk.h"

namespace muster {
namespace {

bool isScale(double scale) {
    return scale >= scaleRange.low && scale <= scaleRange.high;
}

void checkNumbers(StateView first, std::size_t count) {
    if (const std::optional<std::string> path = findWildNumber(first, count)) {
        refuseState(*path, "a number is too large, or is not finite");
    }
}

bool hasPartsOf(const ecs::Layout& layout, const ecs::Prototype& prototype,
                std::span<const ecs::PartType* const> acquired) {
    const auto isInLayout = [&](const ecs::AnyPart& part) { return layout.has(*part.type); };
    const auto isExpected = [&](const ecs::Column& column) {
        return std::ranges::count(prototype.parts(), column.type, &ecs::AnyPart::type) > 0 ||
               std::ranges::count(acquired, column.type) > 0;
    };
    return std::ranges::all_of(prototype.parts(), isInLayout) &&
           std::ranges::all_of(layout.signature(), isExpected);
}

template <Number Real>
void checkTable(const ecs::Table& table, const AgentFactory<Real>& factory) {
    const ArchetypeId archetype = table.chunk(0).find<ecs::Shared<OfArchetype>>()->id;
    const auto& templates = factory.templates();
    bool isKnown = false;
    for (auto each = templates.lower_bound({archetype});
         each != templates.end() && each->first.archetype == archetype; ++each) {
        isKnown = isKnown || hasPartsOf(table.layout(), each->second, acquiredParts<Real>());
    }
    if (!isKnown) {
        refuseState("tables.has", "no agent of its archetype has these parts");
    }
    for (std::size_t chunk = 0; chunk < table.chunkCount(); ++chunk) {
        table.forEachValueRun(chunk,
                              [](const ecs::PartType& type, const std::byte* first, std::size_t count) {
                                  checkNumbers({type.name, type.state, first}, count);
                              });
    }
}

template <Number Real>
bool isWithin(Vec2<Real> vector, double most) {
    return length(as<double>(vector)) <= most;
}

/// The limits are wide of anything that a run can reach. They only keep a tick's sums within their types.
void checkModifiers(const Modifiers& modifiers) {
    const auto isFactor = [](Fixed factor) { return factor >= 0 && factor <= Modifiers::largestFactor; };
    requireOfState(modifiers.slow >= 0 && modifiers.slow <= 1 && isFactor(modifiers.speed) &&
                       isFactor(modifiers.damage),
                   "modifiers", "a factor is out of range");
}

template <Number Real>
void checkBody(const Agent<Real>& agent, const World& world) {
    constexpr double largestBody = 1000;
    constexpr double longestUnit = 1.01;
    constexpr double steepestGrade = 20;
    constexpr double fastest = 20 * speedLimit;

    const AgentBody<Real>& body = *agent.collider;
    requireOfState(body.radius > 0 && body.radius < Real(largestBody) && body.height > 0 &&
                       body.height < Real(largestBody) && body.mass > 0,
                   "body", "its size or mass is out of range");
    const Vec3d position = as<double>(agent.pose->position);
    requireOfState(std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) <
                       Fixed::largest().toDouble() / 2,
                   "pose.position", "it is too far from the map");
    requireOfState(agent.pinned || world.bounds().grown(Fixed(largestBody)).contains(agent.feet().xy()),
                   "pose.position", "it is off the map");
    requireOfState(isWithin(agent.pose->heading, longestUnit) && isWithin(agent.pose->tilt, 1) &&
                       isWithin(agent.crowd->wantedDirection, longestUnit),
                   "pose", "a direction is not a unit vector");
    requireOfState(length(as<double>(agent.motion->velocity)) < fastest &&
                       isWithin(agent.motion->grade, steepestGrade),
                   "motion", "it is too fast, or its ground is too steep");
    requireOfState(agent.motion->events == 0, "motion.events", "it is in the middle of a tick");
    requireOfState((agent.motion->support == Support::Flying) == (agent.hover != nullptr), "motion.support",
                   "it does not suit the archetype");
    requireOfState(agent.motion->support != Support::OnLink || agent.crossing, "motion.support",
                   "it has no link to be on");
    const CrowdState<Real>& crowd = *agent.crowd;
    for (const Real share : {crowd.jam, abs(crowd.signal), crowd.pressure}) {
        requireOfState(share >= 0 && share <= Real(longestUnit), "crowd", "a share is not between 0 and 1");
    }
    requireOfState(isScale(body.scale.toDouble()), "body.scale", "it is out of range");
    if (agent.modifiers) {
        checkModifiers(*agent.modifiers);
    }
    const Intent<Real>& intent = *agent.intent;
    requireOfState(intent.goalKind != GoalKind::Heading ||
                       (intent.straight && length(intent.goal) < Fixed(longestUnit)),
                   "intent.goal", "a heading is not a unit vector");
    requireOfState(intent.speedFactor >= 0 && intent.acceptanceRadius >= 0 && crowd.wantedSpeed >= 0 &&
                       agent.goalState->crowdRadius >= 0 &&
                       (!agent.maneuver || agent.maneuver->throttle >= 0),
                   "intent", "a speed or a radius is negative");
}

template <Number Real>
void checkAgent(const Agent<Real>& agent, ecs::EntityView view, const Battle& battle, const Scenario& tuned) {
    const Identity& identity = *agent.identity;
    requireOfState(identity.archetype == view.get<ecs::Shared<OfArchetype>>().id, "identity.archetype",
                   "it is not that of its table");
    const Archetype& archetype = tuned.archetypes[indexOf(identity.archetype)];
    const bool pinned = !archetype.moves() || identity.control == Control::External;
    requireOfState(
        pinned == (agent.pinned != nullptr) &&
            (pinned ? !agent.input : (identity.control == Control::Player) == (agent.input != nullptr)),
        "identity.control", "it does not suit the agent's parts");
    requireOfState(agent.nav || pinned || agent.input || agent.navigationMode() == NavigationMode::Direct,
                   "tables.has.nav", "the agent needs a route");
    checkBody(agent, *battle.world);
    if (const Spawned* spawned = view.find<Spawned>()) {
        requireOfState(indexOf(spawned->spawner) < battle.scenario.spawners.size(), "spawned.spawner",
                       "there is no such spawner");
    }
    if (const UpdateRate* rate = agent.updateRate) {
        requireOfState(rate->level <= battle.scenario.logicLod->levels.size() && rate->moveInterval > 0,
                       "updateRate", "there is no such level");
    }
}

void checkStructure(const Structure& structure, Vec3x feet, const Archetype& archetype) {
    constexpr Fixed largestHalf = 200;
    constexpr Fixed smallestHalf = 0.01;
    constexpr Fixed tolerance = 0.01;
    const auto [narrow, wide] = std::minmax(structure.halfSize.x, structure.halfSize.y);
    requireOfState(narrow >= smallestHalf && wide <= largestHalf && structure.bottom < structure.top &&
                       abs(length(structure.facing) - 1) < tolerance,
                   "structure", "its size or its facing is out of range");
    requireOfState(length(structure.centre - feet.xy()) < tolerance, "structure.centre",
                   "it is not where the agent is");
    requireOfState(structure.routeHealth > 0 && structure.routeHealth <= toMilliPoints(archetype.maxHealth()),
                   "structure.routeHealth", "it is out of range");
}

void checkRouteStore(const RunState& state, const Scenario& tuned) {
    const RouteStore& store = state.routes;
    const std::set sizes(state.navSizes.begin(), state.navSizes.end());
    requireOfState(sizes.size() == state.navSizes.size() && sizes.size() <= UINT16_MAX, "run.navSizes",
                   "one is repeated");
    for (const NavSize size : sizes) {
        requireOfState(indexOf(size.archetype) < tuned.archetypes.size() && isScale(size.scale()),
                       "run.navSizes", "there is no such archetype or scale");
    }
    for (const auto& [id, path] : store.paths) {
        requireOfState(!path.empty(), "run.routes.paths", "a path is empty");
    }
    // Each field is built on loading, so their number bounds the time and the memory that a save can take.
    requireOfState(store.fields.size() <= RouteStore::mostFields, "run.routes.fields", "there are too many");
    for (const auto& [key, progress] : store.fields) {
        requireOfState(indexOf(key.agent.profile) < sizes.size() && progress.workLeft >= 0,
                       "run.routes.fields", "there is no such profile, or its work is negative");
    }
}

/// It keeps the sums of a crossing within Fixed.
void checkCourse(const LinkCourse& course, const World& world, std::string_view path) {
    constexpr Fixed offMap = 1000;
    constexpr Fixed highest = 12'000;
    for (const Vec3x point : {course.from, course.to, course.crest}) {
        requireOfState(world.bounds().grown(offMap).contains(point.xy()) && point.z > -highest &&
                           point.z < highest,
                       path, "it is off the map");
    }
}

void checkLinks(const RunState& state, const World& world) {
    requireOfState(std::ranges::adjacent_find(state.links, std::greater_equal(), &MapLink::id) ==
                       state.links.end(),
                   "run.links", "it is out of order");
    for (const MapLink& link : state.links) {
        requireOfState(indexOf(link.id) < limits::links && link.capacity > 0 && link.headway >= 0 &&
                           link.headway <= link.duration && link.duration <= MapLink::longestDuration &&
                           link.users.size() <= limits::tags,
                       "run.links", "a number, a time or a count is out of range");
        checkCourse(link.course, world, "run.links.course");
    }
    for (const auto& [way, turn] : state.linkTurns) {
        requireOfState(std::min(turn.calledAt, turn.beganAt) >= 0 &&
                           std::max(turn.calledAt, turn.beganAt) <= state.tick,
                       "run.linkTurns", "it is not of a tick that has been");
    }
}

void checkCrossing(const Crossing& crossing, const RunState& state, const World& world) {
    constexpr Fixed furthestOff = 4000;
    checkCourse(crossing.course, world, "crossing.course");
    requireOfState(crossing.ticks > 0 && crossing.done >= 0 && crossing.done <= crossing.ticks &&
                       crossing.allowed <= crossing.ticks && length(crossing.offset) < furthestOff &&
                       length(crossing.landing) < furthestOff,
                   "crossing", "it is not on its course");
    requireOfState(crossing.way == LinkWay::None || findLink(state.links, linkOf(crossing.way)) != nullptr,
                   "crossing.way", "there is no such link");
}

void checkSpawning(const RunState& state, const Scenario& scenario) {
    const std::vector<PendingSpawn>& pending = state.spawning.pending;
    for (const PendingSpawn& each : pending) {
        requireOfState(indexOf(each.spawner) < scenario.spawners.size(), "run.spawning.pending",
                       "there is no such spawner");
        const Spawner& spawner = scenario.spawners[indexOf(each.spawner)];
        requireOfState(each.generator < spawner.generators.size() && each.share < spawner.archetypes.size() &&
                           each.count > 0,
                       "run.spawning.pending", "the spawner makes no such agents");
    }
    const auto keyOf = [](const PendingSpawn& each) {
        return std::tuple(each.spawner, each.generator, each.share);
    };
    requireOfState(std::ranges::adjacent_find(pending, std::greater_equal(), keyOf) == pending.end(),
                   "run.spawning.pending", "it is out of order");
}

void checkViewersModifiersAndNotes(const RunState& state) {
    requireOfState(state.viewers.size() <= limits::viewers, "run.viewers", "there are too many");
    for (const TimedModifier& timed : state.modifiers) {
        checkModifiers(timed.modifiers);
    }
    requireOfState(std::ranges::is_sorted(state.modifiers, {}, &TimedModifier::agent), "run.modifiers",
                   "it is out of order");
    for (const NoteLog::Entry& note : state.notes.entries()) {
        requireOfState(note.command < commandKinds().size() && isUtf8({note.text.data(), note.text.size()}),
                       "run.notes", "there is no such command, or its note is not text");
    }
}

} // namespace

template <Number Real>
void checkLoadedState(RunState& state, const Battle& battle, const Rulebook<Real>& book) {
    const Rules& rules = book.rules;
    checkNumbers(state.shared(), 1);
    for (const ecs::Table& table : state.registry.tables()) {
        if (table.size() > 0) {
            checkTable(table, book.factory);
        }
    }
    requireOfState(state.tick >= 0, "run.tick", "it is negative");
    requireOfState(indexOf(state.agents.nextId()) < firstTaggedName, "run.agents.nextId", "it is too large");
    requireOfState(state.registry.size() <= limits::agents, "tables.rows", "there are too many agents");
    checkSpawning(state, battle.scenario);
    checkViewersModifiersAndNotes(state);
    checkRouteStore(state, *book.scenario);
    checkLinks(state, *battle.world);
    checkBattleState(state.battle, rules);
    for (const auto chunk : ecs::Query<Intent<Real>>(state.registry)) {
        for (const ecs::Entity entity : chunk.entities()) {
            const ecs::EntityView view = state.registry.view(entity);
            const Agent<Real> agent = agentOf<Real>(view);
            checkAgent(agent, view, battle, *book.scenario);
            if (agent.nav) {
                requireOfState(indexOf(agent.nav->profile) < state.navSizes.size(), "nav.profile",
                               "there is no such profile");
            }
            if (agent.crossing) {
                checkCrossing(*agent.crossing, state, *battle.world);
            }
            if (const Structure* structure = view.find<Structure>()) {
                checkStructure(*structure, agent.feet(),
                               book.scenario->archetypes[indexOf(agent.identity->archetype)]);
            }
            checkFighter(view, state.battle, rules);
        }
    }
    checkQueuesAndFormations(state.battle, state.registry);
}

template void checkLoadedState(RunState&, const Battle&, const Rulebook<float>&);
template void checkLoadedState(RunState&, const Battle&, const Rulebook<Fixed>&);

} // namespace muster
