// Matching the names that people type, and putting names and counts into messages.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace muster {

/// These change only ASCII letters. The standard ones follow the user's locale, and are undefined for the
/// bytes of other characters.
char lowerCase(char letter);
char upperCase(char letter);

/// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

/// In lower case, with no spaces around it. Names that fold alike were most likely meant to be the same.
std::string folded(std::string_view name);

std::optional<std::size_t> findIgnoringCase(std::string_view typed, std::span<const std::string_view> names);

/// Levenshtein's distance, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b);

/// `; did you mean "speed"?` if one of `names` is near `typed`, and otherwise a list of the first few.
std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names);

/// In quotes, with control characters escaped and a long text cut short, to go in a message.
std::string cited(std::string_view text);

/// "1 agent", "2,000 agents"
std::string counted(std::size_t count, std::string_view noun);

} // namespace muster
