#include "core/export/json_out.h"

#include "core/base/json.h"

#include <fmt/format.h>

#include <utility>

namespace muster {

void JsonOut::open(char bracket) {
    literal({&bracket, 1});
    closers_.push_back(bracket == '{' ? '}' : ']');
    isEmpty_ = true;
}

void JsonOut::close() {
    const bool isLined = closers_.size() <= linedDepth_;
    const char closer = closers_.back();
    closers_.pop_back();
    if (!std::exchange(isEmpty_, false) && isLined) {
        newLine();
    }
    text_ += closer;
}

JsonOut& JsonOut::key(std::string_view name) {
    text(name);
    text_ += ": ";
    afterKey_ = true;
    return *this;
}

void JsonOut::text(std::string_view value) {
    literal(jsonString(value));
}

void JsonOut::number(double value) {
    // Twelve digits hide what a change of unit leaves behind, and adding zero drops the sign of -0.
    literal(fmt::format("{:.12g}", value + 0.0));
}

void JsonOut::literal(std::string_view value) {
    if (!std::exchange(afterKey_, false) && !closers_.empty()) {
        text_ += isEmpty_ ? "" : ",";
        if (closers_.size() <= linedDepth_) {
            newLine();
        } else if (!isEmpty_) {
            text_ += ' ';
        }
    }
    isEmpty_ = false;
    text_ += value;
}

} // namespace muster
