#include "core/behavior/census.h"

#include "core/ecs/query.h"
#include "core/jobs/jobs.h"

namespace muster {
namespace {

template <Number Real>
using Counted = ecs::Query<const Identity, const Physique<Real>, const Pose<Real>, const Motion<Real>,
                           ecs::Optional<const Vitals>, ecs::Optional<const Enlisted>, ecs::None<Dead>>;

/// Truncates, which takes a third of the time of rounding.
Fixed sighted(float value) {
    return Fixed::fromRaw(static_cast<std::int32_t>(value * Fixed::one));
}

Fixed sighted(Fixed value) {
    return value;
}

template <Number Real>
Vec2x sighted(Vec2<Real> v) {
    return {sighted(v.x), sighted(v.y)};
}

template <Number Real>
void readChunk(const typename Counted<Real>::Chunk& chunk, std::span<Sighting> rows, Tick now) {
    const auto entities = chunk.entities();
    const auto identities = chunk.template get<Identity>();
    const auto physiques = chunk.template get<Physique<Real>>();
    const auto poses = chunk.template get<Pose<Real>>();
    const auto motions = chunk.template get<Motion<Real>>();
    const auto vitals = chunk.template get<Vitals>();
    const auto enlisted = chunk.template get<Enlisted>();
    for (std::size_t row = 0; row < entities.size(); ++row) {
        rows[row] = {.position =
                         withHeight(sighted(poses[row].position.xy()), sighted(poses[row].position.z)),
                     .radius = sighted(physiques[row].radius),
                     .height = sighted(physiques[row].height),
                     .velocity = sighted(motions[row].velocity.xy()),
                     .heading = sighted(poses[row].heading),
                     .entity = entities[row],
                     .id = identities[row].id,
                     .squad = enlisted.empty() ? SquadId::None : enlisted[row].squad,
                     .archetype = identities[row].archetype,
                     .team = identities[row].team,
                     .exposed = !vitals.empty() && now < vitals[row].exposedUntil};
    }
}

} // namespace

template <Number Real>
void Census::take(const ecs::Registry& registry, Tick now) {
    const Counted<Real> query(registry);
    std::vector<typename Counted<Real>::Chunk> chunks;
    query.list(chunks);
    rows_.resize(query.count());
    parallelFor(chunks.size(), [&](std::size_t index) {
        const auto& chunk = chunks[index];
        readChunk<Real>(chunk, std::span(rows_).subspan(chunk.firstRow()), now);
    });
    indexRows();
}

void Census::indexRows() {
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        const std::uint32_t index = rows_[row].entity.index;
        if (index >= rowOf_.size()) {
            rowOf_.resize(index + 1);
        }
        rowOf_[index] = row;
    }
}

void Census::mapTeams(const ecs::Registry& registry) {
    std::array<std::size_t, 256> numberOf{};
    teamCount_ = 0;
    largestRadius_ = 0;
    for (std::uint32_t row = 0; row < rows_.size(); ++row) {
        const Sighting& agent = rows_[row];
        std::size_t& number = numberOf[indexOf(agent.team)];
        if (number == 0) {
            number = ++teamCount_;
            teams_.resize(std::max(teams_.size(), teamCount_));
            teams_[number - 1].id = agent.team;
        }
        teams_[number - 1].all.add({agent.position.xy(), row});
        if (agent.exposed) {
            teams_[number - 1].exposed.add({agent.position.xy(), row});
        }
        largestRadius_ = max(largestRadius_, agent.radius);
    }
    parallelFor(teamCount_, [this](std::size_t index) {
        Team& team = teams_[index];
        team.all.sort();
        team.exposed.sort();
    });
    for (const auto chunk : ecs::Query<const Mind, ecs::None<Dead>>(registry)) {
        for (const Mind& mind : chunk.get<Mind>()) {
            if (mind.contact == Contact::Seen && find(mind.target)) {
                ++rows_[rowOf_[mind.target.index]].pursuers;
            }
        }
    }
}

template void Census::take<float>(const ecs::Registry&, Tick);
template void Census::take<Fixed>(const ecs::Registry&, Tick);

} // namespace muster
