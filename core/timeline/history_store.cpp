#include "core/timeline/history_store.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "core/platform/paths.h"

#include <atomic>

namespace muster {
namespace {

/// Left free on the disk, so that a history never takes the room that the user's own files need.
constexpr std::uint64_t diskReserveBytes = std::uint64_t{512} << 20U;

/// Empty if it cannot be written.
std::optional<std::filesystem::path> writeScratchFile(const std::filesystem::path& folder,
                                                      std::string_view bytes) {
    static std::atomic<std::uint64_t> filesMade = 0;
    std::error_code error;
    if (const auto room = std::filesystem::space(folder, error).available;
        error || room < diskReserveBytes + bytes.size()) {
        return std::nullopt;
    }
    std::filesystem::path file = folder / toPath(std::to_string(filesMade++));
    std::ofstream stream(file, std::ios::binary);
    stream << bytes;
    stream.close();
    if (!stream) {
        std::filesystem::remove(file, error);
        return std::nullopt;
    }
    return file;
}

} // namespace

/// Bytes in memory or in a file, which lasts for as long as anyone may still read it.
class HistoryStore::Blob {
public:
    explicit Blob(std::string bytes) : size_(bytes.size()), bytes_(std::move(bytes)) {}
    Blob(std::filesystem::path file, std::size_t size) : size_(size), file_(std::move(file)) {}
    Blob(const Blob&) = delete;
    Blob& operator=(const Blob&) = delete;
    ~Blob() {
        if (std::error_code gone; isFile()) {
            std::filesystem::remove(file_, gone);
        }
    }

    bool isFile() const { return !file_.empty(); }
    std::size_t size() const { return size_; }
    std::string read() const { return isFile() ? readFile(file_, size_) : bytes_; }

private:
    std::size_t size_;
    std::string bytes_;
    std::filesystem::path file_;
};

HistoryStore::HistoryStore(Tick firstTick, Budget budget)
    : firstTick_(firstTick), budget_(std::move(budget)), focus_(firstTick), end_(firstTick) {}

void HistoryStore::setBudget(Budget budget) {
    const std::scoped_lock lock(mutex_);
    budget_ = std::move(budget);
    while (usage_.memoryBytes + usage_.diskBytes > budget_.memoryBytes + budget_.diskBytes) {
        dropLeastNeeded();
    }
}

void HistoryStore::focusOn(Tick tick) {
    const std::scoped_lock lock(mutex_);
    focus_ = tick;
}

HistoryStore::Usage HistoryStore::usage() const {
    const std::scoped_lock lock(mutex_);
    return usage_;
}

void HistoryStore::add(StoredKind kind, Span ticks, std::string bytes) {
    const std::size_t size = bytes.size();
    std::unique_lock lock(mutex_);
    end_ = std::max(end_, ticks.last);
    drop(kind, ticks.first);
    std::shared_ptr<const Blob> blob = place(bytes, lock);
    // If twice its size makes no room, the disk has failed or is filled by others, and dropping more won't
    // help.
    for (std::size_t freed = 0, more = 1; !blob && more > 0 && freed < 2 * size; freed += more) {
        more = dropLeastNeeded();
        blob = place(bytes, lock);
    }
    if (blob && listOf(kind).entries.try_emplace(ticks.first, Entry{ticks.last, blob}).second) {
        listOf(kind).bytes += size;
        usage_.diskBytes += blob->isFile() ? size : 0;
        usage_.memoryBytes += blob->isFile() ? 0 : size;
    }
}

std::shared_ptr<const HistoryStore::Blob> HistoryStore::place(std::string& bytes,
                                                              std::unique_lock<std::mutex>& lock) const {
    if (usage_.memoryBytes + bytes.size() <= budget_.memoryBytes) {
        return std::make_shared<const Blob>(std::move(bytes));
    }
    if (budget_.folder.empty() || usage_.diskBytes + bytes.size() > budget_.diskBytes) {
        return nullptr;
    }
    const std::filesystem::path folder = budget_.folder;
    lock.unlock();
    const std::optional<std::filesystem::path> file = writeScratchFile(folder, bytes);
    lock.lock();
    return file ? std::make_shared<const Blob>(*file, bytes.size()) : nullptr;
}

std::optional<HistoryStore::Span> HistoryStore::atOrBefore(StoredKind kind, Tick tick) const {
    const std::scoped_lock lock(mutex_);
    const auto& entries = listOf(kind).entries;
    const auto after = entries.upper_bound(tick);
    if (after == entries.begin()) {
        return std::nullopt;
    }
    return Span{std::prev(after)->first, std::prev(after)->second.last};
}

std::optional<std::string> HistoryStore::read(StoredKind kind, Tick first) const {
    std::unique_lock lock(mutex_);
    const auto found = listOf(kind).entries.find(first);
    if (found == listOf(kind).entries.end()) {
        return std::nullopt;
    }
    const std::shared_ptr<const Blob> blob = found->second.blob;
    lock.unlock();
    try {
        return blob->read();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void HistoryStore::dropFrom(Tick tick) {
    const std::scoped_lock lock(mutex_);
    for (const StoredKind kind : {StoredKind::Keyframe, StoredKind::Frames}) {
        const auto& entries = listOf(kind).entries;
        while (!entries.empty() && entries.rbegin()->second.last >= tick) {
            drop(kind, entries.rbegin()->first);
        }
    }
    end_ = std::min(end_, tick - 1);
}

// Keyframes go until they take no more than the frames do: a lost one only makes an explanation slower.
std::size_t HistoryStore::dropLeastNeeded() {
    const EntryList& frames = listOf(StoredKind::Frames);
    if (listOf(StoredKind::Keyframe).bytes > frames.bytes) {
        return drop(StoredKind::Keyframe, closestKeyframe());
    }
    if (frames.entries.empty()) {
        return 0;
    }
    const Tick earliest = frames.entries.begin()->first;
    const Tick latest = frames.entries.rbegin()->first;
    return drop(StoredKind::Frames, focus_ - earliest >= latest - focus_ ? earliest : latest);
}

/// The one whose loss leaves the shortest replay. The run's two ends count as its neighbours.
Tick HistoryStore::closestKeyframe() const {
    const auto& entries = listOf(StoredKind::Keyframe).entries;
    std::pair<Tick, Tick> gapAndTick{std::numeric_limits<Tick>::max(), 0};
    Tick before = firstTick_;
    for (auto entry = entries.begin(); entry != entries.end(); before = entry++->first) {
        const Tick after = std::next(entry) != entries.end() ? std::next(entry)->first : end_;
        gapAndTick = std::min(gapAndTick, {after - before, entry->first});
    }
    return gapAndTick.second;
}

std::size_t HistoryStore::drop(StoredKind kind, Tick first) {
    const auto node = listOf(kind).entries.extract(first);
    if (node.empty()) {
        return 0;
    }
    const Blob& blob = *node.mapped().blob;
    listOf(kind).bytes -= blob.size();
    usage_.diskBytes -= blob.isFile() ? blob.size() : 0;
    usage_.memoryBytes -= blob.isFile() ? 0 : blob.size();
    return blob.size();
}

} // namespace muster
