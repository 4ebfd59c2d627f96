#include "core/export/records.h"

#include "core/export/identifiers.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// Raised when a member changes its meaning or goes.
constexpr int recordsVersion = 1;

/// A seed passes what engines' integers and JSON's numbers hold, so it is text.
bool isHuge(const Field& field) {
    return field.kind == FieldKind::Integer && field.range.high > INT32_MAX;
}

MemberKind kindOf(const Field& field) {
    switch (field.kind) {
    case FieldKind::Bool:
        return MemberKind::Bool;
    case FieldKind::Integer:
    case FieldKind::Integers:
        return isHuge(field) ? MemberKind::Text : MemberKind::Integer;
    case FieldKind::Real:
        return MemberKind::Real;
    case FieldKind::Choice:
        return MemberKind::Enum;
    case FieldKind::ArchetypeName:
        return MemberKind::Key;
    case FieldKind::Text:
    case FieldKind::File:
    case FieldKind::NameList:
        return MemberKind::Text;
    case FieldKind::Point:
    case FieldKind::Corners:
        return MemberKind::Vector;
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::FactorMap:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    return MemberKind::Record;
}

bool holdsList(const Field& field) {
    switch (field.kind) {
    case FieldKind::Integers:
    case FieldKind::Corners:
    case FieldKind::NameList:
    case FieldKind::FactorMap:
    case FieldKind::List:
    case FieldKind::NamedList:
        return true;
    case FieldKind::Bool:
    case FieldKind::Integer:
    case FieldKind::Real:
    case FieldKind::Choice:
    case FieldKind::ArchetypeName:
    case FieldKind::Text:
    case FieldKind::File:
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Group:
        break;
    }
    return false;
}

std::string helpOf(const Field& field, const EngineSpace& space) {
    if (field.name == "yaw" || field.name == "rotation") {
        return "Degrees about the engine's up axis.";
    }
    if (field.unit == Unit::None) {
        return std::string(field.help);
    }
    return fmt::format("{} ({}{})", field.help, space.quantity(1, field.unit) == 100 ? "c" : "",
                       symbolOf(field.unit));
}

/// What stands in for an optional value that is absent.
void writeBlank(JsonWriter& out, MemberKind kind) {
    if (kind == MemberKind::Bool) {
        out.value(false);
    } else if (kind == MemberKind::Integer || kind == MemberKind::Real) {
        out.value(0);
    } else {
        out.value("");
    }
}

double inEngine(double value, const Field& field, const EngineSpace& space) {
    if (field.name == "yaw") {
        return space.yaw(value);
    }
    return field.name == "rotation" ? value * space.turning : space.quantity(value, field.unit);
}

template <typename List>
List heldOrEmpty(const Value& value) {
    return value == Value{} ? List{} : std::get<List>(value);
}

Value valueIn(const Field& field, const void* owner) {
    return owner != nullptr ? field.get(owner) : field.defaultValue;
}

std::size_t sizeIn(const Field& field, const void* owner) {
    return owner != nullptr ? field.size(owner) : 0;
}

} // namespace

std::string RecordMember::scriptType(std::string_view textType) const {
    switch (kind) {
    case MemberKind::Bool:
        return "bool";
    case MemberKind::Integer:
        return "int";
    case MemberKind::Real:
        return "float";
    case MemberKind::Text:
    case MemberKind::Key:
        return std::string(textType);
    case MemberKind::Vector:
        return "Vector3";
    case MemberKind::Enum:
    case MemberKind::Record:
        return "Muster" + type;
    }
    return {};
}

void RecordType::writeMembers(JsonWriter& out, const void* owner) const {
    for (const RecordMember& member : members) {
        member.write(out.key(member.name), owner);
    }
}

void RecordType::write(JsonWriter& out, const void* owner) const {
    out.beginObject();
    writeMembers(out, owner);
    out.end();
}

Records::Records(const EngineBattle& battle, Dialect dialect)
    : battle_(battle),
      dialect_(std::move(dialect)),
      takenNames_{"Battle", "Settings", "Interval", "Bounds", "Factor", "Ground", "AreaMask"} {
    const auto pair = [this](std::string_view first, std::string_view second, MemberKind kind) {
        return std::vector<RecordMember>{{dialect_.memberName(first, kind), kind, {}},
                                         {dialect_.memberName(second, kind), kind, {}}};
    };
    types_.push_back({"Interval", pair("low", "high", MemberKind::Real)});
    types_.push_back({"Bounds", pair("min", "max", MemberKind::Vector)});
    types_.push_back({"Factor",
                      {{dialect_.memberName("name", MemberKind::Text), MemberKind::Text, {}},
                       {dialect_.memberName("factor", MemberKind::Real), MemberKind::Real, {}}}});
    settings_.members.push_back({dialect_.memberName("version", MemberKind::Integer), MemberKind::Integer,
                                 [](JsonWriter& out, const void*) { out.value(recordsVersion); },
                                 "Of the export's format."});

    const auto addRoots = [this](const auto& owner, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            const Field& field = *schemaOf<std::remove_cvref_t<decltype(owner)>>().find(name);
            addRoot(field, &owner, name, field.help);
        }
    };
    addRoots(battle.scenario, {"sim", "teams", "alliances", "variables", "archetypes", "agents", "spawners",
                               "orders", "victory", "logicLod"});
    addRoot(*schemaOf<Scenario>().find("agents"), &battle.spawned, "spawned",
            "Where the spawners put their agents at the start.");
    addRoots(battle.scenario.map,
             {"bounds", "obstacles", "gates", "boxes", "ramps", "bridges", "ramparts", "towers", "stairs",
              "gatehouses", "areas", "areaKinds", "layers", "links", "meshes"});
    addGround();
}

RecordType Records::whole() const {
    RecordType all{"Battle", settings_.members};
    std::ranges::transform(tables_, std::back_inserter(all.members), &RecordTable::list);
    return all;
}

std::string Records::json() const {
    JsonWriter out(exportStyle(2));
    whole().write(out, nullptr);
    return out.take() + '\n';
}

void Records::addRoot(const Field& field, const void* owner, std::string_view name, std::string_view help) {
    RecordType holder;
    addMembers(holder, field);
    for (RecordMember& member : holder.members) {
        member.write = [write = member.write, owner](JsonWriter& out, const void*) { write(out, owner); };
    }
    RecordMember& member = holder.members.back();
    if (member.isList) {
        member.name = dialect_.memberName(name, member.kind);
        member.help = help;
        tables_.push_back({&field, owner, member, &typeOf(field, "")});
    } else {
        std::ranges::move(holder.members, std::back_inserter(settings_.members));
    }
}

/// The schema has no ground, since it is made by the bake.
void Records::addGround() {
    using enum MemberKind;
    const auto member = [this](std::string_view name, MemberKind kind, std::string help, auto write) {
        return RecordMember{dialect_.memberName(name, kind), kind, write, std::move(help)};
    };
    const auto maskText = [](std::string AreaMask::* text) {
        return [text](JsonWriter& out, const void* mask) {
            out.value(static_cast<const AreaMask*>(mask)->*text);
        };
    };
    const RecordType& maskType = types_.emplace_back(
        RecordType{"AreaMask",
                   {member("kind", Text, "The name of a kind of area.", maskText(&AreaMask::kind)),
                    member("file", Text, "A grey PNG, white where the ground is of that kind.",
                           maskText(&AreaMask::file))}});

    static const EngineGround none{};
    const EngineGround& ground = battle_.map.ground ? *battle_.map.ground : none;
    const auto count = [](int value) { return [value](JsonWriter& out, const void*) { out.value(value); }; };
    const auto vector = [this](Vec3d value) {
        return [this, value](JsonWriter& out, const void*) { writeVector(out, value); };
    };
    RecordMember masks = member("masks", Record, "One for each kind of area, if any is painted.",
                                [&ground, &maskType](JsonWriter& out, const void*) {
                                    out.beginArray();
                                    for (const AreaMask& mask : ground.masks) {
                                        maskType.write(out, &mask);
                                    }
                                    out.end();
                                });
    masks.isList = true;
    masks.type = maskType.name;
    const RecordType& groundType = types_.emplace_back(RecordType{
        "Ground",
        {member("file", Text, "The heightmap.",
                [&ground](JsonWriter& out, const void*) { out.value(ground.file); }),
         member("columns", Integer, "Samples from west to east.", count(ground.grid.samples.columns)),
         member("rows", Integer, "Samples from north to south.", count(ground.grid.samples.rows)),
         member("position", Vector, "Of the engine's terrain.", vector(ground.transform.position)),
         member("scale", Vector, "Of the engine's terrain: see MUSTER.md.", vector(ground.transform.scale)),
         masks}});

    settings_.members.push_back(member("hasGround", Bool, "", [this](JsonWriter& out, const void*) {
        out.value(battle_.map.ground.has_value());
    }));
    settings_.members.push_back(
        member("ground", Record, "The terrain or the level ground, as it is sculpted and painted.",
               [&groundType](JsonWriter& out, const void*) { groundType.write(out, nullptr); }));
    settings_.members.back().type = groundType.name;
}

const RecordType& Records::typeOf(const Field& field, std::string_view parent) {
    if (const auto known = typeOfSchema_.find(field.group); known != typeOfSchema_.end()) {
        return *known->second;
    }
    std::string_view singular = field.name;
    if (holdsList(field) && singular.ends_with('s')) {
        singular.remove_suffix(singular.ends_with("xes") || singular.ends_with("shes") ? 2 : 1);
    }
    RecordType type{claimName(singular, parent), {}};
    if (field.kind == FieldKind::NamedList) {
        type.members.push_back(
            {dialect_.memberName("name", MemberKind::Text), MemberKind::Text,
             [schema = field.group](JsonWriter& out, const void* owner) { out.value(schema->name(owner)); },
             "Its name in Muster."});
    }
    for (const Field& inner : field.group->fields) {
        addMembers(type, inner);
    }
    return *(typeOfSchema_[field.group] = &types_.emplace_back(std::move(type)));
}

void Records::addMembers(RecordType& type, const Field& field) {
    if (field.isOptional) {
        type.members.push_back({dialect_.memberName("has" + pascalCase(field.name), MemberKind::Bool),
                                MemberKind::Bool, [&field](JsonWriter& out, const void* owner) {
                                    out.value(field.group ? sizeIn(field, owner) > 0
                                                          : valueIn(field, owner) != Value{});
                                }});
    }
    RecordMember member = field.group ? groupMember(field, type.name) : valueMember(field, type.name);
    member.name = dialect_.memberName(field.name, member.kind);
    member.help = helpOf(field, dialect_.space);
    member.isList = holdsList(field);
    type.members.push_back(std::move(member));
}

RecordMember Records::groupMember(const Field& field, std::string_view parent) {
    const RecordType& type = typeOf(field, parent);
    const auto write = [&field, &type](JsonWriter& out, const void* owner) {
        const std::size_t size = sizeIn(field, owner);
        if (field.kind == FieldKind::Group) {
            type.write(out, size > 0 ? field.item(owner, 0) : nullptr);
            return;
        }
        out.beginArray();
        for (std::size_t index = 0; index < size; ++index) {
            type.write(out, field.item(owner, index));
        }
        out.end();
    };
    return {"", MemberKind::Record, write, "", false, type.name};
}

RecordMember Records::valueMember(const Field& field, std::string_view parent) {
    RecordMember member{"", kindOf(field),
                        [this, &field, isEye = parent == "Viewer"](JsonWriter& out, const void* owner) {
                            writeValue(out, field, valueIn(field, owner), isEye);
                        }};
    if (field.kind == FieldKind::Choice) {
        member.type = enumOf(field, parent);
    } else if (field.kind == FieldKind::FactorMap) {
        member.type = "Factor";
    } else if (member.kind == MemberKind::Record) {
        member.type = field.kind == FieldKind::Interval ? "Interval" : "Bounds";
    }
    return member;
}

std::string Records::enumOf(const Field& field, std::string_view parent) {
    if (const auto known = std::ranges::find(enums_, field.choices, &EnumType::choices);
        known != enums_.end()) {
        return known->name;
    }
    parent = parent.substr(0, parent.find_first_of("0123456789"));
    enums_.push_back({claimName(std::string(parent) + pascalCase(field.name), parent), field.choices});
    return enums_.back().name;
}

std::string Records::claimName(std::string_view wanted, std::string_view parent) {
    std::string name = pascalCase(wanted);
    while (std::ranges::count(takenNames_, name) > 0) {
        name.insert(0, parent.empty() ? "Map" : parent);
    }
    return takenNames_.emplace_back(name);
}

void Records::writeValue(JsonWriter& out, const Field& field, const Value& value, bool isEye) const {
    const EngineSpace& space = dialect_.space;
    const MemberKind kind = kindOf(field);
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (field.kind == FieldKind::Corners) {
        out.beginArray();
        for (const Vec2d corner : heldOrEmpty<Polygon>(value)) {
            writeVector(out, space.position(field.name == "via" ? battle_.onGround({corner})
                                                                : withHeight(corner, 0)));
        }
        out.end();
    } else if (field.kind == FieldKind::NameList) {
        out.value(heldOrEmpty<Names>(value));
    } else if (field.kind == FieldKind::FactorMap) {
        writeFactors(out, heldOrEmpty<Factors>(value));
    } else if (kind == MemberKind::Vector || kind == MemberKind::Record || holdsList(field)) {
        writeNumbers(out, field, heldOrEmpty<Numbers>(value), isEye);
    } else if (kind == MemberKind::Enum) {
        const std::int64_t index = whole ? *whole : 0;
        dialect_.writeChoice(out, field.choices[index], index);
    } else if (kind == MemberKind::Key && whole) {
        out.value(dialect_.archetypeKeys.empty() ? battle_.scenario.archetypes[*whole].name
                                                 : dialect_.archetypeKeys[*whole]);
    } else if (whole) {
        isHuge(field) ? out.value(std::to_string(*whole)) : out.value(static_cast<double>(*whole));
    } else if (const auto* real = std::get_if<double>(&value)) {
        out.value(inEngine(*real, field, space));
    } else if (const auto* flag = std::get_if<bool>(&value)) {
        out.value(*flag);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        out.value(*text);
    } else if (const auto* file = std::get_if<FilePath>(&value)) {
        out.value(toUtf8(file->path));
    } else {
        writeBlank(out, kind);
    }
}

void Records::writeNumbers(JsonWriter& out, const Field& field, const Numbers& numbers, bool isEye) const {
    const EngineSpace& space = dialect_.space;
    const auto at = [&](std::size_t index) { return index < numbers.size() ? numbers[index] : 0; };
    if (field.kind == FieldKind::Point) {
        Vec3d point{at(0), at(1), at(2)};
        // One that may leave out its height lies on the ground.
        if (!numbers.empty() && field.length.least == 2 && !(isEye && numbers.size() == 3)) {
            point =
                battle_.onGround({point.xy(), numbers.size() == 3 ? std::optional(point.z) : std::nullopt});
            point.z += isEye ? Viewer::eyeHeight : 0;
        }
        writeVector(out, field.name == "size" ? space.extent(point) : space.position(point));
        return;
    }
    holdsList(field) ? out.beginArray() : out.beginObject();
    if (field.kind == FieldKind::Interval) {
        key(out, "low").value(space.quantity(at(0), field.unit));
        key(out, "high").value(space.quantity(at(1), field.unit));
    } else if (field.kind == FieldKind::Bounds) {
        const bool flips = space.north < 0;
        writeVector(key(out, "min"), space.position({at(0), at(flips ? 3 : 1), 0}));
        writeVector(key(out, "max"), space.position({at(2), at(flips ? 1 : 3), 0}));
    } else {
        for (const double number : numbers) {
            out.value(space.quantity(number, field.unit));
        }
    }
    out.end();
}

void Records::writeFactors(JsonWriter& out, const Factors& factors) const {
    out.beginArray();
    for (const auto& [name, factor] : factors) {
        out.beginObject();
        key(out, "name").value(name);
        key(out, "factor").value(factor);
        out.end();
    }
    out.end();
}

void Records::writeVector(JsonWriter& out, Vec3d vector) const {
    out.beginObject();
    key(out, "x").value(vector.x);
    key(out, "y").value(vector.y);
    key(out, "z").value(vector.z);
    out.end();
}

JsonWriter& Records::key(JsonWriter& out, std::string_view name) const {
    return out.key(dialect_.memberName(name, MemberKind::Real));
}

} // namespace muster
