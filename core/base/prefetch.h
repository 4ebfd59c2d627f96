// Starting to load memory that will soon be needed.
#pragma once

#include "core/platform/compiler.h"

#include <cstddef>
#include <cstdint>
#include <tuple>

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

/// A few rows of some columns of the next chunk, which may lack those rows. A few at a time, their loads
/// overlap the work on this chunk, where all at once would wait for each other.
template <std::size_t Nth = 0, typename... Values>
MUSTER_ALWAYS_INLINE inline void prefetchRows(std::size_t first, std::size_t count,
                                              const std::tuple<Values*...>& columns) {
    if constexpr (Nth < sizeof...(Values)) {
        const auto* column = std::get<Nth>(columns);
        const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(column) + first * sizeof *column;
        for (std::size_t offset = 0; offset < count * sizeof *column; offset += cacheLineBytes) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be stepped past its array.
            prefetchLine(reinterpret_cast<const void*>(address + offset));
        }
        prefetchRows<Nth + 1>(first, count, columns);
    }
}

MUSTER_ALWAYS_INLINE inline void prefetchRow(std::size_t row, const auto& columns) {
    prefetchRows(row, 1, columns);
}

} // namespace muster
