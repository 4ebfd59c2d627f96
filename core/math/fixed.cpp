#include "core/math/fixed.h"

#include <cmath>

namespace muster {

std::uint32_t integerSqrt(std::uint64_t value) {
    // The hardware root is only a first guess: the corrections make the result exact whatever it rounds to.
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
