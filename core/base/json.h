// JSON text to a small tree. One long list can be streamed, so that a million agents never sit in a tree.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace muster {

struct JsonMember;

struct Json {
    using Array = std::vector<Json>;
    /// In the file's order, with any repeated key kept, so that the reader can refuse it by name.
    using Object = std::vector<JsonMember>;

    std::variant<std::monostate, bool, double, std::string, Array, Object> value;

    template <typename T>
    const T* as() const {
        return std::get_if<T>(&value);
    }
    bool isNull() const { return value.index() == 0; }

    /// Null if this is not an object, or has no such key.
    const Json* find(std::string_view key) const;
};

struct JsonMember {
    std::string key;
    Json json;
};

/// Items of the root object's list `streamedKey` go to `onItem`, and the list is left empty in the result.
/// Throws InputError, with a line and column but no file.
Json parseJson(std::string_view text, std::string_view streamedKey,
               const std::function<void(const Json&)>& onItem);

/// For one line of a longer text. Throws InputError, with a column but no line or file.
Json parseJsonLine(std::string_view line);

/// For a message, such as `the text "fast"` or `a list`.
std::string describeJson(const Json& json);

} // namespace muster
