// What agents know of each other during a tick: a read-only copy, sorted by place.
#pragma once

#include "core/agents/agent.h"
#include "core/agents/slot_grid.h"
#include "core/math/lane_array.h"

#include <bit>
#include <vector>

namespace muster {

/// One cache line, read four fields at a time.
template <Number Real>
struct alignas(64) NeighborRecord {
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

template <Number Real>
struct Ellipse {
    Vec2<Real> heading;
    Real length;
    Real width;
};

/// What the neighbour search reads. Lengths are whole numbers of 1/64 m, the same for float and fixed runs.
/// They are held in floats, which are exact for them and which every instruction set multiplies quickly.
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

/// The grid's rows are 4 m deep and its columns 1 m wide. Both take the units of a mark.
inline int rowAt(float y) {
    return static_cast<int>(y) >> std::countr_zero(4U * SearchRecord::perMetre);
}
inline int columnAt(float x) {
    return static_cast<int>(x) >> std::countr_zero(unsigned{SearchRecord::perMetre});
}

template <Number Real>
class Snapshot {
public:
    /// Runs on the threads of the caller's arena. The snapshot points into `registry` until that changes.
    void take(ecs::Registry& registry);

    SnapshotSlot size() const { return static_cast<SnapshotSlot>(marks_.size()); }
    Agent<Real> agent(SnapshotSlot slot) const {
        return chunks_[homes_[slot].chunk].first + homes_[slot].row;
    }
    /// Starts to load an agent's fragments, which lie far from those of the slots beside it.
    /// False, and loads nothing, for one that is pinned or coasts.
    [[gnu::always_inline]] bool prefetch(SnapshotSlot slot) const {
        if (homes_[slot].excused) {
            return false;
        }
        const Agent<Real>& first = chunks_[homes_[slot].chunk].first;
        const std::size_t row = homes_[slot].row;
        prefetchWhole(first.physique[row], first.pose[row], first.motion[row], first.crowd[row],
                      first.goal[row]);
        if (homes_[slot].routed) {
            prefetchWhole(first.nav[row]);
        }
        if (first.focus) {
            prefetchWhole(first.focus[row]);
        }
        if (first.updateRate) {
            prefetchWhole(first.updateRate[row]);
        }
        return true;
    }
    /// Blocks go east along a row, so the next one's neighbours follow this one's.
    [[gnu::always_inline]] void prefetchEastOf(SnapshotSlot slot) const {
        constexpr SnapshotSlot ahead = 16;
        for (const SnapshotSlot end = std::min(slot + ahead, size()); slot < end; ++slot) {
            __builtin_prefetch(&published_[slot]);
            __builtin_prefetch(&marks_[slot]);
        }
    }
    /// False for one that is pinned, that coasts through this tick, or that has settled with nobody stirring
    /// in its range.
    bool makesFullMove(SnapshotSlot slot) const {
        const Home home = homes_[slot];
        return !home.excused && (!home.settled || (!stirringBefore_.empty() && seesStirring(slot)));
    }
    std::optional<SnapshotSlot> find(AgentId id) const;

    std::span<const NeighborRecord<Real>> published() const { return published_; }
    std::span<const SearchRecord> marks() const { return marks_; }
    /// Each mark's y, side by side, with room to load a whole register from any slot.
    const float* northings() const { return northings_.data(); }
    /// Empty when every agent's avoidance shape is its collider.
    std::span<const Ellipse<Real>> ellipses() const { return ellipses_; }

    const SlotGrid& grid() const { return grid_; }
    float largestRadius() const { return largestRadius_; }

private:
    struct Chunk {
        Agent<Real> first;
        std::size_t offset = 0;
        std::size_t size = 0;
        float largestRadius = 0;
        std::size_t settled = 0;
    };

    /// Where a slot's fragments are, and whether it need move.
    struct Home {
        std::uint32_t chunk = 0;
        std::uint16_t row = 0;
        bool excused : 1 = false;
        bool settled : 1 = false;
        bool routed : 1 = false;
    };

    /// GCC drops a call that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] static void prefetchWhole(const auto&... fragments) {
        (__builtin_prefetch(&fragments), ...);
        (__builtin_prefetch(reinterpret_cast<const std::byte*>(&fragments + 1) - 1), ...);
    }

    bool seesStirring(SnapshotSlot slot) const;

    void locate();
    void publish();
    void countStirring();

    std::vector<Chunk> chunks_;
    /// In the order of the chunks. The rest are by slot.
    std::vector<SlotGrid::Place> places_;
    SlotGrid grid_;
    std::vector<Home> homes_;
    std::vector<NeighborRecord<Real>> published_;
    std::vector<SearchRecord> marks_;
    std::vector<float> northings_;
    std::vector<Ellipse<Real>> ellipses_;
    /// A running count of those who have not settled. Empty if all have, or none.
    std::vector<int> stirringBefore_;
    float largestRadius_ = 0;
};

} // namespace muster
