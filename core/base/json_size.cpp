#include "core/base/json_size.h"

#include "core/base/limits.h"

namespace muster {
namespace {

/// Where the string that opens at `start` closes, or past the text.
std::size_t endOfString(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != '"') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

bool closesEmptyBrackets(std::string_view text, std::size_t at) {
    while (static_cast<unsigned char>(text[--at]) <= ' ') {
    }
    return text[at] == '[' || text[at] == '{';
}

class ValueCounter {
public:
    explicit ValueCounter(std::string_view streamedKey) : streamedKey_(streamedKey) {}

    std::size_t depth() const { return open_.size(); }
    const JsonSize& size() const { return size_; }

    void open() { open_.emplace_back(); }
    void name(std::string_view key) { open_.back().key = key; }

    void endValue() {
        ++open_.back().index;
        size_.values += open_.size() == 1 || open_.front().key != streamedKey_ ? 1 : 0;
    }

    void close() {
        const std::size_t items = open_.back().index;
        open_.pop_back();
        if (items > size_.mostItems) {
            size_.mostItems = items;
            size_.wayToMost = open_;
        }
    }

private:
    std::string_view streamedKey_;
    std::vector<JsonStep> open_;
    JsonSize size_;
};

} // namespace

std::optional<JsonSize> sizeOfJson(std::string_view text, std::string_view streamedKey) {
    ValueCounter counter(streamedKey);
    std::string_view lastString;
    for (std::size_t at = text.find('{'); at < text.size() && counter.depth() <= limits::nesting; ++at) {
        switch (text[at]) {
        case '"':
            lastString = text.substr(at + 1, endOfString(text, at) - at - 1);
            at += lastString.size() + 1;
            break;
        case ':':
            counter.name(lastString);
            break;
        case ',':
            counter.endValue();
            break;
        case '[':
        case '{':
            counter.open();
            break;
        case ']':
        case '}':
            if (!closesEmptyBrackets(text, at)) {
                counter.endValue();
            }
            counter.close();
            if (counter.depth() == 0) {
                const bool isLast = text.find_first_not_of(" \t\r\n", at + 1) == std::string_view::npos;
                return isLast ? std::optional(counter.size()) : std::nullopt;
            }
            break;
        default:
            break;
        }
    }
    return std::nullopt;
}

} // namespace muster
