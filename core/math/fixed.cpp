#include "core/math/fixed.h"

#include <atomic>

namespace muster {
namespace {

std::atomic<std::uint64_t> overflows;

} // namespace

std::uint64_t overflowCount() {
    return overflows;
}

std::int32_t countOverflow(std::int32_t wrapped) noexcept {
    ++overflows;
    return wrapped;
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
