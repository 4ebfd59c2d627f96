#include "core/scenario/field_reader.h"

#include "core/platform/paths.h"
#include "core/scenario/archetype.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace muster {
namespace {

constexpr std::size_t mostProblems = 100;

std::string unknownField(const Schema& schema, std::string_view key) {
    std::vector<std::string_view> names;
    for (const Field& field : schema.fields) {
        if (field.kind == FieldKind::Group && field.group->find(key) != nullptr) {
            return fmt::format("unknown field; did you mean to put it in \"{}\"?", field.name);
        }
        names.push_back(field.name);
    }
    return "unknown field" + suggestionFor(key, names);
}

template <typename T>
std::optional<Value> valueIfAny(const T* found) {
    return found != nullptr ? std::optional<Value>(*found) : std::nullopt;
}

} // namespace

template <typename T>
const T* FieldReader::expect(const Json& json, std::string_view wanted, const Place& place) {
    const T* found = json.as<T>();
    if (found == nullptr) {
        report(place, fmt::format("expected {}, found {}", wanted, describeJson(json)));
    }
    return found;
}

void FieldReader::report(const Place& place, std::string cause) {
    if (problems_.size() == mostProblems) {
        problems_.push_back({{}, "", fmt::format("reading stopped after {} problems", mostProblems)});
        throw InputError(problems_);
    }
    problems_.push_back({{}, place.text(), std::move(cause)});
}

void FieldReader::setArchetypeNames(std::vector<std::string_view> names) {
    archetypeNames_ = std::move(names);
    for (std::size_t i = 0; i < archetypeNames_.size(); ++i) {
        archetypeIds_.emplace(archetypeNames_[i], i);
        foldedArchetypeIds_.emplace(folded(archetypeNames_[i]), i);
    }
}

void FieldReader::readStruct(const Schema& schema, void* owner, const Json& json, const Place& place) {
    const auto* object = expect<Json::Object>(json, "an object", place);
    if (object == nullptr) {
        return;
    }
    const bool isArchetype = &schema == &schemaOf<Archetype>();
    if (isArchetype) {
        const Json* parent = json.find(parentField);
        hasParent_ = parent != nullptr && !parent->isNull();
    }
    for (const auto& [key, member] : *object) {
        const Place here(place, key);
        const Field* field = schema.find(key);
        if (field == nullptr) {
            report(here, unknownField(schema, key));
        } else if (json.find(key) != &member) {
            report(here, "is given twice");
        } else if (!member.isNull() || field->isRequired) {
            readField(*field, owner, member, here);
        } else if (field->isOptional && field->group != nullptr) {
            // Null drops what an archetype inherited.
            field->resize(owner, 0);
        } else if (field->isOptional) {
            field->set(owner, field->defaultValue);
        }
    }
    for (const Field& field : schema.fields) {
        // An heir, or a field command, may change part of a model and keep its file.
        const bool isKept = field.kind == FieldKind::File &&
                            (hasParent_ || !std::get<FilePath>(field.get(owner)).path.empty());
        if (field.isRequired && !isKept && json.find(field.name) == nullptr) {
            report(Place(place, field.name), "is missing");
        }
    }
    hasParent_ = hasParent_ && !isArchetype;
}

void FieldReader::readField(const Field& field, void* owner, const Json& json, const Place& place) {
    if (field.kind == FieldKind::Group) {
        field.resize(owner, 1);
        readStruct(*field.group, field.mutableItem(owner, 0), json, place);
    } else if (field.kind == FieldKind::List) {
        readList(field, owner, json, place);
    } else if (field.kind == FieldKind::NamedList) {
        readNamedList(field, owner, json, place);
    } else if (const std::optional<Value> value = readValue(field, json, place)) {
        if (const auto error = field.errorIn(*value)) {
            report(place, *error);
        } else {
            field.set(owner, *value);
        }
    }
}

void FieldReader::readList(const Field& field, void* owner, const Json& json, const Place& place) {
    const auto* items = expect<Json::Array>(json, "a list", place);
    if (items == nullptr) {
        return;
    }
    if (const auto error = field.errorInLength(items->size())) {
        report(place, *error);
        return;
    }
    field.resize(owner, 0);
    field.resize(owner, items->size());
    for (std::size_t i = 0; i < items->size(); ++i) {
        if (field.hasBareItems) {
            readField(field.group->fields.front(), field.mutableItem(owner, i), (*items)[i], Place(place, i));
        } else {
            readStruct(*field.group, field.mutableItem(owner, i), (*items)[i], Place(place, i));
        }
    }
}

void FieldReader::readNamedList(const Field& field, void* owner, const Json& json, const Place& place) {
    const auto* items = expect<Json::Object>(json, "an object with a key for each name", place);
    if (items == nullptr) {
        return;
    }
    if (const auto error = field.errorInLength(items->size())) {
        report(place, *error);
        return;
    }
    field.resize(owner, items->size());
    std::unordered_set<std::string_view> names;
    for (std::size_t i = 0; i < items->size(); ++i) {
        const auto& [name, item] = (*items)[i];
        if (!names.insert(name).second) {
            report(Place(place, name), "is given twice");
        }
        field.group->rename(field.mutableItem(owner, i), name);
        readStruct(*field.group, field.mutableItem(owner, i), item, Place(place, name));
    }
}

std::optional<Value> FieldReader::readValue(const Field& field, const Json& json, const Place& place) {
    switch (field.kind) {
    case FieldKind::Bool:
        return valueIfAny(expect<bool>(json, "true or false", place));
    case FieldKind::Real:
        return valueIfAny(expect<double>(json, "a number", place));
    case FieldKind::Text:
        return valueIfAny(expect<std::string>(json, "text", place));
    case FieldKind::Integer:
        return readInteger(field, json, place);
    case FieldKind::Choice:
    case FieldKind::ArchetypeName: {
        const auto* name = expect<std::string>(json, "a name in quotes", place);
        return name != nullptr ? readName(field, *name, place) : std::nullopt;
    }
    case FieldKind::File: {
        const auto* typed = expect<std::string>(json, "a file name", place);
        return typed != nullptr ? std::optional<Value>(resolve(*typed)) : std::nullopt;
    }
    case FieldKind::Corners:
        return readCorners(json, place);
    case FieldKind::NameList:
        return readNames(json, place);
    case FieldKind::FactorMap:
        return readFactors(json, place);
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Integers:
        return readNumbers(json, place);
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    throw std::logic_error("a group or a list has no value to read");
}

std::optional<Value> FieldReader::readInteger(const Field& field, const Json& json, const Place& place) {
    const auto* number = expect<double>(json, "a whole number", place);
    if (number == nullptr) {
        return std::nullopt;
    }
    if (*number != std::floor(*number) || *number < field.range.low || *number > field.range.high) {
        report(place, fmt::format("expected a whole number from {} to {}, found {}", field.range.low,
                                  field.range.high, *number));
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*number);
}

std::optional<Value> FieldReader::readName(const Field& field, const std::string& name, const Place& place) {
    if (field.kind == FieldKind::ArchetypeName) {
        if (const auto found = archetypeIds_.find(name); found != archetypeIds_.end()) {
            return found->second;
        }
        if (const std::string loose = folded(name); foldedArchetypeIds_.count(loose) == 1) {
            return foldedArchetypeIds_.find(loose)->second;
        }
        report(place,
               fmt::format("no archetype is named {}{}", cited(name), suggestionFor(name, archetypeNames_)));
        return std::nullopt;
    }
    if (const std::optional<std::size_t> index = findIgnoringCase(name, field.choices)) {
        return static_cast<std::int64_t>(*index);
    }
    report(place, fmt::format("unknown value {}{}", cited(name), suggestionFor(name, field.choices)));
    return std::nullopt;
}

std::optional<Numbers> FieldReader::readNumbers(const Json& json, const Place& place) {
    const auto* items = expect<Json::Array>(json, "a list of numbers", place);
    if (items == nullptr) {
        return std::nullopt;
    }
    Numbers numbers(items->size());
    for (std::size_t i = 0; i < items->size(); ++i) {
        const auto* number = expect<double>((*items)[i], "a number", Place(place, i));
        if (number == nullptr) {
            return std::nullopt;
        }
        numbers[i] = *number;
    }
    return numbers;
}

std::optional<Value> FieldReader::readCorners(const Json& json, const Place& place) {
    const auto* items = expect<Json::Array>(json, "a list of [x, y] pairs", place);
    if (items == nullptr) {
        return std::nullopt;
    }
    Polygon corners;
    for (const Json& item : *items) {
        const Place here(place, corners.size());
        const std::optional<Numbers> pair = readNumbers(item, here);
        if (!pair) {
            return std::nullopt;
        }
        if (pair->size() != 2) {
            report(here, fmt::format("expected 2 numbers, found {}", pair->size()));
            return std::nullopt;
        }
        corners.push_back({pair->front(), pair->back()});
    }
    return corners;
}

std::optional<Value> FieldReader::readNames(const Json& json, const Place& place) {
    const auto* items = expect<Json::Array>(json, "a list of names", place);
    if (items == nullptr) {
        return std::nullopt;
    }
    Names names;
    for (const Json& item : *items) {
        const auto* name = expect<std::string>(item, "a name in quotes", Place(place, names.size()));
        if (name == nullptr) {
            return std::nullopt;
        }
        names.push_back(*name);
    }
    return names;
}

std::optional<Value> FieldReader::readFactors(const Json& json, const Place& place) {
    const auto* members = expect<Json::Object>(json, "an object with a number for each name", place);
    if (members == nullptr) {
        return std::nullopt;
    }
    Factors factors;
    for (const auto& [name, member] : *members) {
        const auto* factor = expect<double>(member, "a number", Place(place, name));
        if (factor == nullptr) {
            return std::nullopt;
        }
        if (!factors.emplace(name, *factor).second) {
            report(Place(place, name), "is given twice");
        }
    }
    return factors;
}

std::filesystem::path scenarioFolderOf(const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::current_path() / file.parent_path();
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(folder, error);
    return error ? folder : real;
}

FilePath FieldReader::resolve(std::string typed) const {
    // A scenario that was written on Windows.
    std::ranges::replace(typed, '\\', '/');
    const std::filesystem::path path = toPath(typed);
    if (path.empty() || path.has_root_path()) {
        return {path, false};
    }
    return {(folder_ / path).lexically_normal(), true};
}

} // namespace muster
