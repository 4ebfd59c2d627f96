#include "core/behavior/agent_index.h"

#include "core/agents/modifiers.h"
#include "core/agents/storage_order.h"
#include "core/agents/structure.h"
#include "core/behavior/body_views.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

#include <map>

namespace muster {
namespace {

template <Number Real>
using LivingQuery = ecs::Query<const Identity, const AgentBody<Real>, const Pose<Real>, const Motion<Real>,
                               const Vitals, ecs::Optional<const Modifiers>, ecs::None<Dead>>;

template <Number Real>
BodyColumns<Real> bodyColumnsOf(const typename LivingQuery<Real>::Chunk& chunk) {
    return {chunk.template get<AgentBody<Real>>().data(), chunk.template get<Pose<Real>>().data(),
            chunk.template get<Motion<Real>>().data()};
}

// A chunk is read in several loops, each short enough to keep its pointers in registers. Each starts to load
// its columns of the next chunk.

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
    const std::tuple nextColumns{next.entities().data(), next.template get<Identity>().data()};
    const auto first = static_cast<std::uint32_t>(chunk.firstRow());
    AgentId newest{};
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        prefetchRow(row, nextColumns);
        const Identity& identity = identities[row];
        const ecs::Entity entity = entities[row];
        newest = std::max(newest, identity.id);
        rows[row].entity = entity;
        rows[row].id = identity.id;
        rows[row].archetype = identity.archetype;
        rows[row].team = identity.team;
        listings[entity.index] = {entity.serial, first + row};
    }
    return newest;
}

} // namespace

template <Number Real>
void AgentIndex::take(const ecs::Registry& registry, Tick now) {
    const LivingQuery<Real> query(registry);
    std::vector<typename LivingQuery<Real>::Chunk> chunks;
    listByPlace(query, chunks);
    rows_.resize(query.count());
    healths_.resize(rows_.size());
    resetInParallel(index_, registry.indexCount());
    const EvenParts tasks(rows_.size());
    parts_.resize(tasks.count());
    parallelFor(tasks.count(), [&](std::size_t task) {
        Part& part = parts_[task];
        part.newest = {};
        part.teams.clear();
        for (const auto& chunk : tasks.of(std::span(chunks), task)) {
            const auto& next = *std::min(&chunk + 1, &std::as_const(chunks).back());
            const auto first = static_cast<std::uint32_t>(chunk.firstRow());
            const std::span rows = std::span(rows_).subspan(first, chunk.size());
            readStates<Real>(chunk, next, rows, std::span(healths_).subspan(first), now);
            part.newest = std::max(part.newest, readIdentities<Real>(chunk, next, rows, index_));
            readBodies(bodyColumnsOf<Real>(chunk), bodyColumnsOf<Real>(next), rows);
            if (!chunk.template has<Structure>()) {
                listByTeam(rows, first, chunk.template has<Hover<Real>>(), part.teams);
                continue;
            }
            for (AgentView& structure : rows) {
                structure.footprint = footprintIdOf(structure.id);
            }
        }
        part.teams.finish();
    });
    listTeams();
}

void AgentIndex::listTeams() {
    std::map<TeamKey, TeamExtent> extents;
    newest_ = {};
    for (const Part& part : parts_) {
        newest_ = std::max(newest_, part.newest);
        for (const TeamList& team : part.teams.all()) {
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
        for (const Part& part : parts_) {
            for (const TeamList& own : std::ranges::equal_range(
                     part.teams.all(), TeamKey{team.id, team.flies}, {}, &TeamList::key)) {
                lists.emplace_back(own.entries.data(), own.count);
            }
        }
        team.all.sort(lists, team.extent.box, pursuers);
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
