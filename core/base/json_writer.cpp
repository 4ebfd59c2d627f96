#include "core/base/json_writer.h"

#include "core/base/assert.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster {

void JsonWriter::begin(char opener, char closer, std::optional<bool> expanded) {
    raw({&opener, 1});
    scopes_.push_back({closer, expanded.value_or(scopes_.size() < style_.expandedDepth)});
}

void JsonWriter::end() {
    MUSTER_ASSERT(!scopes_.empty() && !afterKey_);
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (scope.expanded && !scopeIsEmpty()) {
        newLine();
    }
    text_ += scope.closer;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    MUSTER_ASSERT(!scopes_.empty() && scopes_.back().closer == '}' && !afterKey_);
    value(name);
    text_ += style_.spaced ? ": " : ":";
    afterKey_ = true;
    return *this;
}

void JsonWriter::value(double number) {
    if (!std::isfinite(number)) {
        null();
    } else if (style_.significantDigits) {
        // Adding zero turns -0 into 0.
        raw(fmt::format("{:.{}g}", number + 0.0, *style_.significantDigits));
    } else {
        // "-0" would be read as the whole number 0.
        raw(number == 0 && std::signbit(number) ? "-0.0" : fmt::to_string(number));
    }
}

void JsonWriter::value(std::string_view text) {
    raw(jsonString(text));
}

void JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
}

void JsonWriter::separate() {
    if (std::exchange(afterKey_, false) || scopes_.empty()) {
        return;
    }
    const bool isFirst = scopeIsEmpty();
    if (!isFirst) {
        text_ += ',';
    }
    if (scopes_.back().expanded) {
        newLine();
    } else if (!isFirst && style_.spaced) {
        text_ += ' ';
    }
}

std::string JsonWriter::take() {
    MUSTER_ASSERT(scopes_.empty());
    return std::exchange(text_, {});
}

std::string jsonString(std::string_view text) {
    // Nearly all text needs no escapes, and the library sets up a serializer for each string.
    const auto isPlain = [](unsigned char byte) {
        return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
    };
    if (std::ranges::all_of(text, isPlain)) {
        return std::string(1, '"').append(text) += '"';
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void writeTree(JsonWriter& out, const Json& json) {
    if (const auto* items = json.as<Json::Array>()) {
        out.beginArray();
        for (const Json& item : *items) {
            writeTree(out, item);
        }
        out.end();
    } else if (const auto* members = json.as<Json::Object>()) {
        out.beginObject();
        for (const auto& [key, member] : *members) {
            writeTree(out.key(key), member);
        }
        out.end();
    } else if (const auto* text = json.as<std::string>()) {
        out.value(*text);
    } else if (const auto* number = json.as<double>()) {
        out.value(*number);
    } else {
        json.isNull() ? out.null() : out.value(*json.as<bool>());
    }
}

std::string jsonText(const Json& json) {
    JsonWriter out;
    writeTree(out, json);
    return out.take();
}

} // namespace muster
