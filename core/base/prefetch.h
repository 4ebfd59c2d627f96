// Starting to load memory that will soon be needed.
#pragma once

#include "core/platform/compiler.h"

#include <cstddef>

namespace muster {

inline constexpr std::size_t cacheLineBytes = 64;

/// GCC drops a call that only prefetches, unless it is inlined first.
template <typename Value, typename... Others>
MUSTER_ALWAYS_INLINE inline void prefetchWhole(const Value& value, const Others&... others) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&value);
    for (std::size_t offset = 0; offset < sizeof(Value); offset += cacheLineBytes) {
        prefetchLine(bytes + offset);
    }
    prefetchLine(bytes + sizeof(Value) - 1);
    (prefetchWhole(others), ...);
}

/// For `count` values from each pointer. A chunk's columns are too short for the CPU to notice that they are
/// read in order.
template <typename Value, typename... Others>
MUSTER_ALWAYS_INLINE inline void prefetchRuns(std::size_t count, const Value* first,
                                              const Others*... others) {
    for (std::size_t offset = 0; offset < count * sizeof(Value); offset += cacheLineBytes) {
        prefetchLine(reinterpret_cast<const std::byte*>(first) + offset);
    }
    (prefetchRuns(count, others), ...);
}

} // namespace muster
