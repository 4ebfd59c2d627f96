#include "core/agents/slot_grid.h"

#include "core/jobs/jobs.h"

#include <ranges>
#include <utility>

namespace muster {
namespace {

/// A row with more agents than a cell can show keeps cells of one column, so that only a real pile hides
/// anyone.
int mostCells(SlotSpan slots, int columns) {
    // More cells cost time to clear and count, and fewer give a search more candidates to reject.
    constexpr int cellsPerAgent = 8;
    const int agents = slots.end - slots.begin;
    return agents > SlotGrid::seenPerCell ? columns : std::min(agents * cellsPerAgent, columns);
}

/// Both are the least and the greatest corner of a box.
void widen(std::pair<SlotGrid::Place, SlotGrid::Place>& box, std::pair<SlotGrid::Place, SlotGrid::Place> by) {
    box = {{std::min(box.first.row, by.first.row), std::min(box.first.column, by.first.column)},
           {std::max(box.second.row, by.second.row), std::max(box.second.column, by.second.column)}};
}

} // namespace

void SlotGrid::sort(std::span<const Place> places) {
    rows_.clear();
    if (places.empty()) {
        return;
    }
    sortIntoRows(places);
    slots_.resize(places.size());
    parallelFor(rows_.size(), [this](std::size_t index) { sortIntoCells(rows_[index]); });
}

/// A counting sort, in which each task counts and then moves a run of the places.
void SlotGrid::sortIntoRows(std::span<const Place> places) {
    const EvenParts tasks(places.size());
    std::vector<std::pair<Place, Place>> extents(tasks.count());
    parallelFor(tasks.count(), [&](std::size_t task) {
        std::pair extent{places.front(), places.front()};
        for (const Place place : tasks.of(places, task)) {
            widen(extent, {place, place});
        }
        extents[task] = extent;
    });
    for (const std::pair<Place, Place>& extent : extents) {
        widen(extents.front(), extent);
    }
    const auto [least, most] = extents.front();
    firstRow_ = least.row;
    rows_.resize(most.row - least.row + 1);

    cursors_.assign(tasks.count() * rows_.size(), 0);
    parallelFor(tasks.count(), [&, firstRow = firstRow_](std::size_t task) {
        SnapshotSlot* const counts = &cursors_[task * rows_.size()];
        for (const Place place : tasks.of(places, task)) {
            ++counts[place.row - firstRow];
        }
    });
    layOutRows(most.column - least.column + 1);

    byRow_.resize(places.size());
    parallelFor(tasks.count(), [&, firstRow = firstRow_](std::size_t task) {
        SnapshotSlot* const cursors = &cursors_[task * rows_.size()];
        for (const Place& place : tasks.of(places, task)) {
            byRow_[cursors[place.row - firstRow]++] = {place.column,
                                                       static_cast<std::uint32_t>(&place - places.data())};
        }
    });
}

void SlotGrid::layOutRows(int columns) {
    SnapshotSlot slot = 0;
    std::size_t startCount = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        Row& row = rows_[index];
        row.slots.begin = slot;
        for (std::size_t cursor = index; cursor < cursors_.size(); cursor += rows_.size()) {
            slot += std::exchange(cursors_[cursor], slot);
        }
        row.slots.end = slot;
        row.cellCount = mostCells(row.slots, columns);
        startCount += row.cellCount + 1;
    }
    starts_.resize(std::max(starts_.size(), startCount));
    SnapshotSlot* starts = starts_.data();
    for (Row& row : rows_) {
        row.starts = std::exchange(starts, starts + row.cellCount + 1);
    }
}

void SlotGrid::sortIntoCells(Row& row) {
    const std::span entries(byRow_.begin() + row.slots.begin, byRow_.begin() + row.slots.end);
    if (entries.empty()) {
        row.starts[0] = row.slots.begin;
        return;
    }
    int west = entries.front().column;
    int east = west;
    for (const Entry entry : entries) {
        west = std::min(west, entry.column);
        east = std::max(east, entry.column);
    }
    int shift = 0;
    while ((east - west) >> shift >= row.cellCount) {
        ++shift;
    }
    row.westColumn = west;
    row.shift = shift;
    row.cellCount = ((east - west) >> shift) + 1;

    // A counting sort that fills each cell from its end, which leaves its start behind.
    const std::span starts(row.starts, row.cellCount + 1);
    std::ranges::fill(starts, 0);
    for (const Entry entry : entries) {
        ++starts[(entry.column - west) >> shift];
    }
    SnapshotSlot end = row.slots.begin;
    int fullest = 0;
    for (SnapshotSlot& cell : starts) {
        fullest = std::max(fullest, cell);
        end += cell;
        cell = end;
    }
    row.piled = fullest > seenPerCell;
    for (const auto& entry : entries | std::views::reverse) {
        slots_[entry.index] = --starts[(entry.column - west) >> shift];
    }
}

} // namespace muster
