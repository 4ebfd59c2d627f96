// Sizes up JSON text without parsing it, so that a file past a limit is refused at once.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace muster {

/// A step from a list or an object to one of its values.
struct JsonStep {
    /// A view of the text, as written. Empty in a list.
    std::string_view key;
    std::size_t index = 0;
};

struct JsonSize {
    /// Every value outside the root object's list `streamedKey`.
    std::size_t values = 1;
    /// The items of the longest list or object, and the way to it from the root.
    std::size_t mostItems = 0;
    std::vector<JsonStep> wayToMost{};
};

/// None if the brackets and quotes do not pair up, or nest too deep. The parser then says where.
std::optional<JsonSize> sizeOfJson(std::string_view text, std::string_view streamedKey);

} // namespace muster
