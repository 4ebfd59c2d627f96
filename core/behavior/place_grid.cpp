#include "core/behavior/place_grid.h"

#include <numeric>
#include <ranges>

namespace muster {

void PlaceGrid::sort() {
    entries_.resize(added_.size());
    if (added_.empty()) {
        return;
    }
    Box2x box{added_.front().position, added_.front().position};
    for (const Entry& entry : added_) {
        box = box.including(entry.position);
    }
    box_ = box;
    // Cells are 4 m wide, or wider where that would make many more cells than points.
    const auto mostCells = static_cast<std::int64_t>(added_.size() * 4 + 256);
    shift_ = Fixed::fractionBits + 1;
    do {
        ++shift_;
        size_ = cellAt(box_.high) + Column{1, 1};
    } while (std::int64_t{size_.x} * size_.y > mostCells);

    const auto cellOf = [corner = box.low, shift = shift_, width = size_.x](const Entry& entry) {
        const Vec2x offset = entry.position - corner;
        return (offset.y.raw() >> shift) * width + (offset.x.raw() >> shift);
    };
    starts_.assign(size_.x * size_.y + 1, 0);
    for (const Entry& entry : added_) {
        ++starts_[cellOf(entry)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Entry& entry : added_ | std::views::reverse) {
        entries_[--starts_[cellOf(entry)]] = entry;
    }
}

} // namespace muster
