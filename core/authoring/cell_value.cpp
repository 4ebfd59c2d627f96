#include "core/authoring/cell_value.h"

#include "core/base/spelling.h"
#include "core/platform/paths.h"
#include "core/scenario/field_reader.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/name_lists.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace muster {
namespace {

[[noreturn]] void refuseCell(std::string cause) {
    throw InputError({}, {}, std::move(cause));
}

std::optional<double> readDecimal(std::string_view text) {
    std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc{} && end == digits.data() + digits.size() && std::isfinite(number)
               ? std::optional(number)
               : std::nullopt;
}

/// Whether `mark` may be there to group thousands.
bool looksGrouped(std::string_view text, char mark) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const std::size_t at = text.find(mark);
    return at >= 1 && at <= 3 && text.size() == at + 4 && text.front() != '0';
}

double parseReal(std::string_view text, DecimalMark mark) {
    const std::optional<double> number = readDecimal(text);
    if (!number) {
        refuseCell(cited(text) + " is not a number");
    }
    if (looksGrouped(text, mark == DecimalMark::Comma ? '.' : ',')) {
        refuseCell(cited(text) + " could be read two ways; write it with no mark between the thousands");
    }
    return *number;
}

/// "[0, 0.1]" as it is written, and "0 0.1" or "0,5; 1,5" as it may be typed.
Numbers parseList(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    const bool spaced = trimmed(text).find_first_of(" ;") != std::string_view::npos;
    Numbers numbers;
    while (!text.empty()) {
        std::string_view part = text.substr(0, text.find_first_of(spaced ? " ;" : ","));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        part.remove_suffix(part.ends_with(',') ? 1 : 0);
        if (!trimmed(part).empty()) {
            numbers.push_back(parseReal(trimmed(part), DecimalMark::Unknown));
        }
    }
    return numbers;
}

bool parseTruth(std::string_view text) {
    static constexpr std::array<std::string_view, 6> words{"false", "true", "no", "yes", "0", "1"};
    const std::optional<std::size_t> index = findIgnoringCase(text, words);
    if (!index) {
        refuseCell("expected true or false, found " + cited(text));
    }
    return *index % 2 == 1;
}

Value parseAs(const Field& field, std::string_view cell, DecimalMark mark,
              std::span<const Archetype> archetypes, const std::filesystem::path& folder) {
    const std::string_view text = trimmed(cell);
    switch (field.kind) {
    case FieldKind::Bool:
        return parseTruth(text);
    case FieldKind::Real:
        return parseReal(text, mark);
    case FieldKind::Integer:
        if (const double number = parseReal(text, mark); number == std::floor(number)) {
            return static_cast<std::int64_t>(std::clamp(number, -0x1p62, 0x1p62));
        }
        refuseCell("expected a whole number, found " + cited(text));
    case FieldKind::Choice:
        if (const std::optional<std::size_t> index = findIgnoringCase(text, field.choices)) {
            return static_cast<std::int64_t>(*index);
        }
        refuseCell("unknown value " + cited(text) + suggestionFor(text, field.choices));
    case FieldKind::ArchetypeName:
        if (const std::optional<ArchetypeId> id = archetypeNamed(archetypes, cell)) {
            return std::int64_t{indexOf(*id)};
        }
        refuseCell("there is no archetype " + cited(text));
    case FieldKind::Text:
        return std::string(unescapeCell(text));
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Integers:
        return parseList(text);
    case FieldKind::NameList:
        return parseNames(unescapeCell(text));
    case FieldKind::FactorMap:
        return parseFactors(unescapeCell(text),
                            [mark](std::string_view number) { return parseReal(number, mark); });
    case FieldKind::File:
        return FieldReader(folder).resolve(std::string(unescapeCell(text)));
    case FieldKind::Corners:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    throw std::logic_error("a table has no column of this kind");
}

} // namespace

bool showsDecimalMark(std::string_view cell, char mark) {
    const std::string_view text = trimmed(cell);
    return text.find(mark) != std::string_view::npos && readDecimal(text) && !looksGrouped(text, mark);
}

std::string formatCell(const Field& field, const Value& value, std::span<const Archetype> archetypes,
                       const std::filesystem::path& folder) {
    if (value.index() == 0) {
        return "";
    }
    switch (field.kind) {
    case FieldKind::Choice:
        return std::string(field.choices.at(std::get<std::int64_t>(value)));
    case FieldKind::ArchetypeName:
        return archetypes[std::get<std::int64_t>(value)].name;
    case FieldKind::Text:
        return std::get<std::string>(value);
    case FieldKind::NameList:
        return formatNames(std::get<Names>(value));
    case FieldKind::FactorMap:
        return formatFactors(std::get<Factors>(value));
    case FieldKind::File: {
        const auto& file = std::get<FilePath>(value);
        return toUtf8(file.relative ? file.path.lexically_proximate(folder) : file.path);
    }
    case FieldKind::Bool:
    case FieldKind::Integer:
    case FieldKind::Real:
    case FieldKind::Corners:
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Integers:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    return toJsonText(field, value);
}

Value parseCell(const Field& field, std::string_view cell, DecimalMark mark,
                std::span<const Archetype> archetypes, const std::filesystem::path& folder) {
    Value value = parseAs(field, cell, mark, archetypes, folder);
    if (const auto objection = field.errorIn(value)) {
        refuseCell(*objection);
    }
    return value;
}

std::optional<ArchetypeId> archetypeNamed(std::span<const Archetype> archetypes, std::string_view cell) {
    const std::string_view name = unescapeCell(trimmed(cell));
    for (const std::string_view exact : {unescapeCell(cell), name}) {
        if (const auto found = std::ranges::find(archetypes, exact, &Archetype::name);
            found != archetypes.end()) {
            return static_cast<ArchetypeId>(found - archetypes.begin());
        }
    }
    const auto isAlike = [loose = folded(name)](const Archetype& archetype) {
        return folded(archetype.name) == loose;
    };
    if (std::ranges::count_if(archetypes, isAlike) != 1) {
        return std::nullopt;
    }
    return static_cast<ArchetypeId>(std::ranges::find_if(archetypes, isAlike) - archetypes.begin());
}

} // namespace muster
