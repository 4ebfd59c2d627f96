// Writes JSON text as it goes, so that a million agents never sit in a tree.
#pragma once

#include "core/base/enums.h"
#include "core/base/json.h"

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace muster {

/// The default is compact text on one line.
struct JsonStyle {
    /// Whether a space follows each colon and comma.
    bool spaced = false;
    /// Objects and arrays down to this depth give each item a line of its own. The root's depth is 1.
    std::size_t expandedDepth = 0;
    /// Rounds real numbers, and drops the sign of -0. Without it, every number reads back to the same bits.
    std::optional<int> significantDigits = std::nullopt;
};

class JsonWriter {
public:
    /// A place in the text to go back to.
    struct Mark {
        std::size_t size = 0;
    };

    explicit JsonWriter(JsonStyle style = {}) : style_(style) {}

    /// `expanded` says whether each item has a line of its own, in place of the style's depth.
    void beginObject(std::optional<bool> expanded = std::nullopt) { begin('{', '}', expanded); }
    void beginArray(std::optional<bool> expanded = std::nullopt) { begin('[', ']', expanded); }
    /// Closes the innermost object or array.
    void end();

    JsonWriter& key(std::string_view name);

    void null() { raw("null"); }
    void value(std::same_as<bool> auto flag) { raw(flag ? "true" : "false"); }
    /// JSON has no infinity and no NaN, so they are written as null.
    void value(double number);
    /// Bytes that are not UTF-8, as a file's name may have, become U+FFFD.
    void value(std::string_view text);

    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    void value(Integer number) {
        raw(std::to_string(number));
    }

    /// A choice is written as its name, and an id as its number.
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void value(Enum item) {
        if constexpr (NamedEnum<Enum>) {
            value(enumName(item));
        } else {
            value(static_cast<std::underlying_type_t<Enum>>(item));
        }
    }

    template <typename Item>
    void value(const std::optional<Item>& item) {
        item ? value(*item) : null();
    }

    template <std::ranges::range Items>
        requires(!std::convertible_to<Items, std::string_view>)
    void value(const Items& items) {
        beginArray();
        for (const auto& item : items) {
            value(item);
        }
        end();
    }

    /// Writes a value that is JSON already.
    void raw(std::string_view json);

    JsonWriter& member(std::string_view name, const auto& item) {
        key(name).value(item);
        return *this;
    }

    /// Adds a member that is an object, whose own members `writeMembers()` gives.
    void object(std::string_view name, const auto& writeMembers) {
        key(name).beginObject();
        writeMembers();
        end();
    }

    /// Writes an array with an object for each item, whose members `writeMembers(item)` gives.
    void objects(const auto& items, const auto& writeMembers) {
        beginArray();
        for (const auto& item : items) {
            beginObject();
            writeMembers(item);
            end();
        }
        end();
    }

    Mark mark() const { return {text_.size()}; }
    /// Takes back the whole items written since `mark`, which was made in the same object or array.
    void rewind(Mark mark) { text_.resize(mark.size); }

    /// The finished text, with no line break after it.
    std::string take();

private:
    struct Scope {
        char closer = 0;
        bool expanded = false;
    };

    void begin(char opener, char closer, std::optional<bool> expanded);
    /// Writes whatever separates the next key or value from what came before it.
    void separate();
    bool scopeIsEmpty() const { return text_.back() == '{' || text_.back() == '['; }
    void newLine() { text_.append("\n").append(2 * scopes_.size(), ' '); }

    JsonStyle style_;
    std::string text_;
    std::vector<Scope> scopes_;
    bool afterKey_ = false;
};

/// One compact object and a line break. `writeMembers(JsonWriter&)` gives its members.
std::string jsonLine(const auto& writeMembers) {
    JsonWriter out;
    out.beginObject();
    writeMembers(out);
    out.end();
    return out.take() + '\n';
}

/// `text` as a JSON string, quotes included.
std::string jsonString(std::string_view text);

/// A tree as text on one line.
std::string jsonText(const Json& json);
void writeTree(JsonWriter& out, const Json& json);

} // namespace muster
