// The field schema at run time: what the structs' `describe` functions declare, as data. Reading, writing,
// property editors, the JSON Schema and the field reference all walk it.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/field_types.h"

#include <functional>
#include <variant>

namespace muster {

/// Each comment gives the alternative that the field's `Value` holds.
enum class FieldKind : std::uint8_t {
    Bool,          ///< bool
    Integer,       ///< int64
    Real,          ///< double
    Choice,        ///< int64: an index into `choices`
    ArchetypeName, ///< int64: an index into the scenario's archetypes; a name in files
    Text,          ///< string
    File,          ///< FilePath
    Point,         ///< numbers: x, y and, where `length` allows, z
    Interval,      ///< numbers: low, high
    Bounds,        ///< numbers: minX, minY, maxX, maxY
    Integers,      ///< numbers, all whole
    Corners,       ///< Polygon
    NameList,      ///< Names
    FactorMap,     ///< Factors
    Group,         ///< no value: one struct, or none if it is optional
    List,          ///< no value: any number of structs
    NamedList,     ///< no value: a list that files key by each struct's `name`
};

using Numbers = std::vector<double>;

/// `monostate` is an optional field that is absent.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, FilePath, Numbers,
                           Polygon, Names, Factors>;

struct Schema;

struct Field {
    struct Length {
        std::size_t least = 0;
        std::size_t most = limits::listLength;
    };

    std::string_view name;
    std::string_view help;
    FieldKind kind = FieldKind::Real;
    Unit unit = Unit::None;
    /// Holds for every number in the value.
    Interval range;
    /// How many numbers, corners or structs it holds.
    Length length;
    std::vector<std::string_view> choices;
    Value defaultValue;
    /// A file must give it.
    bool isRequired = false;
    /// It may be absent, which differs from any value.
    bool isOptional = false;
    /// For a list of structs that have one field each: a file gives only that field's value for an item.
    bool hasBareItems = false;
    /// It only names or draws something, so no run depends on it or on anything inside it.
    bool isCosmetic = false;
    /// What an editor shows for it while it is absent, if more can be said than that.
    std::string_view absentLabel;
    /// The fields of its structs. Null for a field that has a value.
    const Schema* group = nullptr;

    // Access, given the struct that declares the field. `Property` is the typed way to use these.
    std::function<Value(const void* owner)> get;
    std::function<void(void* owner, const Value&)> set;
    std::function<std::size_t(const void* owner)> size;
    std::function<void(void* owner, std::size_t)> resize;
    std::function<const void*(const void* owner, std::size_t)> item;
    std::function<void*(void* owner, std::size_t)> mutableItem;

    /// "Tick rate" for "tickRate".
    std::string label() const;

    /// Why the field cannot hold `value`, or nothing if it can.
    std::optional<std::string> errorIn(const Value& value) const;
    std::optional<std::string> errorInLength(std::size_t found) const;

    // For declarations.
    Field& required();
    Field& count(std::size_t least, std::size_t most);
    Field& keyedByName();
    Field& bareItems();
    Field& cosmetic();
    Field& whenAbsent(std::string_view label);
};

/// The fields of one struct.
struct Schema {
    std::vector<Field> fields;
    /// The struct's `name` member, if it has one.
    std::function<const std::string&(const void* owner)> name;
    std::function<void(void* owner, std::string)> rename;

    const Field* find(std::string_view fieldName) const;
};

/// Exists for the structs listed in schema.cpp.
template <typename Struct>
const Schema& schemaOf();

} // namespace muster
