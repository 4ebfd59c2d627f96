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

std::size_t Occupancy::bucketOf(std::uint32_t cell) const {
    // Fibonacci hashing: 2^32 divided by the golden ratio.
    constexpr std::uint32_t multiplier = 0x9E3779B1U;
    const std::uint32_t hash = cell * multiplier;
    return hash * std::uint64_t{lastLinks_.size()} >> 32U;
}

void Occupancy::chainUpTo(std::size_t count) {
    // Links to a bucket, which is also about how many an occupant has, and the factor by which buckets grow.
    constexpr std::size_t mostLinks = 2;
    constexpr std::size_t growth = 4;
    if (const std::size_t needed = links_.size() / mostLinks + count - chained_; lastLinks_.size() < needed) {
        lastLinks_.assign(needed * growth, 0);
        links_.resize(1);
        chained_ = 0;
    }
    for (; chained_ < count; ++chained_) {
        anyCellOf(occupants_[chained_], [&](std::uint32_t cell) {
            links_.push_back({chained_, std::exchange(lastLinks_[bucketOf(cell)],
                                                      static_cast<std::uint32_t>(links_.size()))});
            return false;
        });
    }
}

bool Occupancy::hasRoomFor(const Occupant& newcomer, std::size_t among) {
    if (among == 0) {
        return true;
    }
    if (among > chained_) {
        chainUpTo(among);
    }
    return !anyCellOf(newcomer, [&](std::uint32_t cell) {
        std::uint32_t link = lastLinks_[bucketOf(cell)];
        while (link != 0 && !overlap(occupants_[links_[link].occupant], newcomer)) {
            link = links_[link].previous;
        }
        return link != 0;
    });
}

} // namespace muster
