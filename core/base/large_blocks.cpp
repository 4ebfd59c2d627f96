#include "core/base/large_blocks.h"

#include <atomic>
#include <mutex>
#include <new>
#include <shared_mutex>

namespace muster {
namespace {

struct Blocks {
    std::shared_mutex choosing;
    BlockAllocator allocator;
    std::atomic<std::size_t> inUse = 0;
};

/// Never freed: a game may release a simulation from its own static destructors.
Blocks& blocks() {
    static auto* const all = new Blocks;
    return *all;
}

} // namespace

bool setBlockAllocator(const BlockAllocator& allocator) {
    const std::scoped_lock lock(blocks().choosing);
    if (blocks().inUse > 0) {
        return false;
    }
    blocks().allocator = allocator;
    return true;
}

void* allocateBlock(std::size_t bytes) {
    const std::shared_lock lock(blocks().choosing);
    const BlockAllocator& own = blocks().allocator;
    void* block = own.allocate != nullptr ? own.allocate(bytes, blockAlignment, own.user)
                                          : ::operator new(bytes, std::align_val_t{blockAlignment});
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    ++blocks().inUse;
    return block;
}

void releaseBlock(void* block, std::size_t bytes) noexcept {
    // The allocator cannot change while this block counts as in use.
    const BlockAllocator& own = blocks().allocator;
    own.release != nullptr ? own.release(block, bytes, own.user)
                           : ::operator delete(block, std::align_val_t{blockAlignment});
    --blocks().inUse;
}

} // namespace muster
