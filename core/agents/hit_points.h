// Health and damage in whole numbers, whose sum is the same in any order.
#pragma once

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

} // namespace muster
