#include "core/agents/snapshot.h"

#include "core/jobs/jobs.h"

#include <cstring>
#include <numeric>

namespace muster {
namespace {

constexpr int cellShift = std::countr_zero(unsigned{Mark::perMetre});

/// Rounded toward zero.
template <Number Real>
int inMarkUnits(Real metres) {
    if constexpr (std::same_as<Real, Fixed>) {
        return metres.raw() / (Fixed::one / Mark::perMetre);
    } else {
        return static_cast<int>(metres * Mark::perMetre);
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
Published<Real> publishedOf(const Agent<Real>& agent) {
    const Crowding<Real>& crowding = *agent.crowding;
    const Motion<Real>& motion = *agent.motion;
    return {.position = agent.pose->position.xy(),
            .velocity = motion.velocity.xy(),
            .wantedDirection = crowding.wantedDirection,
            .wantedSpeed = crowding.wantedSpeed,
            .radius = agent.physique->radius + agent.settings->presence.margin,
            .weight = agent.physique->mass * weightFactor(agent),
            .signal = crowding.signal,
            .pressure = crowding.pressure,
            .distanceLeft = crowding.distanceLeft,
            .goal = agent.goal->key,
            .rank = indexOf(motion.rank),
            .id = agent.identity->id,
            .room = crowding.room};
}

template <Number Real>
Mark markOf(const Agent<Real>& agent) {
    const Presence<Real>& presence = agent.settings->presence;
    const Vec3<Real> feet = agent.pose->position;
    const auto units = [](Real metres) { return static_cast<float>(inMarkUnits(metres)); };
    const Real stretch = max(max(presence.lengthScale, presence.widthScale), 1);
    return {.x = units(feet.x),
            .y = units(feet.y),
            .radius = units((agent.physique->radius + presence.margin) * stretch),
            .hiddenAfter = 0,
            .bottom = units(feet.z - presence.margin),
            .top = units(feet.z + agent.physique->height + presence.margin),
            .groupBit = presence.groupBit,
            .heededGroups = presence.heededGroups};
}

/// A stable counting sort. Returns the smallest key, and leaves where each key's entries end in `ends`.
template <typename Entry>
int sortBy(std::int16_t Entry::* key, const std::vector<Entry>& from, std::vector<Entry>& to,
           std::vector<SnapshotSlot>& ends) {
    int smallest = from.front().*key;
    int largest = smallest;
    for (const Entry& entry : from) {
        smallest = std::min<int>(smallest, entry.*key);
        largest = std::max<int>(largest, entry.*key);
    }
    ends.assign(largest - smallest + 1, 0);
    for (const Entry& entry : from) {
        ++ends[entry.*key - smallest];
    }
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);
    to.resize(from.size());
    for (const Entry& entry : from) {
        to[ends[entry.*key - smallest]++] = entry;
    }
    return smallest;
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
    sorted_.resize(count);
    published_.resize(count);
    marks_.resize(count);
    columns_.resize(count);
    settled_.resize(count);
    ellipses_.resize(elliptical ? count : 0);
    rows_.clear();
    if (count > 0) {
        locate();
        sort();
        publish();
        hideOverflow();
        listStirring();
    }
}

template <Number Real>
void Snapshot<Real>::locate() {
    parallelFor(chunks_.size(), [this](std::size_t index) {
        const Chunk& chunk = chunks_[index];
        for (std::uint32_t row = 0; row < chunk.size; ++row) {
            const Vec3<Real>& feet = chunk.first.pose[row].position;
            sorted_[chunk.offset + row] = {static_cast<std::int16_t>(inMarkUnits(feet.y) >> rowShift),
                                           static_cast<std::int16_t>(inMarkUnits(feet.x) >> cellShift),
                                           static_cast<std::uint32_t>(index), row};
        }
    });
}

// Two passes need no table of cells, so the cost does not grow with the map's area.
template <Number Real>
void Snapshot<Real>::sort() {
    sortBy(&Entry::column, sorted_, byColumn_, counts_);
    firstRow_ = sortBy(&Entry::row, byColumn_, sorted_, counts_);
    SnapshotSlot begin = 0;
    for (const SnapshotSlot end : counts_) {
        rows_.push_back({std::exchange(begin, end), end});
    }
    slotOfRow_.resize(sorted_.size());
    for (SnapshotSlot slot = 0; slot < size(); ++slot) {
        slotOfRow_[chunks_[sorted_[slot].chunk].offset + sorted_[slot].rowInChunk] = slot;
        columns_[slot] = sorted_[slot].column;
    }
}

template <Number Real>
void Snapshot<Real>::publish() {
    parallelFor(chunks_.size(), [this](std::size_t index) {
        const Chunk chunk = chunks_[index];
        const Presence<Real>& presence = chunk.first.settings->presence;
        float largestRadius = 0;
        for (std::size_t row = 0; row < chunk.size; ++row) {
            const Agent<Real> agent = chunk.first + row;
            const SnapshotSlot slot = slotOfRow_[chunk.offset + row];
            published_[slot] = publishedOf(agent);
            marks_[slot] = markOf(agent);
            settled_[slot] = agent.settled() ? 1 : 0;
            largestRadius = std::max(largestRadius, marks_[slot].radius);
            if (!ellipses_.empty()) {
                const Real radius = published_[slot].radius;
                ellipses_[slot] = {agent.pose->heading, radius * presence.lengthScale,
                                   radius * presence.widthScale};
            }
        }
        chunks_[index].largestRadius = largestRadius;
    });
    largestRadius_ = std::ranges::max(chunks_, {}, &Chunk::largestRadius).largestRadius;
}

template <Number Real>
void Snapshot<Real>::hideOverflow() {
    for (const SnapshotRow row : rows_) {
        for (SnapshotSlot slot = row.begin + seenPerCell; slot < row.end; ++slot) {
            const std::int16_t column = columns_[slot];
            if (columns_[slot - seenPerCell] == column) {
                Mark& lastSeen = marks_[slot - 1];
                while (slot < row.end && columns_[slot] == column) {
                    ++lastSeen.hiddenAfter;
                    ++slot;
                }
            }
        }
    }
}

template <Number Real>
void Snapshot<Real>::listStirring() {
    stirring_.clear();
    stirringRows_.clear();
    if (std::memchr(settled_.data(), 1, settled_.size()) == nullptr) {
        return;
    }
    for (const SnapshotRow row : rows_) {
        const auto begin = static_cast<SnapshotSlot>(stirring_.size());
        for (SnapshotSlot slot = row.begin; slot < row.end; ++slot) {
            if (settled_[slot] == 0) {
                stirring_.push_back(columns_[slot]);
            }
        }
        stirringRows_.push_back({begin, static_cast<SnapshotSlot>(stirring_.size())});
    }
}

template <Number Real>
bool Snapshot<Real>::seesStirring(SnapshotSlot slot) const {
    const Mark& mark = marks_[slot];
    // The search rounds distances down by up to 2%.
    const Real range = chunks_[sorted_[slot].chunk].first.settings->crowd.range * Real(1.05);
    const float reach = static_cast<float>(inMarkUnits(range)) + mark.radius * 1.1F + largestRadius_;
    const int west = static_cast<int>(mark.x - reach) >> cellShift;
    const int east = static_cast<int>(mark.x + reach) >> cellShift;
    const int last = std::min(rowAt(mark.y + reach), static_cast<int>(rows_.size()) - 1);
    for (int index = std::max(rowAt(mark.y - reach), 0); index <= last; ++index) {
        const auto end = stirring_.begin() + stirringRows_[index].end;
        const auto nearest = std::lower_bound(stirring_.begin() + stirringRows_[index].begin, end, west);
        if (nearest != end && *nearest <= east) {
            return true;
        }
    }
    return false;
}

template <Number Real>
std::optional<SnapshotSlot> Snapshot<Real>::find(AgentId id) const {
    const auto found = std::ranges::find(published_, id, &Published<Real>::id);
    return found == published_.end() ? std::nullopt
                                     : std::optional(static_cast<SnapshotSlot>(found - published_.begin()));
}

template class Snapshot<float>;
template class Snapshot<Fixed>;

} // namespace muster
