#include "core/math/fixed.h"

#include <fmt/core.h>

#include <cstdlib>

namespace muster {

void reportOverflow(std::int64_t raw) {
    fmt::print(stderr, "muster: {} overflows fixed point\n", static_cast<double>(raw) / Fixed::one);
    std::abort();
}

std::uint32_t correctedSqrt(std::uint64_t value) {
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
