#include "core/behavior/agent_index.h"

#include "core/agents/capsule.h"
#include "core/agents/structure.h"
#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

namespace muster {
namespace {

template <Number Real>
using LivingQuery = ecs::Query<const Identity, const AgentBody<Real>, const Pose<Real>,
                               ecs::Optional<const Vitals>, ecs::None<Dead>>;

/// Truncates, which takes a third of the time of rounding.
Fixed truncated(float value) {
    return Fixed::fromRaw(static_cast<std::int32_t>(value * Fixed::one));
}

Fixed truncated(Fixed value) {
    return value;
}

template <Number Real>
void readChunk(const typename LivingQuery<Real>::Chunk& chunk, std::span<AgentView> rows, Tick now) {
    const auto entities = chunk.entities();
    const auto identities = chunk.template get<Identity>();
    const auto colliders = chunk.template get<AgentBody<Real>>();
    const auto poses = chunk.template get<Pose<Real>>();
    const auto vitals = chunk.template get<Vitals>();
    const bool areStructures = chunk.template has<Structure>();
    for (std::size_t row = 0; row < entities.size(); ++row) {
        const Vec3<Real>& feet = poses[row].position;
        rows[row] = {
            .position = {truncated(feet.x), truncated(feet.y), truncated(feet.z)},
            .radius = truncated(colliders[row].radius),
            .height = truncated(tiltedHeight(colliders[row].radius, colliders[row].height, poses[row].tilt)),
            .entity = entities[row],
            .id = identities[row].id,
            .archetype = identities[row].archetype,
            .team = identities[row].team,
            .exposed = !vitals.empty() && now < vitals[row].exposedUntil,
            .footprint = areStructures ? footprintIdOf(identities[row].id) : FootprintId::None};
    }
}

} // namespace

template <Number Real>
void AgentIndex::take(const ecs::Registry& registry, Tick now) {
    const LivingQuery<Real> query(registry);
    std::vector<typename LivingQuery<Real>::Chunk> chunks;
    query.list(chunks);
    rows_.resize(query.count());
    index_.assign(registry.indexCount(), {});
    parallelFor(chunks.size(), [&](std::size_t number) {
        const auto& chunk = chunks[number];
        readChunk<Real>(chunk, std::span(rows_).subspan(chunk.firstRow()), now);
        for (auto row = static_cast<std::uint32_t>(chunk.firstRow());
             const ecs::Entity entity : chunk.entities()) {
            index_[entity.index] = {entity.serial, row++};
        }
    });
    listTeams();
}

void AgentIndex::listTeams() {
    std::array<std::size_t, 256> numberOf{};
    teamCount_ = 0;
    newest_ = {};
    largestRadius_ = 0;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        const AgentView& agent = rows_[row];
        newest_ = std::max(newest_, agent.id);
        if (agent.hasFootprint()) {
            continue;
        }
        std::size_t& number = numberOf[indexOf(agent.team)];
        if (number == 0) {
            number = ++teamCount_;
            teams_.resize(std::max(teams_.size(), teamCount_));
            teams_[number - 1].id = agent.team;
            teams_[number - 1].all.clear();
            teams_[number - 1].exposed.clear();
        }
        teams_[number - 1].all.add({agent.position.xy(), agent.radius, row});
        if (agent.exposed) {
            teams_[number - 1].exposed.add({agent.position.xy(), agent.radius, row});
        }
        largestRadius_ = max(largestRadius_, agent.radius);
    }
}

void AgentIndex::mapTeams(const ecs::Registry& registry) {
    parallelFor(teamCount_, [this](std::size_t index) {
        Team& team = teams_[index];
        team.all.sort();
        team.exposed.sort();
    });
    countPursuers(registry);
}

void AgentIndex::countPursuers(const ecs::Registry& registry) {
    pursuers_.assign(rows_.size(), 0);
    for (const auto chunk : ecs::Query<const Brain, ecs::None<Dead>>(registry)) {
        for (const Brain& brain : chunk.get<Brain>()) {
            if (brain.contact == Contact::Seen && has(brain.target)) {
                ++pursuers_[index_[brain.target.index].row];
            }
        }
    }
}

template void AgentIndex::take<float>(const ecs::Registry&, Tick);
template void AgentIndex::take<Fixed>(const ecs::Registry&, Tick);

} // namespace muster
