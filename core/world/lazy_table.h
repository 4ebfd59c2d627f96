// A table whose entries are built on first use, by whichever thread gets there.
#pragma once

#include "core/base/assert.h"
#include "core/platform/compiler.h"

#include <atomic>
#include <memory>
#include <vector>

namespace muster {

/// Entries must be pure functions of their index: two threads may both build one, and either result is kept.
template <typename T>
class LazyTable {
public:
    explicit LazyTable(std::size_t size) : entries_(size) {}
    LazyTable(const LazyTable&) = delete;
    LazyTable& operator=(const LazyTable&) = delete;
    ~LazyTable() {
        for (const auto& entry : entries_) {
            if (entry.load() != &blank_) {
                delete entry.load();
            }
        }
    }

    /// `build` returns a unique_ptr, or null for a default `T`, which all such entries share.
    template <typename Build>
    const T& get(std::size_t index, const Build& build) const {
        MUSTER_ASSERT(index < entries_.size());
        const T* entry = entries_[index].load(std::memory_order_acquire);
        return entry != nullptr ? *entry : install(index, build);
    }

private:
    /// Out of line, which leaves `get` small enough to inline.
    template <typename Build>
    MUSTER_NOINLINE const T& install(std::size_t index, const Build& build) const {
        std::unique_ptr<const T> built = build();
        const T* winner = nullptr;
        if (!entries_[index].compare_exchange_strong(winner, built ? built.get() : &blank_)) {
            return *winner;
        }
        return built ? *built.release() : blank_;
    }

    mutable std::vector<std::atomic<const T*>> entries_;
    T blank_{};
};

} // namespace muster
