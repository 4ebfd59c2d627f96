// The field schema as plain record types, with a writer for each member. An engine's declarations and its
// JSON both come from this one list, so they cannot disagree.
//
// Engines' serialisers have no optional values and no nested arrays. So an optional `goal` becomes `hasGoal`
// and `goal`, and every point becomes the engine's own vector.
#pragma once

#include "core/base/json_writer.h"
#include "core/export/engine_battle.h"
#include "core/export/engine_space.h"
#include "core/scenario/schema.h"

#include <deque>
#include <map>

namespace muster {

/// Items down to `expandedDepth` have a line each, so that an edit changes few lines. Twelve digits hide the
/// rounding error of a change of unit.
constexpr JsonStyle exportStyle(std::size_t expandedDepth) {
    return {.spaced = true, .expandedDepth = expandedDepth, .significantDigits = 12};
}

/// `Key` is the name of an archetype.
enum class MemberKind : std::uint8_t { Bool, Integer, Real, Text, Key, Vector, Enum, Record };

struct RecordMember {
    /// As the engine spells it.
    std::string name;
    MemberKind kind{};
    /// Given the struct that declares it, or null for that struct's defaults.
    std::function<void(JsonWriter&, const void* owner)> write;
    std::string help{};
    bool isList = false;
    /// Of an enum or a record.
    std::string type{};

    /// Its type, or that of its items, in C# and in GDScript. They differ only in their word for text.
    std::string scriptType(std::string_view textType) const;
};

struct RecordType {
    std::string name;
    std::vector<RecordMember> members;

    void writeMembers(JsonWriter& out, const void* owner) const;
    void write(JsonWriter& out, const void* owner) const;
};

struct EnumType {
    std::string name;
    std::vector<std::string_view> choices;
};

/// One of the battle's lists, such as its agents.
struct RecordTable {
    const Field* field = nullptr;
    const void* owner = nullptr;
    /// Its name and help, and a writer of all its rows.
    RecordMember list;
    const RecordType* row = nullptr;
};

/// How an engine wants its JSON.
struct Dialect {
    EngineSpace space;
    std::function<std::string(std::string_view name, MemberKind kind)> memberName;
    std::function<void(JsonWriter&, std::string_view choice, std::int64_t index)> writeChoice;
    /// By ArchetypeId. Left empty, they are the archetypes' own names.
    std::vector<std::string> archetypeKeys{};
};

class Records {
public:
    /// Keeps the reference.
    Records(const EngineBattle& battle, Dialect dialect);
    Records(const Records&) = delete;
    Records& operator=(const Records&) = delete;

    const std::vector<EnumType>& enums() const { return enums_; }
    /// Each comes after those that it uses. Neither of the next two is among them.
    const std::deque<RecordType>& types() const { return types_; }
    /// All that is not a list. Its members need no owner.
    const RecordType& settings() const { return settings_; }
    /// The settings, and then every table.
    RecordType whole() const;
    const std::vector<RecordTable>& tables() const { return tables_; }

    /// `whole` as one JSON object.
    std::string json() const;

private:
    void addRoot(const Field& field, const void* owner, std::string_view name, std::string_view help);
    void addGround();
    const RecordType& typeOf(const Field& field, std::string_view parent);
    void addMembers(RecordType& type, const Field& field);
    RecordMember groupMember(const Field& field, std::string_view parent);
    RecordMember valueMember(const Field& field, std::string_view parent);
    std::string enumOf(const Field& field, std::string_view parent);
    std::string claimName(std::string_view wanted, std::string_view parent);
    void writeValue(JsonWriter& out, const Field& field, const Value& value, bool isEye) const;
    void writeNumbers(JsonWriter& out, const Field& field, const Numbers& numbers, bool isEye) const;
    void writeFactors(JsonWriter& out, const Factors& factors) const;
    void writeVector(JsonWriter& out, Vec3d vector) const;
    JsonWriter& key(JsonWriter& out, std::string_view name) const;

    const EngineBattle& battle_;
    Dialect dialect_;
    std::vector<EnumType> enums_;
    std::deque<RecordType> types_;
    std::map<const Schema*, const RecordType*> typeOfSchema_;
    std::vector<std::string> takenNames_;
    RecordType settings_{"Settings", {}};
    std::vector<RecordTable> tables_;
};

} // namespace muster
