// What a game's handles stand for. An id is never used twice, so a stale one finds nothing.
#pragma once

#include "core/api/boundary.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace muster::api {

/// One count for every kind, so that a binding which mixes two kinds up is refused too.
inline std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

template <typename Handle, typename Object>
class Handles {
public:
    explicit Handles(std::string_view kind) : kind_(kind) {}

    Handle add(std::shared_ptr<Object> object) {
        const std::scoped_lock lock(mutex_);
        return {objects_.emplace(nextSerial(), std::move(object)).first->first};
    }

    /// The object outlives the call that asked, even if another thread destroys its handle meanwhile.
    std::shared_ptr<Object> at(Handle handle) {
        const std::scoped_lock lock(mutex_);
        return find(handle)->second;
    }

    /// Returns it, so that it is not freed under the lock.
    std::shared_ptr<Object> remove(Handle handle) {
        const std::scoped_lock lock(mutex_);
        return std::move(objects_.extract(find(handle)).mapped());
    }

private:
    auto find(Handle handle) {
        const auto found = objects_.find(handle.id);
        if (found == objects_.end()) {
            throw Refusal(MUSTER_ERROR_HANDLE,
                          std::string(kind_) +
                              (handle.id == 0 ? "'s handle is null" : " is destroyed, or never was"));
        }
        return found;
    }

    std::string_view kind_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Object>> objects_;
};

} // namespace muster::api
