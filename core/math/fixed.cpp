#include "core/math/fixed.h"

#include <cmath>

namespace muster {

std::uint32_t integerSqrt(std::uint64_t value) {
    // Most values are exact as doubles, and so is the whole part of their root.
    if (value < std::uint64_t{1} << 50U) {
        return static_cast<std::uint32_t>(std::sqrt(static_cast<double>(value)));
    }
    // Beyond that the hardware root is only a first guess, which the corrections make exact.
    constexpr std::uint64_t largestRoot = std::numeric_limits<std::uint32_t>::max();
    auto root = std::min(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(value))), largestRoot);
    while (root * root > value) {
        --root;
    }
    while (root < largestRoot && (root + 1) * (root + 1) <= value) {
        ++root;
    }
    return static_cast<std::uint32_t>(root);
}

} // namespace muster
