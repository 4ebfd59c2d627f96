#include "core/agents/snapshot.h"

#include "core/jobs/jobs.h"

#include <new>

namespace muster {
namespace {

/// Rounded toward zero.
template <Number Real>
float inMarkUnits(Real metres) {
    if constexpr (std::same_as<Real, Fixed>) {
        const int units = metres.raw() / (Fixed::one / SearchRecord::perMetre);
        return static_cast<float>(units);
    } else {
        return static_cast<float>(static_cast<int>(metres * SearchRecord::perMetre));
    }
}

/// One that stands makes way for one that moves, unless it is a vehicle, which cannot step aside.
template <Number Real>
Real weightFactor(const Agent<Real>& agent) {
    constexpr Real third = as<Real>(1.0 / 3);
    static constexpr std::array<Real, 8> byRank{third, third, third, 1, 3, 3, 1, 1};
    const Rank rank = agent.motion->rank;
    return agent.wheels && rank == Rank::Resting ? 3 : byRank[indexOf(rank)];
}

template <Number Real>
NeighborRecord<Real> publishedOf(const Agent<Real>& agent) {
    const CrowdState<Real>& crowd = *agent.crowd;
    const Motion<Real>& motion = *agent.motion;
    return {.position = agent.pose->position.xy(),
            .velocity = motion.velocity.xy(),
            .wantedDirection = crowd.wantedDirection,
            .wantedSpeed = crowd.wantedSpeed,
            .radius = agent.physique->radius + agent.settings->presence.margin,
            .weight = agent.physique->mass * weightFactor(agent),
            .signal = crowd.signal,
            .pressure = crowd.pressure,
            .distanceLeft = crowd.distanceLeft,
            .goal = agent.goal->key,
            .rank = indexOf(motion.rank),
            .id = agent.identity->id,
            .room = crowd.room};
}

template <Number Real>
SearchRecord markOf(const Agent<Real>& agent, SnapshotSlot slot) {
    const Presence<Real>& presence = agent.settings->presence;
    const Vec3<Real> feet = agent.pose->position;
    const Real stretch = max(max(presence.lengthScale, presence.widthScale), 1);
    return {.x = inMarkUnits(feet.x),
            .y = inMarkUnits(feet.y),
            .radius = inMarkUnits((agent.physique->radius + presence.margin) * stretch),
            .slot = slot,
            .bottom = inMarkUnits(feet.z - presence.margin),
            .top = inMarkUnits(feet.z + agent.physique->height + presence.margin),
            .groupBit = presence.groupBit,
            .heededGroups = presence.heededGroups};
}

} // namespace

template <Number Real>
void Snapshot<Real>::take(ecs::Registry& registry) {
    chunks_.clear();
    std::size_t count = 0;
    bool elliptical = false;
    for (const auto chunk : AgentQuery<Real>(registry)) {
        chunks_.push_back({firstAgentOf<Real>(chunk), count, chunk.size()});
        count += chunk.size();
        elliptical = elliptical || chunks_.back().first.settings->presence.elliptical();
    }
    places_.resize(count);
    homes_.resize(count);
    published_.resize(count);
    marks_.resize(count);
    northings_.resize(count + maxLanes);
    ellipses_.resize(elliptical ? count : 0);
    if (count > 0) {
        locate();
        grid_.sort(places_);
        publish();
        countStirring();
    }
}

template <Number Real>
void Snapshot<Real>::locate() {
    parallelFor(chunks_.size(), [this](std::size_t index) {
        const Chunk& chunk = chunks_[index];
        for (std::size_t row = 0; row < chunk.size; ++row) {
            const Vec3<Real>& feet = chunk.first.pose[row].position;
            places_[chunk.offset + row] = {static_cast<std::int16_t>(rowAt(inMarkUnits(feet.y))),
                                           static_cast<std::int16_t>(columnAt(inMarkUnits(feet.x)))};
        }
    });
}

template <Number Real>
void Snapshot<Real>::publish() {
    parallelFor(chunks_.size(), [this](std::size_t index) {
        Chunk chunk = chunks_[index];
        const Presence<Real>& presence = chunk.first.settings->presence;
        for (std::size_t row = 0; row < chunk.size; ++row) {
            // Neighbours in a chunk are far apart in the snapshot, so each write would wait for its line.
            constexpr std::size_t lookAhead = 12;
            const SnapshotSlot later =
                grid_.slotOf(std::min(chunk.offset + row + lookAhead, marks_.size() - 1));
            __builtin_prefetch(&published_[later]);
            __builtin_prefetch(&marks_[later]);
            __builtin_prefetch(&homes_[later]);

            const Agent<Real> agent = chunk.first + row;
            const SnapshotSlot slot = grid_.slotOf(chunk.offset + row);
            const Home home{.chunk = static_cast<std::uint32_t>(index),
                            .row = static_cast<std::uint16_t>(row),
                            .excused = agent.pinned || (agent.updateRate && agent.updateRate->coasts),
                            .settled = agent.settled(),
                            .routed = agent.nav && !agent.goal->straight};
            homes_[slot] = home;
            // In place: a copy would be read back wider than it was written, and wait for every earlier
            // write.
            const SearchRecord& mark = *new (&marks_[slot]) SearchRecord(markOf(agent, slot));
            new (&published_[slot]) NeighborRecord<Real>(publishedOf(agent));
            northings_[slot] = mark.y;
            chunk.settled += home.settled ? 1 : 0;
            chunk.largestRadius = std::max(chunk.largestRadius, mark.radius);
            if (!ellipses_.empty()) {
                const Real radius = published_[slot].radius;
                ellipses_[slot] = {agent.pose->heading, radius * presence.lengthScale,
                                   radius * presence.widthScale};
            }
        }
        chunks_[index] = chunk;
    });
    largestRadius_ = std::ranges::max(chunks_, {}, &Chunk::largestRadius).largestRadius;
}

template <Number Real>
void Snapshot<Real>::countStirring() {
    stirringBefore_.clear();
    if (std::ranges::all_of(chunks_, [](const Chunk& chunk) { return chunk.settled == 0; }) ||
        std::ranges::all_of(chunks_, [](const Chunk& chunk) { return chunk.settled == chunk.size; })) {
        return;
    }
    stirringBefore_.resize(homes_.size() + 1);
    int count = 0;
    for (std::size_t slot = 0; slot < homes_.size(); ++slot) {
        count += homes_[slot].settled ? 0 : 1;
        stirringBefore_[slot + 1] = count;
    }
}

template <Number Real>
bool Snapshot<Real>::seesStirring(SnapshotSlot slot) const {
    const SearchRecord& mark = marks_[slot];
    // The search rounds distances down by up to 2%.
    const Real range = chunks_[homes_[slot].chunk].first.settings->crowd.range * Real(1.05);
    const float reach = inMarkUnits(range) + mark.radius * 1.1F + largestRadius_;
    const auto stirs = [&](const SlotGrid::Row& row) {
        const SlotSpan near = row.slotsIn(row.cellsOver(columnAt(mark.x - reach), columnAt(mark.x + reach)));
        return stirringBefore_[near.end] > stirringBefore_[near.begin];
    };
    return std::ranges::any_of(grid_.rows(rowAt(mark.y - reach), rowAt(mark.y + reach)), stirs);
}

template <Number Real>
std::optional<SnapshotSlot> Snapshot<Real>::find(AgentId id) const {
    const auto found = std::ranges::find(published_, id, &NeighborRecord<Real>::id);
    return found == published_.end() ? std::nullopt
                                     : std::optional(static_cast<SnapshotSlot>(found - published_.begin()));
}

template class Snapshot<float>;
template class Snapshot<Fixed>;

} // namespace muster
