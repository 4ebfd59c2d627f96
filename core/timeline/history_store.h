// The compressed keyframes and blocks of frames of a computed run: in memory while they are few, and then in
// files of a scratch folder. When both are full, the history thins, and nothing else is lost. Any thread may
// call it.
#pragma once

#include "core/base/enums.h"
#include "core/math/ids.h"

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace muster {

enum class StoredKind : std::uint8_t { Keyframe, Frames };

class HistoryStore {
public:
    struct Budget {
        std::size_t memoryBytes = 0;
        std::uint64_t diskBytes = 0;
        /// With none, nothing goes to the disk. Its owner removes what a crash leaves there.
        std::filesystem::path folder;
    };

    struct Span {
        Tick first = 0;
        Tick last = 0;
    };

    struct Usage {
        std::size_t memoryBytes = 0;
        std::uint64_t diskBytes = 0;
    };

    HistoryStore(Tick firstTick, Budget budget);

    void setBudget(Budget budget);
    /// Frames are kept longest near this tick.
    void focusOn(Tick tick);
    Usage usage() const;

    void add(StoredKind kind, Span ticks, std::string bytes);
    /// Of the latest that starts at that tick or before it.
    std::optional<Span> atOrBefore(StoredKind kind, Tick tick) const;
    /// Empty if it has been dropped meanwhile, or if its file has been removed.
    std::optional<std::string> read(StoredKind kind, Tick first) const;
    /// Drops all that reach `tick`.
    void dropFrom(Tick tick);

private:
    class Blob;

    struct Entry {
        Tick last = 0;
        std::shared_ptr<const Blob> blob;
    };

    struct EntryList {
        std::map<Tick, Entry> entries;
        std::uint64_t bytes = 0;
    };

    EntryList& listOf(StoredKind kind) { return lists_.at(indexOf(kind)); }
    const EntryList& listOf(StoredKind kind) const { return lists_.at(indexOf(kind)); }
    /// Null if there is no room. It gives up the lock while it writes.
    std::shared_ptr<const Blob> place(std::string& bytes, std::unique_lock<std::mutex>& lock) const;
    /// Returns the bytes that it frees, which is none if the store is empty.
    std::size_t dropLeastNeeded();
    Tick closestKeyframe() const;
    std::size_t drop(StoredKind kind, Tick first);

    const Tick firstTick_;
    mutable std::mutex mutex_;
    Budget budget_;
    Usage usage_;
    std::array<EntryList, 2> lists_;
    Tick focus_;
    Tick end_;
};

} // namespace muster
