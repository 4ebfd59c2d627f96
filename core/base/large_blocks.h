// The memory that grows with the number of agents or with the map, which a game may want to supply.
#pragma once

#include "core/base/prefetch.h"

#include <cstddef>
#include <vector>

namespace muster {

struct BlockAllocator {
    void* (*allocate)(std::size_t bytes, std::size_t alignment, void* user) = nullptr;
    void (*release)(void* block, std::size_t bytes, void* user) = nullptr;
    void* user = nullptr;
};

/// For the whole process. Empty functions mean the standard ones. Returns false, and changes nothing, while a
/// block is in use.
bool setBlockAllocator(const BlockAllocator& allocator);

inline constexpr std::size_t blockAlignment = cacheLineBytes;

/// Throws std::bad_alloc.
void* allocateBlock(std::size_t bytes);
void releaseBlock(void* block, std::size_t bytes) noexcept;

template <typename T>
struct LargeAllocator {
    static_assert(alignof(T) <= blockAlignment);
    using value_type = T; // NOLINT(readability-identifier-naming): the standard's name.

    LargeAllocator() = default;
    template <typename Other>
    explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocateBlock(count * sizeof(T))); }
    void deallocate(T* items, std::size_t count) { releaseBlock(items, count * sizeof(T)); }

    bool operator==(const LargeAllocator&) const = default;
};

template <typename T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

} // namespace muster
