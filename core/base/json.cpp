#include "core/base/json.h"

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace muster {
namespace {

enum class TextKind : std::uint8_t { File, Line };

/// `offset` counts bytes. Columns count characters, as text editors do.
std::string lineAndColumn(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);

    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, countCharacters(line) + 1);
}

/// Names the slips that people make most, and otherwise gives the library's reason without its preamble.
std::string syntaxCause(std::string_view text, std::size_t offset, std::string_view reason) {
    constexpr std::string_view blanks = " \t\r\n";
    if (offset >= text.size()) {
        return text.find_first_not_of(blanks) == std::string_view::npos
                   ? "the file is empty"
                   : "the file ends before its last bracket is closed";
    }
    if (reason.find("UTF-8") != std::string_view::npos || (offset == 0 && !isUtf8(text))) {
        return "the text is not UTF-8; save the file with that encoding";
    }
    const char found = text[offset];
    const std::size_t previous = text.substr(0, offset).find_last_not_of(blanks);
    if ((found == ']' || found == '}') && previous != std::string_view::npos && text[previous] == ',') {
        return fmt::format("JSON allows no comma before '{}'", found);
    }
    if (found == '/' || found == '#') {
        return "JSON allows no comments";
    }
    if (found == '\'') {
        return "JSON text needs double quotes";
    }
    if (reason.find("invalid literal") != std::string_view::npos) {
        // The library stops at the first letter that fits no keyword, which may be inside the word or just
        // past it.
        constexpr std::string_view wordEnds = " \t\r\n,:[]{}";
        const std::size_t start = text.substr(0, offset).find_last_of(wordEnds) + 1;
        return fmt::format("not valid JSON: {} is not a number, true, false, null or text in quotes",
                           cited(text.substr(start, text.find_first_of(wordEnds, start) - start)));
    }
    const std::size_t dash = reason.find(" - ");
    reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find(']') + 2);
    constexpr std::size_t longestReason = 160;
    return fmt::format("not valid JSON: {}",
                       reason.substr(0, std::min(reason.find("; last read"), longestReason)));
}

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(std::string_view text, std::string_view streamedKey,
                const std::function<void(const Json&)>& onItem, TextKind kind = TextKind::File)
        : text_(text), streamedKey_(streamedKey), onItem_(&onItem), kind_(kind) {}

    Json takeRoot() { return std::move(root_); }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({value}); }
    bool number_integer(std::int64_t value) override { return add({static_cast<double>(value)}); }
    bool number_unsigned(std::uint64_t value) override { return add({static_cast<double>(value)}); }
    bool number_float(double value, const std::string& /*text*/) override { return add({value}); }
    bool string(std::string& value) override { return add({std::move(value)}); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open<Json::Object>(); }
    bool start_array(std::size_t /*size*/) override { return open<Json::Array>(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        std::get<Json::Object>(open_.back().value).push_back({std::move(name), {}});
        return true;
    }

    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::size_t offset = std::max<std::size_t>(bytesRead, 1) - 1;
        if (kind_ == TextKind::Line) {
            throw InputError({}, fmt::format("column {}", countCharacters(text_.substr(0, offset)) + 1),
                             offset < text_.size() ? syntaxCause(text_, offset, error.what())
                                                   : "the line ends before its last bracket is closed");
        }
        throw InputError({}, lineAndColumn(text_, offset), syntaxCause(text_, offset, error.what()));
    }

private:
    template <typename Container>
    bool open() {
        if (open_.size() == limits::nesting) {
            throw InputError({}, std::string(rootKey()),
                             fmt::format("is nested deeper than the limit of {}", limits::nesting));
        }
        // Room for a point, or a plain agent, in one allocation.
        open_.emplace_back().value.emplace<Container>().reserve(std::same_as<Container, Json::Array> ? 2 : 5);
        return true;
    }

    bool close() {
        Json finished = std::move(open_.back());
        open_.pop_back();
        return add(std::move(finished));
    }

    bool add(Json&& json) {
        if (++held_ > limits::jsonValues) {
            throw InputError({}, std::string(rootKey()),
                             fmt::format("has more than the limit of {} values", limits::jsonValues));
        }
        if (open_.empty()) {
            root_ = std::move(json);
        } else if (auto* object = std::get_if<Json::Object>(&open_.back().value)) {
            object->back().json = std::move(json);
        } else if (open_.size() == 2 && *onItem_ && rootKey() == streamedKey_) {
            (*onItem_)(json);
            held_ -= countValues(json);
        } else {
            std::get<Json::Array>(open_.back().value).push_back(std::move(json));
        }
        return true;
    }

    static std::size_t countValues(const Json& json) {
        std::size_t count = 1;
        if (const auto* array = json.as<Json::Array>()) {
            for (const Json& item : *array) {
                count += countValues(item);
            }
        } else if (const auto* object = json.as<Json::Object>()) {
            for (const auto& member : *object) {
                count += countValues(member.json);
            }
        }
        return count;
    }

    /// The member of the root that is being read.
    std::string_view rootKey() const {
        const auto* root = open_.empty() ? nullptr : open_.front().as<Json::Object>();
        return root == nullptr || root->empty() ? std::string_view() : root->back().key;
    }

    std::string_view text_;
    std::string_view streamedKey_;
    const std::function<void(const Json&)>* onItem_;
    TextKind kind_;
    std::vector<Json> open_;
    std::size_t held_ = 0;
    Json root_;
};

} // namespace

const Json* Json::find(std::string_view key) const {
    const auto* object = as<Object>();
    if (object == nullptr) {
        return nullptr;
    }
    const auto found = std::ranges::find(*object, key, &JsonMember::key);
    return found == object->end() ? nullptr : &found->json;
}

Json parseJson(std::string_view text, std::string_view streamedKey,
               const std::function<void(const Json&)>& onItem) {
    TreeBuilder builder(text, streamedKey, onItem);
    nlohmann::json::sax_parse(text, &builder);
    return builder.takeRoot();
}

Json parseJsonLine(std::string_view line) {
    const std::function<void(const Json&)> nothingStreamed;
    TreeBuilder builder(line, "", nothingStreamed, TextKind::Line);
    nlohmann::json::sax_parse(line, &builder);
    return builder.takeRoot();
}

std::string describeJson(const Json& json) {
    if (const auto* text = json.as<std::string>()) {
        return "the text " + cited(*text);
    }
    if (const auto* number = json.as<double>()) {
        return fmt::format("{}", *number);
    }
    if (const auto* truth = json.as<bool>()) {
        return fmt::format("{}", *truth);
    }
    if (json.isNull()) {
        return "null";
    }
    return json.as<Json::Array>() != nullptr ? "a list" : "an object";
}

} // namespace muster
