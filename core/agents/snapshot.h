// What agents know of each other during a tick: a read-only copy, sorted by place.
//
// Agents lie in slots ordered by row, 4 m deep, then by cell, 1 m wide. So the agents of a few slots in a row
// stand together, and all their neighbours lie in a few contiguous spans.
#pragma once

#include "core/agents/agent.h"

#include <bit>
#include <vector>

namespace muster {

using SnapshotSlot = std::int32_t;

/// One cache line, read four fields at a time.
template <Number Real>
struct alignas(64) Published {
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
struct alignas(32) Mark {
    static constexpr int perMetre = 64;

    float x;
    float y;
    float radius;
    /// How many slots after this one cannot be seen. Only the first `seenPerCell` agents of a cell can, so
    /// that a pile on one point costs time in proportion to its size.
    SnapshotSlot hiddenAfter;

    float bottom;
    float top;
    std::int32_t groupBit;
    std::int32_t heededGroups;
};

struct SnapshotRow {
    SnapshotSlot begin = 0;
    SnapshotSlot end = 0;
};

template <Number Real>
class Snapshot {
public:
    static constexpr int rowDepth = 4 * Mark::perMetre;
    static constexpr int seenPerCell = 256;

    /// Runs on the threads of the caller's arena. The snapshot points into `registry` until that changes.
    void take(ecs::Registry& registry);

    SnapshotSlot size() const { return static_cast<SnapshotSlot>(marks_.size()); }
    Agent<Real> agent(SnapshotSlot slot) const {
        return chunks_[sorted_[slot].chunk].first + sorted_[slot].rowInChunk;
    }
    /// Starts to load an agent's fragments, which lie far from those of the slots beside it.
    [[gnu::always_inline]] void prefetch(SnapshotSlot slot) const {
        const Agent<Real>& first = chunks_[sorted_[slot].chunk].first;
        const std::size_t row = sorted_[slot].rowInChunk;
        prefetchWhole(first.physique[row], first.pose[row], first.motion[row], first.crowding[row],
                      first.goal[row]);
        if (first.navigating) {
            prefetchWhole(first.navigating[row]);
        }
    }
    /// False for one that is pinned, that coasts through this tick, or that has settled with nobody stirring
    /// in its range.
    bool makesFullMove(SnapshotSlot slot) const {
        if (settled_[slot] != 0 && (stirring_.empty() || !seesStirring(slot))) {
            return false;
        }
        const Agent<Real>& first = chunks_[sorted_[slot].chunk].first;
        return !first.pinned && !(first.cadence && first.cadence[sorted_[slot].rowInChunk].coasts);
    }
    std::optional<SnapshotSlot> find(AgentId id) const;

    std::span<const Published<Real>> published() const { return published_; }
    std::span<const Mark> marks() const { return marks_; }
    /// Each slot's cell within its row. Apart from the marks, so that a search for a cell stays in the cache.
    std::span<const std::int16_t> columns() const { return columns_; }
    /// Empty when every agent's avoidance shape is its collider.
    std::span<const Ellipse<Real>> ellipses() const { return ellipses_; }

    std::span<const SnapshotRow> rows() const { return rows_; }
    /// May lie outside `rows`.
    int rowAt(float y) const { return (static_cast<int>(y) >> rowShift) - firstRow_; }
    float largestRadius() const { return largestRadius_; }

private:
    static constexpr int rowShift = std::countr_zero(unsigned{rowDepth});

    struct Chunk {
        Agent<Real> first;
        std::size_t offset = 0;
        std::size_t size = 0;
        float largestRadius = 0;
    };

    struct Entry {
        std::int16_t row = 0;
        std::int16_t column = 0;
        std::uint32_t chunk = 0;
        std::uint32_t rowInChunk = 0;
    };

    /// GCC drops a call that only prefetches, unless it is inlined first.
    [[gnu::always_inline]] static void prefetchWhole(const auto&... fragments) {
        (__builtin_prefetch(&fragments), ...);
        (__builtin_prefetch(reinterpret_cast<const std::byte*>(&fragments + 1) - 1), ...);
    }

    bool seesStirring(SnapshotSlot slot) const;

    void locate();
    void sort();
    void publish();
    void hideOverflow();
    void listStirring();

    std::vector<Chunk> chunks_;
    std::vector<Entry> sorted_;
    std::vector<Entry> byColumn_;
    std::vector<SnapshotSlot> counts_;
    std::vector<SnapshotSlot> slotOfRow_;
    std::vector<Published<Real>> published_;
    std::vector<Mark> marks_;
    std::vector<std::int16_t> columns_;
    /// Flags, which threads may write side by side.
    std::vector<std::uint8_t> settled_;
    /// The columns of those who have not settled, by row. Empty if all have, or none.
    std::vector<std::int16_t> stirring_;
    std::vector<SnapshotRow> stirringRows_;
    std::vector<Ellipse<Real>> ellipses_;
    std::vector<SnapshotRow> rows_;
    int firstRow_ = 0;
    float largestRadius_ = 0;
};

} // namespace muster
