#include "core/behavior/agent_index.h"

#include "core/agents/capsule.h"
#include "core/agents/structure.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

#include <atomic>
#include <map>
#include <ranges>

namespace muster {
namespace {

template <Number Real>
using LivingQuery =
    ecs::Query<const Identity, const AgentBody<Real>, const Pose<Real>, const Vitals, ecs::None<Dead>>;

template <typename Value>
void resetInParallel(LargeVector<Value>& values, std::size_t count) {
    constexpr std::size_t valuesPerTask = 16 * rowsPerTask;
    values.resize(count);
    parallelRanges(count, valuesPerTask, [&](std::size_t begin, std::size_t end) {
        std::fill_n(values.data() + begin, end - begin, Value{});
    });
}

/// Truncates, which takes a third of the time of rounding.
Fixed truncated(float value) {
    return Fixed::fromRaw(static_cast<std::int32_t>(value * Fixed::one));
}

Fixed truncated(Fixed value) {
    return value;
}

template <Number Real>
void readChunk(const typename LivingQuery<Real>::Chunk& chunk, const typename LivingQuery<Real>::Chunk& next,
               std::span<AgentView> rows, std::span<MilliPoints> healths, Tick now) {
    const auto entities = chunk.entities();
    const auto identities = chunk.template get<Identity>();
    const auto colliders = chunk.template get<AgentBody<Real>>();
    const auto poses = chunk.template get<Pose<Real>>();
    const auto vitals = chunk.template get<Vitals>();
    const std::tuple nextColumns{next.entities().data(), next.template get<Identity>().data(),
                                 next.template get<AgentBody<Real>>().data(),
                                 next.template get<Pose<Real>>().data(), next.template get<Vitals>().data()};
    const bool areStructures = chunk.template has<Structure>();
    for (std::size_t row = 0; row < entities.size(); ++row) {
        prefetchRow(row, nextColumns);
        const Vec3<Real>& feet = poses[row].position;
        rows[row] = {
            .position = {truncated(feet.x), truncated(feet.y), truncated(feet.z)},
            .radius = truncated(colliders[row].radius),
            .height = truncated(tiltedHeight(colliders[row].radius, colliders[row].height, poses[row].tilt)),
            .entity = entities[row],
            .id = identities[row].id,
            .archetype = identities[row].archetype,
            .team = identities[row].team,
            .exposed = now < vitals[row].exposedUntil,
            .footprint = areStructures ? footprintIdOf(identities[row].id) : FootprintId::None};
        healths[row] = vitals[row].health;
    }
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
            const auto first = static_cast<std::uint32_t>(chunk.firstRow());
            const std::span rows = std::span(rows_).subspan(first, chunk.size());
            readChunk<Real>(chunk, *std::min(&chunk + 1, &std::as_const(chunks).back()), rows,
                            std::span(healths_).subspan(first), now);
            for (std::uint32_t row = first; const ecs::Entity entity : chunk.entities()) {
                index_[entity.index] = {entity.serial, row++};
            }
            part.add(rows, first, chunk.template has<Hover<Real>>());
        }
    });
    listTeams();
}

void AgentIndex::Part::clear() {
    newest = {};
    for (TeamPart& team : teams) {
        team.all.clear();
        team.exposed.clear();
        team.extent = {};
    }
}

void AgentIndex::TeamPart::add(std::span<const AgentView> agents, std::uint32_t firstRow) {
    Extent grown = extent;
    for (const AgentView& agent : agents) {
        const Vec3x feet = agent.position;
        grown.add({{feet.xy(), feet.xy()}, feet.z, feet.z + agent.height, agent.height, agent.radius});
    }
    extent = grown;
    const auto entryOf = [&](std::size_t nth) {
        return PlaceGrid::Entry{agents[nth].position.xy(), agents[nth].radius,
                                firstRow + static_cast<std::uint32_t>(nth)};
    };
    all.add(agents.size(), entryOf, [](std::size_t /*nth*/) { return true; });
    exposed.add(agents.size(), entryOf, [&](std::size_t nth) { return agents[nth].exposed; });
}

/// The agents are of one chunk, so all of them are structures or none.
void AgentIndex::Part::add(std::span<const AgentView> agents, std::uint32_t firstRow, bool flies) {
    newest = std::max(newest, std::ranges::max(agents | std::views::transform(&AgentView::id)));
    while (!agents.empty() && !agents.front().hasFootprint()) {
        const TeamKey key{agents.front().team, flies};
        const auto run = static_cast<std::uint32_t>(
            std::ranges::find_if(agents, [&](const AgentView& agent) { return agent.team != key.first; }) -
            agents.begin());
        const auto found = std::ranges::lower_bound(teams, key, {}, &TeamPart::key);
        (found != teams.end() && found->key == key ? found : teams.insert(found, {key}))
            ->add(agents.first(run), firstRow);
        agents = agents.subspan(run);
        firstRow += run;
    }
}

void AgentIndex::listTeams() {
    std::map<TeamKey, Extent> extents;
    newest_ = {};
    for (const Part& part : parts_) {
        newest_ = std::max(newest_, part.newest);
        for (const TeamPart& team : part.teams) {
            if (!team.all.entries().empty()) {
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

void AgentIndex::mapTeams(const ecs::Registry& registry) {
    parallelFor(teams_.size() * 2, [this](std::size_t task) {
        Team& team = teams_[task / 2];
        const bool ofExposed = task % 2 == 1;
        std::vector<const PlaceGrid::List*> lists;
        for (const Part& part : parts_) {
            for (const TeamPart& own :
                 std::ranges::equal_range(part.teams, TeamKey{team.id, team.flies}, {}, &TeamPart::key)) {
                lists.push_back(ofExposed ? &own.exposed : &own.all);
            }
        }
        (ofExposed ? team.exposed : team.all).sort(lists, team.extent.box);
    });
    countPursuers(registry);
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

void AgentIndex::countPursuers(const ecs::Registry& registry) {
    using Brains = ecs::Query<const Brain, ecs::None<Dead>>;
    std::vector<Brains::Chunk> chunks;
    Brains(registry).list(chunks);
    resetInParallel(pursuers_, rows_.size());
    parallelFor(chunks.size(), [&](std::size_t index) {
        const auto brains = chunks[index].get<Brain>();
        prefetchRuns(brains.size(), brains.data());
        for (const Brain& brain : brains) {
            prefetchListing(brain.target);
        }
        // An atomic sum waits for every load before it, so the rows are all found first.
        std::array<std::uint32_t, ecs::chunkBytes / sizeof(Brain)> pursued; // NOLINT(*-member-init)
        std::size_t count = 0;
        for (const Brain& brain : brains) {
            if (brain.contact == Contact::Seen && has(brain.target)) {
                pursued[count] = index_[brain.target.index].row;
                prefetchWhole(pursuers_[pursued[count++]]);
            }
        }
        for (const std::uint32_t row : std::span(pursued).first(count)) {
            std::atomic_ref(pursuers_[row]).fetch_add(1, std::memory_order_relaxed);
        }
    });
}

template void AgentIndex::take<float>(const ecs::Registry&, Tick);
template void AgentIndex::take<Fixed>(const ecs::Registry&, Tick);

} // namespace muster
