// Sorts agents into slots by place: by row, then by cell within the row. So the agents of a few slots stand
// together, and all their neighbours lie in a few contiguous spans.
//
// Each row has cells only between its outermost agents, and a sparse row has wider ones, so the cost follows
// the number of agents and not the map's area.
#pragma once

#include "core/platform/compiler.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace muster {

using SnapshotSlot = std::int32_t;

/// Metres, a power of two. Deeper rows give a search more candidates to reject, and shallower ones give it
/// more rows to visit and spread a block's agents further along their row. Columns are 1 m wide.
inline constexpr unsigned gridRowDepth = 4;

struct SlotSpan {
    SnapshotSlot begin = 0;
    SnapshotSlot end = 0;
};

class SlotGrid {
public:
    /// Only this many agents of a cell can be seen, so that a pile on one point costs time in proportion to
    /// its size.
    static constexpr int seenPerCell = 256;

    struct Place {
        std::int16_t row = 0;
        std::int16_t column = 0;
    };

    /// A run of one row's cells. `end` is not included.
    struct Cells {
        int begin = 0;
        int end = 0;
    };

    struct Row {
        SlotSpan slots;
        int westColumn = 0;
        /// A cell is 2^shift columns wide.
        int shift = 0;
        int cellCount = 0;
        /// The first slot of each cell, and then the row's end.
        SnapshotSlot* starts = nullptr;
        /// Some cell holds more than can be seen.
        bool piled = false;

        /// Both columns are included.
        Cells cellsOver(int west, int east) const {
            return {std::clamp((west - westColumn) >> shift, 0, cellCount),
                    std::clamp(((east - westColumn) >> shift) + 1, 0, cellCount)};
        }
        SlotSpan slotsIn(Cells cells) const { return {starts[cells.begin], starts[cells.end]}; }
        /// For the next block, which will be about as wide.
        MUSTER_ALWAYS_INLINE void prefetchEastOf(Cells cells) const {
            prefetchLine(starts + std::min(cells.end + (cells.end - cells.begin) / 2, cellCount));
            prefetchLine(starts + std::min(cells.end + (cells.end - cells.begin), cellCount));
        }
    };

    /// Agents that share a cell keep their order.
    void sort(std::span<const Place> places);

    /// `index` counts through the places that were sorted.
    SnapshotSlot slotOf(std::size_t index) const { return slots_[index]; }
    const Row& row(int number) const { return rows_[number - firstRow_]; }
    std::span<const Row> rows() const { return rows_; }
    /// The rows from `south` to `north`, both included, as far as they exist.
    std::span<const Row> rows(int south, int north) const {
        const auto index = [this](int number) {
            return rows_.begin() + std::clamp(number - firstRow_, 0, static_cast<int>(rows_.size()));
        };
        return {index(south), index(north + 1)};
    }

private:
    struct Entry {
        std::int32_t column = 0;
        std::uint32_t index = 0;
    };

    void sortIntoRows(std::span<const Place> places);
    void layOutRows(int columns);
    void sortIntoCells(Row& row);

    int firstRow_ = 0;
    std::vector<Row> rows_;
    /// For each task and row: how many of the task's places are in the row, and then where the next goes.
    std::vector<SnapshotSlot> cursors_;
    std::vector<Entry> byRow_;
    std::vector<SnapshotSlot> starts_;
    std::vector<SnapshotSlot> slots_;
};

} // namespace muster
