#include "core/analysis/condition.h"

#include "core/base/input_error.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

#include <charconv>
#include <ranges>

namespace muster {
namespace {

std::string_view stripped(std::string_view text, std::string_view edges) {
    text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
    return text.substr(0, text.find_last_not_of(edges) + 1);
}

/// At each `word` that is outside quotes, in any case.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view word) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        quoted = quoted != (text[at] == '"');
        if (!quoted && at >= start && std::ranges::equal(text.substr(at, word.size()), word, {}, lowerCase)) {
            parts.push_back(text.substr(start, at - start));
            start = at + word.size();
        }
    }
    parts.push_back(text.substr(start));
    return parts;
}

std::optional<double> numberFrom(std::string_view text) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// An exact match comes first, since archetypes' names may differ only in case.
std::size_t indexOfName(std::string_view what, std::string_view name,
                        const std::vector<std::string_view>& names) {
    if (const auto exact = std::ranges::find(names, name); exact != names.end()) {
        return exact - names.begin();
    }
    const auto index = findIgnoringCase(name, names);
    return index ? *index
                 : throw InputError(
                       {}, "", fmt::format("unknown {} {}{}", what, cited(name), suggestionFor(name, names)));
}

} // namespace

Condition::Condition(std::string_view text, const Scenario& scenario) {
    for (const std::string_view alternative : splitAt(text, " or ")) {
        std::vector<Clause>& clauses = alternatives_.emplace_back();
        for (const std::string_view clause : splitAt(alternative, " and ")) {
            clauses.push_back(parseClause(trimmed(clause), scenario));
        }
    }
}

Condition::Clause Condition::parseClause(std::string_view text, const Scenario& scenario) {
    const std::vector<AgentField> fields = agentFields(scenario);
    if (const auto id = numberFrom(text)) {
        return {fields.front(), Relation::Equals, *id};
    }
    // A sign comes before any that it starts with.
    constexpr auto signs = std::to_array<std::pair<std::string_view, Relation>>({{"<=", Relation::AtMost},
                                                                                 {">=", Relation::AtLeast},
                                                                                 {"!=", Relation::Differs},
                                                                                 {"=", Relation::Equals},
                                                                                 {"<", Relation::Below},
                                                                                 {">", Relation::Above}});
    const std::size_t split = std::min(text.find_first_of("<>!="), text.size());
    const std::span known(signs);
    const auto sign =
        std::ranges::find_if(known, [&](auto each) { return text.substr(split).starts_with(each.first); });
    if (sign == known.end()) {
        throw InputError({}, "",
                         fmt::format("expected a comparison such as speed < 0.5, found {}", cited(text)));
    }
    const std::string_view value = stripped(stripped(text.substr(split + sign->first.size()), " \t="), "\"");

    std::vector<std::string_view> names;
    std::ranges::transform(fields, std::back_inserter(names), &AgentField::name);
    names.emplace_back("event");
    const std::size_t index = indexOfName("field", trimmed(text.substr(0, split)), names);
    Clause clause{index < fields.size() ? std::optional(fields[index]) : std::nullopt, sign->second};

    std::vector<std::string_view> choices =
        clause.field ? clause.field->choices
                     : std::vector(enumNames<EventKind>.begin(), enumNames<EventKind>.end());
    if (names[index] == "archetype") {
        std::ranges::copy(scenario.archetypes | std::views::transform(&Archetype::name),
                          std::back_inserter(choices));
    }
    if (choices.empty()) {
        std::optional<double> number = numberFrom(value);
        for (const TeamSpec& team : scenario.teams) {
            if (!number && names[index] == "team" && !value.empty() && folded(team.name) == folded(value)) {
                number = indexOf(team.team);
            }
        }
        clause.value =
            number ? *number
                   : throw InputError({}, "",
                                      fmt::format("{} needs a number, not {}", names[index], cited(value)));
    } else if (clause.relation == Relation::Equals || clause.relation == Relation::Differs) {
        clause.value = static_cast<double>(indexOfName(names[index], value, choices));
    } else {
        throw InputError({}, "", fmt::format("{} takes only = and !=", names[index]));
    }
    return clause;
}

bool Condition::Clause::holdsFor(const AgentPose& pose, std::span<const AgentEvent> events) const {
    if (!field) {
        const AgentEvent event{pose.id, static_cast<EventKind>(static_cast<int>(value))};
        return std::ranges::binary_search(events, event) == (relation == Relation::Equals);
    }
    const double found = field->read(pose);
    // Most fields are floats, in which a radius of 0.4 is not the double 0.4.
    const bool equal = found == value || (found != std::floor(found) && found == static_cast<float>(value));
    switch (relation) {
    case Relation::AtMost:
        return found < value || equal;
    case Relation::AtLeast:
        return found > value || equal;
    case Relation::Differs:
        return !equal;
    case Relation::Equals:
        return equal;
    case Relation::Below:
        return found < value && !equal;
    case Relation::Above:
        return found > value && !equal;
    }
    return false;
}

bool Condition::holdsFor(const AgentPose& pose, std::span<const AgentEvent> events) const {
    return std::ranges::any_of(alternatives_, [&](const std::vector<Clause>& clauses) {
        return std::ranges::all_of(clauses,
                                   [&](const Clause& clause) { return clause.holdsFor(pose, events); });
    });
}

bool Condition::needsOnlyFrames() const {
    return std::ranges::all_of(alternatives_ | std::views::join,
                               [](const Clause& clause) { return clause.field && clause.field->isInFrames; });
}

bool Condition::asksForEvents() const {
    return std::ranges::any_of(alternatives_ | std::views::join,
                               [](const Clause& clause) { return !clause.field; });
}

} // namespace muster
