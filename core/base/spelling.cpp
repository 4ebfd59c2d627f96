#include "core/base/spelling.h"

#include "core/base/json_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace muster {
namespace {

constexpr std::size_t longestCited = 60;
constexpr std::size_t mostListed = 12;

/// Whether it is the second or a later byte of a UTF-8 character.
bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

char upperCase(char letter) {
    return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replace = diagonal + (lowerCase(letter) == lowerCase(b[j]) ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replace, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t size = 0; size != text.size();) {
        size = text.size();
        for (const std::string_view space : {" ", "\t", "\xC2\xA0"}) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    }
    return text;
}

std::string folded(std::string_view name) {
    std::string letters(trimmed(name));
    std::ranges::transform(letters, letters.begin(), lowerCase);
    return letters;
}

std::optional<std::size_t> findIgnoringCase(std::string_view typed, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [bare = trimmed(typed)](std::string_view name) {
        return std::ranges::equal(trimmed(name), bare, {}, lowerCase, lowerCase);
    });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names) {
    if (names.empty()) {
        return "";
    }
    const auto distanceTo = [typed](std::string_view name) {
        return editDistance(typed.substr(0, longestCited), name.substr(0, longestCited));
    };
    const std::string_view nearest = *std::ranges::min_element(names, {}, distanceTo);
    if (2 * distanceTo(nearest) <= std::max(typed.size(), nearest.size()) + 1) {
        return fmt::format("; did you mean {}?", cited(nearest));
    }
    std::string listed;
    for (const std::string_view name : names.first(std::min(names.size(), mostListed))) {
        listed += (listed.empty() ? "" : ", ") + cited(name);
    }
    return fmt::format("; expected one of {}{}", listed, names.size() > mostListed ? ", ..." : "");
}

std::string cited(std::string_view text) {
    if (text.size() <= longestCited) {
        return jsonString(text);
    }
    std::size_t cut = longestCited;
    while (cut > 0 && continuesCharacter(text[cut])) {
        --cut;
    }
    return jsonString(text.substr(0, cut)) + "...";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

} // namespace muster
