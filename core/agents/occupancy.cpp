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

void Occupancy::chain(std::uint32_t occupant) {
    anyCellOf(occupants_[occupant], [&](std::uint32_t cell) {
        links_.push_back(
            {occupant, std::exchange(lastLinks_[bucketOf(cell)], static_cast<std::uint32_t>(links_.size()))});
        return false;
    });
}

void Occupancy::add(const Occupant& occupant) {
    // Links to a bucket, and how many times as many buckets it then takes.
    constexpr std::size_t mostLinks = 2;
    constexpr std::size_t growth = 8;
    occupants_.push_back(occupant);
    auto unlinked = static_cast<std::uint32_t>(occupants_.size() - 1);
    if (links_.size() > lastLinks_.size() * mostLinks) {
        lastLinks_.assign(links_.size() / mostLinks * growth, 0);
        links_.resize(1);
        unlinked = 0;
    }
    for (; unlinked < occupants_.size(); ++unlinked) {
        chain(unlinked);
    }
}

bool Occupancy::hasRoomFor(const Occupant& newcomer) const {
    return !anyCellOf(newcomer, [&](std::uint32_t cell) {
        std::uint32_t link = lastLinks_[bucketOf(cell)];
        while (link != 0 && !overlap(occupants_[links_[link].occupant], newcomer)) {
            link = links_[link].previous;
        }
        return link != 0;
    });
}

} // namespace muster
