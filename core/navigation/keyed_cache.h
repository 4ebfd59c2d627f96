// Values that are built once for a key, read from any thread without a lock, and dropped when unused.
#pragma once

#include "core/base/assert.h"

#include <tbb/concurrent_unordered_map.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace muster {

/// Shared by the caches under one budget.
struct CacheUsage {
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::uint32_t> epoch = 0; ///< Counts trims.
};

/// A `Value` has `bytes()`.
template <typename Key, typename Value, typename Hasher>
class KeyedCache {
public:
    explicit KeyedCache(CacheUsage& usage) : usage_(usage) {}

    /// Waits if another thread is building it. `build` returns a shared_ptr.
    template <typename Build>
    const std::shared_ptr<Value>& get(const Key& key, const Build& build) {
        Entry& entry = entryOf(key);
        if (!entry.ready.load(std::memory_order_acquire)) {
            change(entry, build, [](Value&) {});
        }
        return entry.value;
    }

    /// Calls `work` on the value under its lock.
    template <typename Build, typename Work>
    void update(const Key& key, const Build& build, const Work& work) {
        change(entryOf(key), build, work);
    }

    /// Adds the last use and the size of each value.
    void listUses(std::vector<std::pair<std::uint32_t, std::size_t>>& uses) const {
        for (const auto& [key, entry] : entries_) {
            uses.emplace_back(entry->used.load(), entry->bytes);
        }
    }

    /// Nothing else may use the cache meanwhile.
    void dropUsedBefore(std::uint32_t epoch) {
        for (auto entry = entries_.begin(); entry != entries_.end();) {
            if (entry->second->used < epoch) {
                MUSTER_ASSERT(usage_.bytes >= entry->second->bytes);
                usage_.bytes -= entry->second->bytes;
                entry = entries_.unsafe_erase(entry);
            } else {
                ++entry;
            }
        }
    }

private:
    struct Entry {
        std::atomic<bool> ready = false;
        std::atomic<std::uint32_t> used = 0;
        std::shared_ptr<Value> value;
        std::size_t bytes = 0;
        std::mutex lock;
    };

    Entry& entryOf(const Key& key) {
        auto found = entries_.find(key);
        if (found == entries_.end()) {
            found = entries_.emplace(key, std::make_unique<Entry>()).first;
        }
        // Written only when it changes, so that a crowd's threads do not fight over the line.
        Entry& entry = *found->second;
        const std::uint32_t epoch = usage_.epoch.load(std::memory_order_relaxed);
        if (entry.used.load(std::memory_order_relaxed) != epoch) {
            entry.used.store(epoch, std::memory_order_relaxed);
        }
        return entry;
    }

    template <typename Build, typename Work>
    void change(Entry& entry, const Build& build, const Work& work) {
        const std::scoped_lock lock(entry.lock);
        if (!entry.value) {
            entry.value = build();
        }
        work(*entry.value);
        const std::size_t bytes = sizeof(Entry) + sizeof(Key) + entry.value->bytes();
        usage_.bytes += bytes - entry.bytes;
        entry.bytes = bytes;
        entry.ready.store(true, std::memory_order_release);
    }

    CacheUsage& usage_;
    tbb::concurrent_unordered_map<Key, std::unique_ptr<Entry>, Hasher> entries_;
};

} // namespace muster
