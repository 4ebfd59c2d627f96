// Numbers as map files write them.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace muster {

/// Empty unless the whole word is one.
template <typename Number>
std::optional<Number> numberInText(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

} // namespace muster
