#include "core/behavior/agent_index.h"

#include "core/agents/capsule.h"
#include "core/agents/modifiers.h"
#include "core/agents/structure.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

#include <map>

namespace muster {
namespace {

template <Number Real>
using LivingQuery = ecs::Query<const Identity, const AgentBody<Real>, const Pose<Real>, const Motion<Real>,
                               const Vitals, ecs::Optional<const Modifiers>, ecs::None<Dead>>;

/// Truncates, which takes a third of the time of rounding.
Fixed truncated(float value) {
    return Fixed::fromRaw(static_cast<std::int32_t>(value * Fixed::one));
}

Fixed truncated(Fixed value) {
    return value;
}

// A chunk is read in several loops, each short enough to keep its pointers in registers. Each starts to load
// its columns of the next chunk.

template <Number Real>
void readBodies(const typename LivingQuery<Real>::Chunk& chunk, const typename LivingQuery<Real>::Chunk& next,
                std::span<AgentView> rows) {
    const auto bodies = chunk.template get<AgentBody<Real>>();
    const auto poses = chunk.template get<Pose<Real>>();
    const std::tuple nextColumns{next.template get<AgentBody<Real>>().data(),
                                 next.template get<Pose<Real>>().data()};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        prefetchRow(row, nextColumns);
        const Vec3<Real>& feet = poses[row].position;
        rows[row].position = {truncated(feet.x), truncated(feet.y), truncated(feet.z)};
        rows[row].radius = truncated(bodies[row].radius);
        rows[row].height = truncated(tiltedHeight(bodies[row].radius, bodies[row].height, poses[row].tilt));
    }
}

template <Number Real>
void readStates(const typename LivingQuery<Real>::Chunk& chunk, const typename LivingQuery<Real>::Chunk& next,
                std::span<AgentView> rows, std::span<MilliPoints> healths, Tick now) {
    const auto motions = chunk.template get<Motion<Real>>();
    const auto vitals = chunk.template get<Vitals>();
    const std::tuple nextColumns{next.template get<Motion<Real>>().data(),
                                 next.template get<Vitals>().data()};
    const AgentFlags ofAll = AgentFlags{}.with(AgentFlag::Thrown, chunk.template has<Launched<Real>>());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        prefetchRow(row, nextColumns);
        const Motion<Real>& motion = motions[row];
        rows[row].velocity = {truncated(motion.velocity.x), truncated(motion.velocity.y)};
        rows[row].flags = ofAll.with(AgentFlag::Exposed, now < vitals[row].exposedUntil)
                              .with(AgentFlag::Struck, vitals[row].struckBy.serial != nobody.serial)
                              .with(AgentFlag::Arrived, motion.state == MoveState::Arrived)
                              .with(AgentFlag::Waiting, motion.rank == Rank::Waiting)
                              .with(AgentFlag::Thrown,
                                    motion.support == Support::Falling || motion.support == Support::OnLink);
        healths[row] = vitals[row].health;
    }
    for (std::size_t row = 0; const Modifiers& modifiers : chunk.template get<Modifiers>()) {
        rows[row].flags = rows[row].flags.with(AgentFlag::Stunned, modifiers.stunned);
        ++row;
    }
}

/// Returns the highest id.
template <Number Real>
AgentId readIdentities(const typename LivingQuery<Real>::Chunk& chunk,
                       const typename LivingQuery<Real>::Chunk& next, std::span<AgentView> rows,
                       std::span<AgentIndex::Listing> listings) {
    const auto entities = chunk.entities();
    const auto identities = chunk.template get<Identity>();
    prefetchRuns(next.size(), next.entities().data(), next.template get<Identity>().data());
    const auto first = static_cast<std::uint32_t>(chunk.firstRow());
    AgentId newest{};
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        const Identity& identity = identities[row];
        const ecs::Entity entity = entities[row];
        newest = std::max(newest, identity.id);
        rows[row].entity = entity;
        rows[row].id = identity.id;
        rows[row].archetype = identity.archetype;
        rows[row].team = identity.team;
        rows[row].footprint = FootprintId::None;
        listings[entity.index] = {entity.serial, first + row};
    }
    for (AgentView& structure : chunk.template has<Structure>() ? rows : std::span<AgentView>()) {
        structure.footprint = footprintIdOf(structure.id);
    }
    return newest;
}

} // namespace

MUSTER_ALWAYS_INLINE inline void AgentIndex::Extent::add(const Extent& other) {
    box = {{min(box.low.x, other.box.low.x), min(box.low.y, other.box.low.y)},
           {max(box.high.x, other.box.high.x), max(box.high.y, other.box.high.y)}};
    lowest = min(lowest, other.lowest);
    highest = max(highest, other.highest);
    tallest = max(tallest, other.tallest);
    largestRadius = max(largestRadius, other.largestRadius);
}

template <Number Real>
void AgentIndex::take(const ecs::Registry& registry, Tick now) {
    const LivingQuery<Real> query(registry);
    std::vector<typename LivingQuery<Real>::Chunk> chunks;
    query.list(chunks);
    rows_.resize(query.count());
    healths_.resize(rows_.size());
    resetInParallel(index_, registry.indexCount());
    const EvenParts tasks(rows_.size());
    parts_.resize(tasks.count());
    parallelFor(tasks.count(), [&](std::size_t task) {
        Part& part = parts_[task];
        part.clear();
        for (const auto& chunk : tasks.of(std::span(chunks), task)) {
            const auto& next = *std::min(&chunk + 1, &std::as_const(chunks).back());
            const auto first = static_cast<std::uint32_t>(chunk.firstRow());
            const std::span rows = std::span(rows_).subspan(first, chunk.size());
            readBodies<Real>(chunk, next, rows);
            readStates<Real>(chunk, next, rows, std::span(healths_).subspan(first), now);
            part.newest = std::max(part.newest, readIdentities<Real>(chunk, next, rows, index_));
            part.add(rows, first, chunk.template has<Hover<Real>>());
        }
    });
    listTeams();
}

void AgentIndex::Part::clear() {
    newest = {};
    for (TeamPart& team : teams) {
        team.count = 0;
        team.extent = {};
    }
}

std::uint32_t AgentIndex::TeamPart::add(std::span<const AgentView> agents, std::uint32_t firstRow) {
    entries.resize(std::max(entries.size(), count + agents.size()));
    PlaceEntry* const added = &entries[count];
    const TeamId team = key.first;
    Extent grown = extent;
    std::uint32_t nth = 0;
    for (; nth < agents.size() && agents[nth].team == team; ++nth) {
        // Those that the next chunk will write.
        prefetchRow(agents.size() + nth, std::tuple{added});
        const AgentView& agent = agents[nth];
        const Vec3x feet = agent.position;
        grown.add({{feet.xy(), feet.xy()}, feet.z, feet.z, agent.height, agent.radius});
        added[nth] =
            PlaceEntry::of(feet.xy(), agent.radius, firstRow + nth, agent.flags.has(AgentFlag::Exposed));
    }
    extent = grown;
    count += nth;
    return nth;
}

/// The agents are of one chunk, so all of them are structures or none.
void AgentIndex::Part::add(std::span<const AgentView> agents, std::uint32_t firstRow, bool flies) {
    while (!agents.empty() && !agents.front().hasFootprint()) {
        const TeamKey key{agents.front().team, flies};
        const auto found = std::ranges::lower_bound(teams, key, {}, &TeamPart::key);
        const std::uint32_t taken =
            (found != teams.end() && found->key == key ? found : teams.insert(found, {key}))
                ->add(agents, firstRow);
        agents = agents.subspan(taken);
        firstRow += taken;
    }
}

void AgentIndex::listTeams() {
    std::map<TeamKey, Extent> extents;
    newest_ = {};
    for (const Part& part : parts_) {
        newest_ = std::max(newest_, part.newest);
        for (const TeamPart& team : part.teams) {
            if (team.count > 0) {
                extents[team.key].add(team.extent);
            }
        }
    }
    teams_.resize(extents.size());
    largestRadius_ = 0;
    for (auto team = teams_.begin(); const auto& [key, extent] : extents) {
        std::tie(team->id, team->flies) = key;
        (team++)->extent = extent;
        largestRadius_ = max(largestRadius_, extent.largestRadius);
    }
}

void AgentIndex::mapTeams(const ecs::Registry& registry, std::span<const std::int32_t> pursuers) {
    parallelFor(teams_.size(), [&](std::size_t task) {
        Team& team = teams_[task];
        std::vector<std::span<const PlaceEntry>> lists;
        for (Part& part : parts_) {
            for (TeamPart& own :
                 std::ranges::equal_range(part.teams, TeamKey{team.id, team.flies}, {}, &TeamPart::key)) {
                lists.emplace_back(own.entries.data(), own.count);
                for (PlaceEntry& entry : std::span(own.entries).first(pursuers.empty() ? 0 : own.count)) {
                    entry.setPursuers(pursuers[entry.row()]);
                }
            }
        }
        team.all.sort(lists, team.extent.box);
        team.exposed.takeExposed(team.all);
    });
    markRouting(registry);
}

void AgentIndex::markRouting(const ecs::Registry& registry) {
    using Morales = ecs::Query<const MoraleState, ecs::None<Dead>>;
    std::vector<Morales::Chunk> chunks;
    Morales(registry).list(chunks);
    resetInParallel(routing_, chunks.empty() ? 0 : rows_.size());
    parallelRanges(chunks.size(), chunksPerTask, [&](std::size_t begin, std::size_t end) {
        for (const Morales::Chunk& chunk : std::span(chunks).subspan(begin, end - begin)) {
            for (std::size_t row = 0; const MoraleState& morale : chunk.get<MoraleState>()) {
                // A command of this tick may have moved it from the chunk that it was indexed in.
                routing_[index_[chunk.entities()[row++].index].row] = morale.routing ? 1 : 0;
            }
        }
    });
}

template void AgentIndex::take<float>(const ecs::Registry&, Tick);
template void AgentIndex::take<Fixed>(const ecs::Registry&, Tick);

} // namespace muster
