// Starting to load memory that will soon be needed.
#pragma once

#include <cstddef>

namespace muster {

/// GCC drops a call that only prefetches, unless it is inlined first.
template <typename Value, typename... Others>
[[gnu::always_inline]] inline void prefetchWhole(const Value& value, const Others&... others) {
    constexpr std::size_t lineBytes = 64;
    const auto* bytes = reinterpret_cast<const std::byte*>(&value);
    for (std::size_t offset = 0; offset < sizeof(Value); offset += lineBytes) {
        __builtin_prefetch(bytes + offset);
    }
    __builtin_prefetch(bytes + sizeof(Value) - 1);
    (prefetchWhole(others), ...);
}

} // namespace muster
