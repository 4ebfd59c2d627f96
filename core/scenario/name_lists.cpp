#include "core/scenario/name_lists.h"

#include "core/base/input_error.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

namespace muster {

std::string formatNames(const Names& names) {
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string formatFactors(const Factors& factors) {
    Names items;
    for (const auto& [name, factor] : factors) {
        items.push_back(fmt::format("{}: {}", name, factor));
    }
    return formatNames(items);
}

Names parseNames(std::string_view text) {
    Names names;
    while (!text.empty()) {
        const std::string_view part = text.substr(0, text.find_first_of(",;"));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        if (!trimmed(part).empty()) {
            names.emplace_back(trimmed(part));
        }
    }
    return names;
}

Factors parseFactors(std::string_view text, const std::function<double(std::string_view)>& parseNumber) {
    Names items;
    for (const std::string& part : parseNames(text)) {
        // Bare digits follow a decimal comma.
        if (!items.empty() && part.find_first_not_of("0123456789") == std::string::npos) {
            items.back() += ',' + part;
        } else {
            items.push_back(part);
        }
    }
    Factors factors;
    for (const std::string_view item : items) {
        const std::size_t colon = item.find(':');
        if (colon == std::string_view::npos) {
            throw InputError({}, {},
                             "expected a name and a number, such as cavalry: 3, found " + cited(item));
        }
        const std::string_view name = trimmed(item.substr(0, colon));
        if (!factors.emplace(name, parseNumber(trimmed(item.substr(colon + 1)))).second) {
            throw InputError({}, {}, cited(name) + " is given twice");
        }
    }
    return factors;
}

} // namespace muster
