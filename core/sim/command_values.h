// The types of commands' fields that no scenario has. All are cheap to copy.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace muster {

/// Empty, one value for all the agents that a command names, or one for each of them.
template <typename Item>
class ValueList {
public:
    ValueList() = default;
    explicit ValueList(std::vector<Item> items)
        : items_(items.empty() ? nullptr : std::make_shared<const std::vector<Item>>(std::move(items))) {}

    const std::vector<Item>& items() const {
        static const std::vector<Item> none;
        return items_ ? *items_ : none;
    }
    bool empty() const { return !items_; }
    const Item& of(std::size_t nthAgent) const { return (*items_)[items_->size() == 1 ? 0 : nthAgent]; }

private:
    std::shared_ptr<const std::vector<Item>> items_;
};

/// A game's word for why it gave a command, such as "fireball". The timeline and explanations show it.
class Note {
public:
    Note() = default;
    explicit Note(std::string text)
        : text_(text.empty() ? nullptr : std::make_shared<const std::string>(std::move(text))) {}

    bool empty() const { return !text_; }
    std::string_view text() const { return text_ ? std::string_view(*text_) : std::string_view(); }

private:
    std::shared_ptr<const std::string> text_;
};

/// Any value, spelt in JSON.
struct JsonText {
    std::string text;
};

} // namespace muster
