#include "core/agents/snapshot.h"

#include "core/agents/capsule.h"
#include "core/agents/storage_order.h"
#include "core/jobs/jobs.h"
#include "core/platform/compiler.h"

#include <cstring>
#include <new>

namespace muster {
namespace {

/// Rounded toward zero.
template <Number Real>
float inSearchUnits(Real metres) {
    if constexpr (std::same_as<Real, Fixed>) {
        const int units = metres.raw() / (Fixed::one / SearchRecord::perMetre);
        return static_cast<float>(units);
    } else {
        return static_cast<float>(static_cast<int>(metres * SearchRecord::perMetre));
    }
}

/// One that stands makes way for one that moves, unless it is a vehicle, which cannot step aside.
template <Number Real>
Real weightFactor(Rank rank, bool hasWheels) {
    constexpr Real light = as<Real>(1.0 / 3);
    constexpr Real heavy = 3;
    switch (rank) {
    case Rank::Resting:
        return hasWheels ? heavy : light;
    case Rank::Waiting:
    case Rank::GivingWay:
        return light;
    case Rank::Homing:
    case Rank::Leading:
        return heavy;
    case Rank::Moving:
    case Rank::Holding:
    case Rank::Unyielding:
        break;
    }
    return 1;
}

template <Number Real>
NeighborRecord<Real> neighborRecordOf(const Agent<Real>& first, std::size_t row, Real margin) {
    const CrowdState<Real>& crowd = first.crowd[row];
    const Motion<Real>& motion = first.motion[row];
    return {.position = first.pose[row].position.xy(),
            .velocity = motion.velocity.xy(),
            .wantedDirection = crowd.wantedDirection,
            .wantedSpeed = crowd.wantedSpeed,
            .radius = first.collider[row].radius + margin,
            .weight = first.collider[row].mass * weightFactor<Real>(motion.rank, first.wheels),
            .signal = crowd.signal,
            .pressure = crowd.pressure,
            .distanceLeft = crowd.distanceLeft,
            .goal = first.goalState[row].key,
            .rank = indexOf(motion.rank),
            .id = first.identity[row].id,
            .room = crowd.room};
}

template <Number Real>
SearchRecord searchRecordOf(const Pose<Real>& pose, const AgentBody<Real>& collider,
                            const AvoidanceShape<Real>& shape, SnapshotSlot slot) {
    const Vec3<Real> feet = pose.position;
    const Real stretch = max(max(shape.lengthScale, shape.widthScale), 1);
    const Real height = tiltedHeight(collider.radius, collider.height, pose.tilt);
    return {.x = inSearchUnits(feet.x),
            .y = inSearchUnits(feet.y),
            .radius = inSearchUnits((collider.radius + shape.margin) * stretch),
            .slot = slot,
            .bottom = inSearchUnits(feet.z - shape.margin),
            .top = inSearchUnits(feet.z + height + shape.margin),
            .groupBit = shape.groupBit,
            .heededGroups = shape.heededGroups};
}

} // namespace

template <Number Real>
void Snapshot<Real>::take(ecs::Registry& registry) {
    std::vector<typename AgentQuery<Real>::Chunk> listed;
    listByPlace(AgentQuery<Real>(registry), listed);
    chunks_.resize(listed.size());
    std::size_t count = 0;
    bool elliptical = false;
    for (std::size_t index = 0; const auto& chunk : listed) {
        chunks_[index++].offset = std::exchange(count, count + chunk.size());
        elliptical =
            elliptical || chunk.front().template get<ecs::Shared<MoveSettings<Real>>>().shape.elliptical();
    }
    places_.resize(count);
    infos_.resize(count);
    stirring_.resize(count);
    neighborRecords_.resize(count);
    searchRecords_.resize(count);
    searchYs_.resize(count + maxLanes);
    ellipses_.resize(elliptical ? count : 0);
    if (count > 0) {
        locate(listed);
        grid_.sort(places_);
        fillRecords();
        findUnsettled();
    }
}

template <Number Real>
void Snapshot<Real>::locate(std::span<const typename AgentQuery<Real>::Chunk> listed) {
    parallelFor(listed.size(), [&](std::size_t index) {
        Chunk& chunk = chunks_[index];
        chunk = {firstAgentOf<Real>(listed[index]), chunk.offset, listed[index].size()};
        const Pose<Real>* next =
            &listed[std::min(index + 2, listed.size() - 1)].front().template get<Pose<Real>>();
        for (std::size_t row = 0; row < chunk.size; ++row) {
            prefetchRow(row, std::tuple(next));
            const Vec3<Real>& feet = chunk.first.pose[row].position;
            places_[chunk.offset + row] = {static_cast<std::int16_t>(rowAt(inSearchUnits(feet.y))),
                                           static_cast<std::int16_t>(columnAt(inSearchUnits(feet.x)))};
        }
    });
}

template <Number Real>
MUSTER_FLATTEN void Snapshot<Real>::fillRecordsOf(std::size_t index) {
    Chunk chunk = chunks_[index];
    const Agent<Real>& first = chunks_[index].first;
    // A copy, which no store in the loop can change.
    const AvoidanceShape<Real> shape = first.settings->shape;
    const bool allSkipMove = first.pinned || first.crossing;
    const Agent<Real>& next = chunks_[std::min(index + 1, chunks_.size() - 1)].first;
    const std::tuple nextColumns{&next.identity[0], &next.collider[0], &next.pose[0],     &next.motion[0],
                                 &next.crowd[0],    &next.intent[0],   &next.goalState[0]};
    for (std::size_t row = 0; row < chunk.size; ++row) {
        // Adjacent rows of a chunk lie far apart in the snapshot, so each write would miss the cache.
        constexpr std::size_t lookAhead = 12;
        const SnapshotSlot later =
            grid_.slotOf(std::min(chunk.offset + row + lookAhead, searchRecords_.size() - 1));
        prefetchLine(&neighborRecords_[later]);
        prefetchLine(&searchRecords_[later]);
        prefetchLine(&infos_[later]);
        prefetchRow(row, nextColumns);

        const SnapshotSlot slot = grid_.slotOf(chunk.offset + row);
        // Neither takes a branch, which in a battle no CPU could predict.
        const Motion<Real>& motion = first.motion[row];
        const bool still =
            max(max(abs(motion.velocity.x), abs(motion.velocity.y)), first.crowd[row].wantedSpeed) <= 0;
        const SlotInfo info{.chunk = static_cast<std::uint32_t>(index),
                            .row = static_cast<std::uint16_t>(row),
                            .skipsMove = allSkipMove || (first.updateRate && first.updateRate[row].coasts),
                            .settled = first.goalState[row].settled && (first + row).settled(),
                            .routed = first.nav && !first.intent[row].straight,
                            .idle = static_cast<int>(still) > static_cast<int>(motion.rank != Rank::Resting)};
        infos_[slot] = info;
        stirring_[slot] = static_cast<Stirring>(!still);
        // Built in place: copying a temporary would read it back in wider pieces than it was written in,
        // which stalls until every earlier write has finished.
        const SearchRecord& record = *new (&searchRecords_[slot]) SearchRecord(
            searchRecordOf(first.pose[row], first.collider[row], shape, slot));
        new (&neighborRecords_[slot]) NeighborRecord<Real>(neighborRecordOf(first, row, shape.margin));
        searchYs_[slot] = record.y;
        chunk.settled += info.settled ? 1 : 0;
        chunk.spread.add({record.radius, record.bottom, record.top, record.groupBit, record.heededGroups});
        if (!ellipses_.empty()) {
            const Real radius = neighborRecords_[slot].radius;
            ellipses_[slot] = {first.pose[row].heading, radius * shape.lengthScale,
                               radius * shape.widthScale};
        }
    }
    chunks_[index] = chunk;
}

template <Number Real>
void Snapshot<Real>::fillRecords() {
    parallelFor(chunks_.size(), [this](std::size_t index) { fillRecordsOf(index); });
    spread_ = {};
    for (const Chunk& chunk : chunks_) {
        spread_.add(chunk.spread);
    }
}

template <Number Real>
void Snapshot<Real>::findUnsettled() {
    if (std::ranges::all_of(chunks_, [](const Chunk& chunk) { return chunk.settled == 0; }) ||
        std::ranges::all_of(chunks_, [](const Chunk& chunk) { return chunk.settled == chunk.size; })) {
        nextUnsettled_.clear();
        return;
    }
    nextUnsettled_.resize(infos_.size());
    parallelFor(grid_.rows().size(), [this](std::size_t index) {
        const SlotSpan slots = grid_.rows()[index].slots;
        prefetchRuns(slots.end - slots.begin, infos_.data() + slots.begin,
                     nextUnsettled_.data() + slots.begin);
        for (SnapshotSlot slot = slots.end - 1, next = slots.end; slot >= slots.begin; --slot) {
            next = infos_[slot].settled ? next : slot;
            nextUnsettled_[slot] = next;
        }
    });
}

template <Number Real>
bool Snapshot<Real>::hasUnsettledInRange(SnapshotSlot slot) const {
    const SearchRecord& record = searchRecords_[slot];
    // The search rounds distances down by up to 2%, so it can find an agent just past the range. Smaller
    // margins would miss that agent, and larger ones only skip fewer moves.
    constexpr auto rangeMargin = as<Real>(1.05);
    constexpr float radiusMargin = 1.1F;
    const Real range = chunks_[infos_[slot].chunk].first.settings->crowd.range * rangeMargin;
    const float reach = inSearchUnits(range) + record.radius * radiusMargin + largestRadius();
    const auto hasUnsettled = [&](const SlotGrid::Row& row) {
        const SlotSpan nearby =
            row.slotsIn(row.cellsOver(columnAt(record.x - reach), columnAt(record.x + reach)));
        return nearby.begin < nearby.end && nextUnsettled_[nearby.begin] < nearby.end;
    };
    return std::ranges::any_of(grid_.rows(rowAt(record.y - reach), rowAt(record.y + reach)), hasUnsettled);
}

template <Number Real>
MUSTER_FLATTEN bool Snapshot<Real>::areStill(int south, int north, int west, int east) const {
    return std::ranges::all_of(grid_.rows(south, north), [&](const SlotGrid::Row& row) {
        const SlotSpan slots = row.slotsIn(row.cellsOver(west, east));
        return std::memchr(stirring_.data() + slots.begin, indexOf(Stirring::Yes), slots.end - slots.begin) ==
               nullptr;
    });
}

template <Number Real>
std::optional<SnapshotSlot> Snapshot<Real>::find(AgentId id) const {
    const auto found = std::ranges::find(neighborRecords_, id, &NeighborRecord<Real>::id);
    return found == neighborRecords_.end()
               ? std::nullopt
               : std::optional(static_cast<SnapshotSlot>(found - neighborRecords_.begin()));
}

template class Snapshot<float>;
template class Snapshot<Fixed>;

} // namespace muster
