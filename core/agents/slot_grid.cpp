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

void SlotGrid::sortIntoRows(std::span<const Place> places) {
    Place least = places.front();
    Place most = least;
    for (const Place place : places) {
        least = {std::min(least.row, place.row), std::min(least.column, place.column)};
        most = {std::max(most.row, place.row), std::max(most.column, place.column)};
    }
    firstRow_ = least.row;
    rows_.resize(most.row - least.row + 1);
    for (const Place place : places) {
        ++rows_[place.row - least.row].slots.end;
    }

    std::size_t startCount = 0;
    for (Row& row : rows_) {
        row.cellCount = mostCells(row.slots, most.column - least.column + 1);
        startCount += row.cellCount + 1;
    }
    starts_.resize(startCount);
    SnapshotSlot* starts = starts_.data();
    SnapshotSlot slot = 0;
    for (Row& row : rows_) {
        row.starts = std::exchange(starts, starts + row.cellCount + 1);
        slot += std::exchange(row.slots, {slot, slot}).end;
    }

    byRow_.resize(places.size());
    for (std::uint32_t index = 0; index < places.size(); ++index) {
        byRow_[rows_[places[index].row - least.row].slots.end++] = {places[index].column, index};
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
