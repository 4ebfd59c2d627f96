#include "core/behavior/place_grid.h"

#include <numeric>
#include <ranges>

namespace muster {

void PlaceGrid::makeRoom(std::size_t count) {
    count_ = count;
    entries_.resize(std::max(entries_.size(), count + sievePadding));
    scratch_.resize(entries_.size());
}

void PlaceGrid::sort(std::span<const std::span<const PlaceEntry>> lists, const Box2x& box) {
    std::size_t count = 0;
    for (const std::span<const PlaceEntry> list : lists) {
        count += list.size();
    }
    makeRoom(count);
    box_ = box;
    // Cells are 4 m wide, or wider where that would make many more cells than points.
    const auto mostCells = static_cast<std::int64_t>(count * 4 + 256);
    shift_ = Fixed::fractionBits + 1;
    do {
        ++shift_;
        size_ = cellAt(box_.high) + Column{1, 1};
    } while (std::int64_t{size_.x} * size_.y > mostCells);

    starts_.assign(size_.x * size_.y + 1, 0);
    const auto cellOf = [corner = box_.low, shift = shift_, width = size_.x](const PlaceEntry& entry) {
        return ((entry.position.y.raw() - corner.y.raw()) >> shift) * width +
               ((entry.position.x.raw() - corner.x.raw()) >> shift);
    };
    std::uint32_t* cell = scratch_.data();
    for (const std::span<const PlaceEntry> list : lists) {
        for (const PlaceEntry& entry : list) {
            ++starts_[*cell++ = cellOf(entry)];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const std::span<const PlaceEntry> list : lists | std::views::reverse) {
        for (const PlaceEntry& entry : list | std::views::reverse) {
            entries_[--starts_[*--cell]] = entry;
        }
    }
}

void PlaceGrid::takeExposed(const PlaceGrid& all) {
    makeRoom(all.count_);
    box_ = all.box_;
    size_ = all.size_;
    shift_ = all.shift_;
    // Each is written, and only one that is kept is counted, which leaves no branch to mispredict.
    std::uint32_t kept = 0;
    std::uint32_t* keptBefore = scratch_.data();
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
                           [this](std::uint32_t start) { return scratch_[start]; });
}

} // namespace muster
