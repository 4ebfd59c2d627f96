// What agents know of each other during a tick: a read-only copy, sorted by place.
//
// Each agent has a slot, which indexes several parallel arrays. The neighbour search reads only the small
// search records. The larger neighbour records are read for the few agents that it finds.
#pragma once

#include "core/agents/agent.h"
#include "core/agents/slot_grid.h"
#include "core/base/large_blocks.h"
#include "core/base/prefetch.h"
#include "core/math/lane_array.h"
#include "core/platform/compiler.h"

#include <bit>
#include <vector>

namespace muster {

/// What an agent shows to its neighbours. It fills one cache line, which lanes read 16 bytes at a time.
template <Number Real>
struct alignas(cacheLineBytes) NeighborRecord {
    Vec2<Real> position;
    Vec2<Real> velocity;

    Vec2<Real> wantedDirection;
    Real wantedSpeed;
    Real radius;

    /// Its mass, times a factor for its rank.
    Real weight;
    Real signal;
    Real pressure;
    Real distanceLeft;

    GoalKey goal;
    std::int32_t rank;
    AgentId id;
    Real room;
};

/// The avoidance shape of an agent that is not round. Its length and width are radii.
template <Number Real>
struct Ellipse {
    Vec2<Real> heading;
    Real length;
    Real width;
};

/// What the neighbour search reads. Lengths are in search units: whole numbers of 1/64 m, the same for float
/// and fixed runs. Floats hold them exactly, and every instruction set multiplies floats quickly.
struct alignas(32) SearchRecord {
    static constexpr int perMetre = 64;

    float x;
    float y;
    float radius;
    SnapshotSlot slot;

    float bottom;
    float top;
    std::int32_t groupBit;
    std::int32_t heededGroups;
};

/// Both take search units.
inline int rowAt(float y) {
    return static_cast<int>(y) >> std::countr_zero(gridRowDepth * SearchRecord::perMetre);
}
inline int columnAt(float x) {
    return static_cast<int>(x) >> std::countr_zero(unsigned{SearchRecord::perMetre});
}

template <Number Real>
class Snapshot {
public:
    /// Runs on the threads of the caller's arena. The snapshot points into `registry` until that changes.
    void take(ecs::Registry& registry);

    SnapshotSlot size() const { return static_cast<SnapshotSlot>(searchRecords_.size()); }
    const Agent<Real>& firstOfChunk(SnapshotSlot slot) const { return chunks_[infos_[slot].chunk].first; }
    std::size_t rowInChunk(SnapshotSlot slot) const { return infos_[slot].row; }
    Agent<Real> agent(SnapshotSlot slot) const { return firstOfChunk(slot) + rowInChunk(slot); }
    /// Starts to load an agent's fragments, which lie far from those of the slots beside it.
    MUSTER_ALWAYS_INLINE void prefetch(SnapshotSlot slot) const {
        const Agent<Real>& first = chunks_[infos_[slot].chunk].first;
        const std::size_t row = infos_[slot].row;
        prefetchWhole(first.pose[row], first.motion[row], first.crowd[row], first.intent[row],
                      first.goalState[row]);
        if (infos_[slot].routed) {
            prefetchWhole(first.identity[row], first.collider[row], first.nav[row]);
        }
        if (first.maneuver) {
            prefetchWhole(first.maneuver[row]);
        }
        if (first.updateRate) {
            prefetchWhole(first.updateRate[row]);
        }
    }
    /// For `areStill`.
    MUSTER_ALWAYS_INLINE void prefetchStirring(SlotSpan slots) const {
        prefetchRuns(slots.end - slots.begin, stirring_.data() + slots.begin);
    }
    /// Blocks go east along a row, so the next one's neighbours follow this one's.
    MUSTER_ALWAYS_INLINE void prefetchEastOf(SnapshotSlot slot, int blockWidth) const {
        const SnapshotSlot ahead = blockWidth + blockWidth / 4;
        if (slot + ahead < size()) {
            prefetchRuns(ahead, &neighborRecords_[slot], &searchRecords_[slot], &searchYs_[slot]);
        }
    }
    /// False for an agent that is pinned or on a link, that coasts through this tick, or that has settled
    /// along with all the agents in its range.
    bool makesFullMove(SnapshotSlot slot) const {
        const SlotInfo info = infos_[slot];
        return !info.skipsMove && (!info.settled || (!nextUnsettled_.empty() && hasUnsettledInRange(slot)));
    }
    /// Whether it stood still in its last move, with nowhere to go and no ground to hold.
    bool isIdle(SnapshotSlot slot) const { return infos_[slot].idle; }
    /// Whether nobody in those rows and columns moves, or wants to. All four are included.
    bool areStill(int south, int north, int west, int east) const;
    std::optional<SnapshotSlot> find(AgentId id) const;

    std::span<const NeighborRecord<Real>> neighborRecords() const { return neighborRecords_; }
    std::span<const SearchRecord> searchRecords() const { return searchRecords_; }
    /// The search records' y values, side by side, with room to load a whole register from any slot.
    const float* searchYs() const { return searchYs_.data(); }
    /// Empty when every agent's avoidance shape is its collider.
    std::span<const Ellipse<Real>> ellipses() const { return ellipses_; }

    const SlotGrid& grid() const { return grid_; }
    float largestRadius() const { return spread_.largestRadius; }
    /// Whether each heeds every other, and overlaps it in height, as on level ground with nobody in the air.
    bool allMeet() const {
        return spread_.highestBottom < spread_.lowestTop && (spread_.groups & ~spread_.heededByAll) == 0;
    }

private:
    /// How far the search records of some agents differ.
    struct Spread {
        float largestRadius = 0;
        float highestBottom = std::numeric_limits<float>::lowest();
        float lowestTop = std::numeric_limits<float>::max();
        std::int32_t groups = 0;
        std::int32_t heededByAll = -1;

        void add(const Spread& other) {
            *this = {std::max(largestRadius, other.largestRadius),
                     std::max(highestBottom, other.highestBottom), std::min(lowestTop, other.lowestTop),
                     groups | other.groups, heededByAll & other.heededByAll};
        }
    };

    struct Chunk {
        Agent<Real> first;
        std::size_t offset = 0;
        std::size_t size = 0;
        Spread spread{};
        std::size_t settled = 0;
    };

    /// Where a slot's fragments are, and whether it needs a full move.
    struct SlotInfo {
        std::uint32_t chunk = 0;
        std::uint16_t row = 0;
        bool skipsMove : 1 = false;
        bool settled : 1 = false;
        bool routed : 1 = false;
        bool idle : 1 = false;
    };

    /// Whether one moves or wants to. A byte each, so that many are tested at once.
    enum class Stirring : std::uint8_t { No, Yes };

    bool hasUnsettledInRange(SnapshotSlot slot) const;

    void locate(std::span<const typename AgentQuery<Real>::Chunk> listed);
    void fillRecords();
    void fillRecordsOf(std::size_t index);
    void findUnsettled();

    std::vector<Chunk> chunks_;
    /// In the order of the chunks. The other arrays are indexed by slot.
    LargeVector<SlotGrid::Place> places_;
    SlotGrid grid_;
    LargeVector<SlotInfo> infos_;
    LargeVector<NeighborRecord<Real>> neighborRecords_;
    LargeVector<SearchRecord> searchRecords_;
    LargeVector<float> searchYs_;
    LargeVector<Stirring> stirring_;
    LargeVector<Ellipse<Real>> ellipses_;
    /// For each slot, the first of its row from there on that has not settled, or the row's end. Empty if all
    /// have, or none.
    LargeVector<SnapshotSlot> nextUnsettled_;
    Spread spread_;
};

} // namespace muster
