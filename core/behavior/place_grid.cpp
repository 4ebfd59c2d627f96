#include "core/behavior/place_grid.h"

#include <numeric>

namespace muster {

void PlaceGrid::makeRoom(std::size_t count) {
    count_ = count;
    entries_.resize(std::max(entries_.size(), count + sievePadding));
}

void PlaceGrid::sort(std::span<const std::span<const PlaceEntry>> lists, const Box2x& box,
                     std::span<const std::int32_t> pursuers) {
    std::size_t count = 0;
    for (const std::span<const PlaceEntry> list : lists) {
        count += list.size();
    }
    makeRoom(count);
    box_ = box;
    // Cells are 8 m wide, since a search pays for each row and hardly for each point. They are wider where
    // that would make many more cells than points.
    const auto mostCells = static_cast<std::int64_t>(count * 4 + 256);
    shift_ = Fixed::fractionBits + 2;
    do {
        ++shift_;
        size_ = cellAt(box_.high) + Column{1, 1};
    } while (std::int64_t{size_.x} * size_.y > mostCells);

    // Each cell is counted two places on. The sums then leave its start one place on, where filling it moves
    // that to the start of the next.
    starts_.assign(size_.x * size_.y + 2, 0);
    const auto cellOf = [corner = box_.low, shift = shift_, width = size_.x](const PlaceEntry& entry) {
        return ((entry.position.y.raw() - corner.y.raw()) >> shift) * width +
               ((entry.position.x.raw() - corner.x.raw()) >> shift);
    };
    // Entries. The CPU's own prefetch stops at the end of each page.
    constexpr std::size_t lookAhead = 96;
    std::uint32_t* const counts = starts_.data() + 2;
    const PlaceEntry* unwritten = entries_.data();
    for (const std::span<const PlaceEntry> list : lists) {
        for (const PlaceEntry& entry : list) {
            prefetchRow(lookAhead, std::tuple(&entry));
            prefetchLine(unwritten++);
            ++counts[cellOf(entry)];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::uint32_t* const cursors = starts_.data() + 1;
    PlaceEntry* const sorted = entries_.data();
    for (const std::span<const PlaceEntry> list : lists) {
        for (const PlaceEntry& entry : list) {
            prefetchRow(lookAhead, std::tuple(&entry));
            sorted[cursors[cellOf(entry)]++] = {
                entry.position, entry.radius, entry.packedWith(pursuers.empty() ? 0 : pursuers[entry.row()])};
        }
    }
}

void PlaceGrid::takeExposed(const PlaceGrid& all) {
    makeRoom(all.count_);
    keptBefore_.resize(entries_.size());
    box_ = all.box_;
    size_ = all.size_;
    shift_ = all.shift_;
    // Each is written, and only one that is kept is counted, which leaves no branch to mispredict.
    std::uint32_t kept = 0;
    std::uint32_t* keptBefore = keptBefore_.data();
    for (const PlaceEntry& entry : std::span(all.entries_).first(all.count_)) {
        *keptBefore++ = kept;
        const auto exposed = static_cast<std::uint32_t>(entry.isExposed());
        entries_[kept] = entry;
        kept += exposed;
    }
    *keptBefore = kept;
    count_ = kept;
    starts_.resize(all.starts_.size());
    std::ranges::transform(all.starts_, starts_.begin(),
                           [this](std::uint32_t start) { return keptBefore_[start]; });
}

} // namespace muster
