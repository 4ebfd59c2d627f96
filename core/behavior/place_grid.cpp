#include "core/behavior/place_grid.h"

#include <numeric>
#include <ranges>

namespace muster {

void PlaceGrid::sort(std::span<const List* const> lists, const Box2x& box) {
    box_ = box;
    std::size_t count = 0;
    for (const List* list : lists) {
        count += list->entries().size();
    }
    entries_.resize(count);
    if (count == 0) {
        return;
    }
    // Cells are 4 m wide, or wider where that would make many more cells than points.
    const auto mostCells = static_cast<std::int64_t>(count * 4 + 256);
    shift_ = Fixed::fractionBits + 1;
    do {
        ++shift_;
        size_ = cellAt(box_.high) + Column{1, 1};
    } while (std::int64_t{size_.x} * size_.y > mostCells);

    const auto cellOf = [corner = box_.low, shift = shift_, width = size_.x](const Entry& entry) {
        return ((entry.position.y.raw() - corner.y.raw()) >> shift) * width +
               ((entry.position.x.raw() - corner.x.raw()) >> shift);
    };
    starts_.assign(size_.x * size_.y + 1, 0);
    for (const List* list : lists) {
        for (const Entry& entry : list->entries()) {
            ++starts_[cellOf(entry)];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const List* list : lists | std::views::reverse) {
        for (const Entry& entry : list->entries() | std::views::reverse) {
            entries_[--starts_[cellOf(entry)]] = entry;
        }
    }
}

} // namespace muster
