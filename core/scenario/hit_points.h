// Health and damage in whole numbers, whose sum is the same in any order.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace muster {

/// Thousandths of a hit point.
using MilliPoints = std::int64_t;

inline MilliPoints toMilliPoints(double hitPoints) {
    return std::llround(hitPoints * 1000);
}

constexpr double toHitPoints(MilliPoints points) {
    return static_cast<double>(points) / 1000;
}

/// Armour comes off a blow, but a tenth of it always gets through.
constexpr MilliPoints afterArmor(MilliPoints blow, MilliPoints armor) {
    return std::max(blow - armor, (blow + 9) / 10);
}

} // namespace muster
