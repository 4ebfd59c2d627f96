#include "core/export/identifiers.h"

#include "core/base/place.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

#include <bit>
#include <map>

namespace muster {
namespace {

// The C library's tests depend on the locale.
bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool isLower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Other ASCII becomes an underscore. Other letters become their code points, so that they stay apart.
std::string escaped(std::string_view name) {
    constexpr std::size_t longest = 64;
    std::string text;
    for (std::size_t at = 0; at < name.size() && text.size() < longest;) {
        const char letter = name[at++];
        const int bytes = std::countl_one(static_cast<unsigned char>(letter));
        if (bytes == 0) {
            text += isUpper(letter) || isLower(letter) || isDigit(letter) ? letter : '_';
            continue;
        }
        unsigned code = static_cast<unsigned char>(letter) & (0x7FU >> bytes);
        for (int left = bytes - 1; left > 0 && at < name.size(); --left) {
            code = code << 6U | (static_cast<unsigned char>(name[at++]) & 0x3FU);
        }
        text += fmt::format("u{:04X}", code);
    }
    return text.empty() || isDigit(text.front()) || folded(text) == "none" ? '_' + text : text;
}

} // namespace

std::string pascalCase(std::string_view name) {
    std::string text(name);
    if (!text.empty()) {
        text.front() = upperCase(text.front());
    }
    return text;
}

std::string snakeCase(std::string_view name) {
    std::string text;
    for (const char letter : name) {
        text += isUpper(letter) ? std::string{'_', lowerCase(letter)} : std::string{letter};
    }
    return text;
}

std::vector<std::string> identifiersFor(std::span<const std::string> names, std::string_view list,
                                        Problems& warnings) {
    std::vector<std::string> identifiers(names.size());
    std::map<std::string, std::size_t> owners;
    // A name that is an identifier already keeps it, whatever comes before it.
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (escaped(names[index]) == names[index] && owners.emplace(folded(names[index]), index).second) {
            identifiers[index] = names[index];
        }
    }
    const Place top;
    const Place listPlace(top, list);
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string& identifier = identifiers[index];
        if (!identifier.empty()) {
            continue;
        }
        const std::string wanted = escaped(names[index]);
        identifier = wanted;
        for (int copy = 2; !owners.emplace(folded(identifier), index).second; ++copy) {
            identifier = fmt::format("{}_{}", wanted, copy);
        }
        const std::string why = identifier == wanted
                                    ? "is no identifier there"
                                    : "would clash with " + cited(names[owners.at(folded(wanted))]);
        warnings.push_back({{},
                            Place(listPlace, names[index]).text(),
                            fmt::format("{}, so it is exported as {}", why, identifier),
                            Severity::Warning});
    }
    return identifiers;
}

} // namespace muster
