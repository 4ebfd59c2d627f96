// The path to a value in a file, for messages. It lives on the stack, and makes no text until it is asked.
#pragma once

#include "core/base/spelling.h"

#include <cstddef>
#include <string>
#include <string_view>

namespace muster {

class Place {
public:
    Place() = default;
    Place(const Place& parent, std::string_view key) : parent_(&parent), key_(key) {}
    Place(const Place& parent, std::size_t index) : parent_(&parent), index_(index), isItem_(true) {}

    /// "agents[3].goal"
    std::string text() const {
        if (parent_ == nullptr) {
            return "";
        }
        const std::string outer = parent_->text();
        if (isItem_) {
            return outer + "[" + std::to_string(index_) + "]";
        }
        const std::string quoted = cited(key_);
        const bool plain = !key_.empty() && quoted == '"' + std::string(key_) + '"';
        return outer + (outer.empty() ? "" : ".") + (plain ? std::string(key_) : quoted);
    }

private:
    const Place* parent_ = nullptr;
    std::string_view key_;
    std::size_t index_ = 0;
    bool isItem_ = false;
};

} // namespace muster
