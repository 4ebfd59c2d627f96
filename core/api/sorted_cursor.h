// Walks a list in id order beside another.
#pragma once

#include <span>

namespace muster::api {

template <typename Item>
class SortedCursor {
public:
    explicit SortedCursor(std::span<const Item> items) : rest_(items) {}

    /// Ids must ascend from call to call.
    const Item* find(auto id, auto Item::* key) {
        while (!rest_.empty() && rest_.front().*key < id) {
            rest_ = rest_.subspan(1);
        }
        return !rest_.empty() && rest_.front().*key == id ? &rest_.front() : nullptr;
    }

private:
    std::span<const Item> rest_;
};

} // namespace muster::api
