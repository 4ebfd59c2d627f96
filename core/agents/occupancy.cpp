#include "core/agents/occupancy.h"
#include <utility>

namespace muster {
namespace {

/// Whether `test(cell)` holds for any of the cells, 2 m square, that the occupant touches.
bool anyCellOf(const Occupant& occupant, const auto& test) {
    const auto cellAt = [](Fixed metres) { return metres.floor() >> 1; };
    const auto& [x, y] = occupant.centre;
    for (int row = cellAt(y - occupant.radius); row <= cellAt(y + occupant.radius); ++row) {
        for (int column = cellAt(x - occupant.radius); column <= cellAt(x + occupant.radius); ++column) {
            if (test(static_cast<std::uint32_t>((row * 0x10000) + column))) {
                return true;
            }
        }
    }
    return false;
}

/// Two that only touch do not, even after rounding.
bool overlap(const Occupant& one, const Occupant& other) {
    const Vec2x apart = one.centre - other.centre;
    const Vec2x reach{one.radius + other.radius - Fixed(0.001), 0};
    return one.bottom < other.top && other.bottom < one.top && wideDot(apart, apart) < wideDot(reach, reach);
}

} // namespace

void Occupancy::add(const Occupant& occupant) {
    anyCellOf(occupant, [&](std::uint32_t cell) {
        links_.push_back({static_cast<std::uint32_t>(occupants_.size()),
                          std::exchange(lastLinks_[cell], static_cast<std::uint32_t>(links_.size()))});
        return false;
    });
    occupants_.push_back(occupant);
}

bool Occupancy::hasRoomFor(const Occupant& newcomer) const {
    return !anyCellOf(newcomer, [&](std::uint32_t cell) {
        const auto last = lastLinks_.find(cell);
        std::uint32_t link = last == lastLinks_.end() ? 0 : last->second;
        while (link != 0 && !overlap(occupants_[links_[link].occupant], newcomer)) {
            link = links_[link].previous;
        }
        return link != 0;
    });
}

} // namespace muster
