// What a Field knows about itself: its label, its unit's symbol, and which values it can hold.
#include "core/scenario/schema.h"

#include "core/base/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster {
namespace {

using FieldError = std::optional<std::string>;

FieldError errorInNumber(const Field& field, double number) {
    if (number >= field.range.low && number <= field.range.high) {
        return std::nullopt;
    }
    return fmt::format("{} is outside the range {} to {}{}{}", number, field.range.low, field.range.high,
                       field.unit == Unit::None ? "" : " ", symbolOf(field.unit));
}

FieldError errorInNumbers(const Field& field, const Numbers& numbers) {
    if (FieldError error = field.errorInLength(numbers.size())) {
        return error;
    }
    for (const double number : numbers) {
        if (FieldError error = errorInNumber(field, number)) {
            return error;
        }
        if (field.kind == FieldKind::Integers && number != std::floor(number)) {
            return fmt::format("expected whole numbers, found {}", number);
        }
    }
    if (field.kind == FieldKind::Interval && numbers[0] > numbers[1]) {
        return "expected [low, high], but the first number is the greater";
    }
    if (field.kind == FieldKind::Bounds && (numbers[0] >= numbers[2] || numbers[1] >= numbers[3])) {
        return "expected [minX, minY, maxX, maxY], with each minimum below its maximum";
    }
    return std::nullopt;
}

FieldError errorInCorners(const Field& field, const Polygon& corners) {
    for (const Vec2d corner : corners) {
        for (const double number : {corner.x, corner.y}) {
            if (FieldError error = errorInNumber(field, number)) {
                return error;
            }
        }
    }
    return field.errorInLength(corners.size());
}

/// A table's cell lists them, so they cannot hold what separates them there.
FieldError errorInName(std::string_view name) {
    if (name.empty() || trimmed(name) != name || name.find_first_of(",;:") != std::string_view::npos) {
        return cited(name) + " is no name: it is empty, starts or ends with a space, or has one of , ; :";
    }
    return std::nullopt;
}

FieldError errorInNames(const Field& field, const Names& names) {
    for (const std::string& name : names) {
        if (FieldError error = errorInName(name)) {
            return error;
        }
    }
    return field.errorInLength(names.size());
}

FieldError errorInFactors(const Field& field, const Factors& factors) {
    for (const auto& [name, factor] : factors) {
        for (const FieldError& error : {errorInName(name), errorInNumber(field, factor)}) {
            if (error) {
                return error;
            }
        }
    }
    return field.errorInLength(factors.size());
}

std::string_view itemsOf(const Field& field) {
    if (field.group != nullptr) {
        // A list such as `sculpting` is not named for its items.
        return field.name.ends_with('s') ? field.name : "entries";
    }
    if (field.kind == FieldKind::NameList || field.kind == FieldKind::FactorMap) {
        return "names";
    }
    return field.kind == FieldKind::Corners ? "corners" : "numbers";
}

} // namespace

std::string_view symbolOf(Unit unit) {
    switch (unit) {
    case Unit::None:
        break;
    case Unit::Metres:
        return "m";
    case Unit::MetresPerSecond:
        return "m/s";
    case Unit::MetresPerSecondSquared:
        return "m/s²";
    case Unit::Seconds:
        return "s";
    case Unit::PerSecond:
        return "1/s";
    case Unit::Degrees:
        return "°";
    case Unit::DegreesPerSecond:
        return "°/s";
    case Unit::Kilograms:
        return "kg";
    case Unit::Hertz:
        return "Hz";
    case Unit::HitPoints:
        return "HP";
    }
    return "";
}

std::string Field::label() const {
    std::string words;
    for (const char letter : name) {
        if (lowerCase(letter) != letter) {
            words += ' ';
        }
        words += words.empty() ? upperCase(letter) : lowerCase(letter);
    }
    return words;
}

FieldError Field::errorIn(const Value& value) const {
    if (std::holds_alternative<std::monostate>(value)) {
        return isOptional ? FieldError() : "needs a value";
    }
    switch (kind) {
    case FieldKind::Integer:
    case FieldKind::Choice:
        return errorInNumber(*this, static_cast<double>(std::get<std::int64_t>(value)));
    case FieldKind::Real:
        return errorInNumber(*this, std::get<double>(value));
    case FieldKind::File:
        return std::get<FilePath>(value).path.empty() ? "needs a file name" : FieldError();
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Integers:
        return errorInNumbers(*this, std::get<Numbers>(value));
    case FieldKind::Corners:
        return errorInCorners(*this, std::get<Polygon>(value));
    case FieldKind::NameList:
        return errorInNames(*this, std::get<Names>(value));
    case FieldKind::FactorMap:
        return errorInFactors(*this, std::get<Factors>(value));
    case FieldKind::Bool:
    case FieldKind::ArchetypeName:
    case FieldKind::Text:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    return std::nullopt;
}

FieldError Field::errorInLength(std::size_t found) const {
    if (found >= length.least && found <= length.most) {
        return std::nullopt;
    }
    const std::string_view noun = itemsOf(*this);
    if (length.least == length.most) {
        return fmt::format("expected {} {}, found {}", length.least, noun, found);
    }
    if (length.least + 1 == length.most) {
        return fmt::format("expected {} or {} {}, found {}", length.least, length.most, noun, found);
    }
    return found < length.least ? fmt::format("expected at least {} {}, found {}", length.least, noun, found)
                                : fmt::format("has more than the limit of {} {}", length.most, noun);
}

Field& Field::required() {
    isRequired = true;
    return *this;
}

Field& Field::count(std::size_t least, std::size_t most) {
    length = {least, most};
    return *this;
}

Field& Field::keyedByName() {
    kind = FieldKind::NamedList;
    return *this;
}

Field& Field::bareItems() {
    hasBareItems = true;
    return *this;
}

Field& Field::cosmetic() {
    isCosmetic = true;
    return *this;
}

Field& Field::whenAbsent(std::string_view label) {
    absentLabel = label;
    return *this;
}

const Field* Schema::find(std::string_view fieldName) const {
    const auto found = std::ranges::find(fields, fieldName, &Field::name);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace muster
