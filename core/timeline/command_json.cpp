#include "core/timeline/command_json.h"

#include "core/base/input_error.h"
#include "core/base/json_writer.h"
#include "core/base/spelling.h"
#include "core/scenario/schema.h"

#include <fmt/format.h>

#include <charconv>

namespace muster {
namespace {

template <typename Owner, typename Type>
struct Stored {
    std::string_view key;
    Type Owner::* pointer;
};

template <typename Owner, typename Type>
Stored(std::string_view, Type Owner::*) -> Stored<Owner, Type>;

/// How one kind of command is stored. The names are part of the file format.
template <typename Owner, typename... Types>
struct Form {
    using Kind = Owner;

    std::string_view name;
    std::tuple<Stored<Owner, Types>...> members;
};

template <typename Owner, typename... Types>
constexpr Form<Owner, Types...> form(std::string_view name, Stored<Owner, Types>... members) {
    return {name, {members...}};
}

constexpr std::tuple forms{
    form("move", Stored{"agent", &MoveCommand::agent}, Stored{"goal", &MoveCommand::goal}),
    form("return", Stored{"agent", &ReturnCommand::agent}),
    form("stop", Stored{"agent", &StopCommand::agent}),
    form("launch", Stored{"agent", &LaunchCommand::agent}, Stored{"velocity", &LaunchCommand::velocity},
         Stored{"instigator", &LaunchCommand::instigator}),
    form("slow", Stored{"agent", &SlowCommand::agent}, Stored{"strength", &SlowCommand::strength},
         Stored{"seconds", &SlowCommand::seconds}),
    form("input", Stored{"agent", &InputCommand::agent}, Stored{"input", &InputCommand::input}),
    form("drive", Stored{"agent", &DriveCommand::agent}, Stored{"position", &DriveCommand::position},
         Stored{"yaw", &DriveCommand::yawDegrees}),
    form("possess", Stored{"agent", &PossessCommand::agent}, Stored{"possessed", &PossessCommand::possessed}),
    form("gate", Stored{"gate", &GateCommand::gate}, Stored{"open", &GateCommand::open}),
    form("order", Stored{"order", &OrderCommand::order}),
    form("place", Stored{"placement", &PlaceCommand::placement}),
    form("remove", Stored{"agent", &RemoveCommand::agent}),
    form("spawn", Stored{"spawner", &SpawnCommand::spawner}),
    form("despawn", Stored{"spawner", &DespawnCommand::spawner}),
    form("viewer", Stored{"id", &ViewerCommand::id}, Stored{"viewer", &ViewerCommand::viewer}),
    form("checksum", Stored{"after", &ChecksumCommand::tick}, Stored{"hash", &ChecksumCommand::hash}),
};
static_assert(std::tuple_size_v<decltype(forms)> == std::variant_size_v<Command>, "a command has no form");

template <typename Tuple>
void forEachOf(const Tuple& tuple, const auto& visit) {
    std::apply([&](const auto&... item) { (visit(item), ...); }, tuple);
}

template <typename T>
concept Whole = std::is_enum_v<T> || std::same_as<T, Tick>;

/// Writes a value of any type that a command holds. Structs of the scenario go by their schema, but not
/// through its range checks: a run clamps what a game sends, and a recording must keep it as it came.
struct ToJson {
    const FileNumbers* numbers;

    std::string operator()(std::monostate /*absent*/) const { return "null"; }
    std::string operator()(bool value) const { return fmt::to_string(value); }
    std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
    std::string operator()(Whole auto value) const {
        return fmt::to_string(static_cast<std::int64_t>(value));
    }
    std::string operator()(GateId gate) const { return fmt::to_string(numbers->gates.numberOf(gate)); }
    std::string operator()(Hash hash) const { return jsonString(toHex(hash)); }
    std::string operator()(const std::string& text) const { return jsonString(text); }
    std::string operator()(const FilePath& file) const { return jsonString(file.path.string()); }
    std::string operator()(Vec2d v) const { return (*this)(Numbers{v.x, v.y}); }
    std::string operator()(Vec3d v) const { return (*this)(Numbers{v.x, v.y, v.z}); }
    std::string operator()(const Point& p) const {
        return p.z ? (*this)(withHeight(p.xy, *p.z)) : (*this)(p.xy);
    }

    std::string operator()(double value) const {
        // All numbers that are not finite have the same effect.
        if (!std::isfinite(value)) {
            return "null";
        }
        // "-0" would be read as the whole number 0.
        return value == 0 && std::signbit(value) ? "-0.0" : fmt::to_string(value);
    }

    template <typename Item>
    std::string operator()(const std::vector<Item>& items) const {
        std::vector<std::string> texts;
        std::ranges::transform(items, std::back_inserter(texts), *this);
        return fmt::format("[{}]", fmt::join(texts, ","));
    }

    template <typename Struct>
    std::string operator()(const std::optional<Struct>& value) const {
        return value ? members(schemaOf<Struct>(), &*value) : "null";
    }

    template <typename Struct>
    std::string operator()(const std::shared_ptr<const Struct>& value) const {
        return value ? members(schemaOf<Struct>(), value.get()) : "null";
    }

    std::string members(const Schema& schema, const void* owner) const {
        std::vector<std::string> texts;
        texts.reserve(schema.fields.size());
        for (const Field& field : schema.fields) {
            texts.push_back(fmt::format("\"{}\":{}", field.name, member(field, owner)));
        }
        return fmt::format("{{{}}}", fmt::join(texts, ","));
    }

    std::string member(const Field& field, const void* owner) const {
        if (field.group != nullptr) {
            return field.size(owner) == 0 ? "null" : members(*field.group, field.item(owner, 0));
        }
        const Value value = field.get(owner);
        const auto* index = std::get_if<std::int64_t>(&value);
        if (field.kind == FieldKind::ArchetypeName && index != nullptr) {
            return fmt::to_string(numbers->archetypes.numberOf(static_cast<ArchetypeId>(*index)));
        }
        return field.kind == FieldKind::Choice && index != nullptr ? jsonString(field.choices.at(*index))
                                                                   : std::visit(*this, value);
    }
};

/// Reads what `ToJson` wrote.
class FromJson {
public:
    FromJson(const Json& json, std::string_view key, const FileNumbers& numbers)
        : json_(&json), key_(key), numbers_(&numbers) {}

    FromJson member(std::string_view key) const {
        const Json* found = json_->find(key);
        return found != nullptr ? FromJson(*found, key, *numbers_)
                                : throw InputError({}, std::string(key), "is missing");
    }

    void read(bool& value) const { value = expect<bool>(); }
    void read(std::string& value) const { value = expect<std::string>(); }
    void read(Hash& hash) const { hash = hashFromJson(*json_); }
    void read(GateId& gate) const { gate = numbers_->gates.idOf(whole()); }
    void read(double& value) const { value = json_->isNull() ? std::nan("") : expect<double>(); }

    template <Whole Id>
    void read(Id& value) const {
        value = static_cast<Id>(whole());
    }

    void read(Vec2d& v) const {
        const Numbers numbers = numbersOf(2, 2);
        v = {numbers[0], numbers[1]};
    }

    void read(Vec3d& v) const {
        const Numbers numbers = numbersOf(3, 3);
        v = {numbers[0], numbers[1], numbers[2]};
    }

    void read(Point& point) const {
        const Numbers numbers = numbersOf(2, 3);
        point = {{numbers[0], numbers[1]}, numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
    }

    template <typename Item>
    void read(std::vector<Item>& items) const {
        for (const Json& item : expect<Json::Array>()) {
            FromJson(item, key_, *numbers_).read(items.emplace_back());
        }
    }

    template <typename Struct>
    void read(std::optional<Struct>& value) const {
        if (!json_->isNull()) {
            readMembers(schemaOf<Struct>(), &value.emplace());
        }
    }

    template <typename Struct>
    void read(std::shared_ptr<const Struct>& value) const {
        value = nullptr;
        if (const auto present = get<std::optional<Struct>>()) {
            value = std::make_shared<const Struct>(*present);
        }
    }

    template <typename Type>
    Type get() const {
        Type value{};
        read(value);
        return value;
    }

private:
    [[noreturn]] void refuse() const {
        throw InputError({}, std::string(key_), "has a value of the wrong kind");
    }

    template <typename Type>
    const Type& expect() const {
        const Type* value = json_->as<Type>();
        if (value == nullptr) {
            refuse();
        }
        return *value;
    }

    std::int64_t whole() const {
        const double number = expect<double>();
        if (number != std::floor(number) || std::abs(number) > 0x1p32) {
            refuse();
        }
        return static_cast<std::int64_t>(number);
    }

    Numbers numbersOf(std::size_t least, std::size_t most) const {
        auto numbers = get<Numbers>();
        if (numbers.size() < least || numbers.size() > most) {
            refuse();
        }
        return numbers;
    }

    /// A field that the file lacks is newer than the file, and keeps its default.
    void readMembers(const Schema& schema, void* owner) const {
        for (const Field& field : schema.fields) {
            const Json* found = json_->find(field.name);
            if (found == nullptr || (found->isNull() && field.isOptional)) {
                continue;
            }
            if (const FromJson inner(*found, field.name, *numbers_); field.group != nullptr) {
                field.resize(owner, 1);
                inner.readMembers(*field.group, field.mutableItem(owner, 0));
            } else {
                field.set(owner, inner.valueOf(field));
            }
        }
    }

    Value valueOf(const Field& field) const {
        switch (field.kind) {
        case FieldKind::Bool:
            return get<bool>();
        case FieldKind::Integer:
            return whole();
        case FieldKind::ArchetypeName:
            return std::int64_t{indexOf(numbers_->archetypes.idOf(whole()))};
        case FieldKind::Real:
            return get<double>();
        case FieldKind::Text:
            return get<std::string>();
        case FieldKind::Corners:
            return get<Polygon>();
        case FieldKind::Integers: {
            const auto wholes = get<std::vector<std::int32_t>>();
            return Numbers(wholes.begin(), wholes.end());
        }
        case FieldKind::Choice:
            if (const auto index = findIgnoringCase(get<std::string>(), field.choices)) {
                return static_cast<std::int64_t>(*index);
            }
            refuse();
        default:
            return numbersOf(field.length.least, field.length.most);
        }
    }

    const Json* json_;
    std::string_view key_;
    const FileNumbers* numbers_;
};

} // namespace

std::string commandToJson(Tick tick, const Command& command, const FileNumbers& numbers) {
    std::string text;
    forEachOf(forms, [&]<typename AnyForm>(const AnyForm& each) {
        if (const auto* held = std::get_if<typename AnyForm::Kind>(&command)) {
            text = fmt::format(R"({{"tick":{},"command":"{}")", tick, each.name);
            forEachOf(each.members, [&](const auto& member) {
                text += fmt::format(",\"{}\":{}", member.key, ToJson{&numbers}(held->*member.pointer));
            });
        }
    });
    return text + '}';
}

std::pair<Tick, Command> commandFromJson(const Json& json, const FileNumbers& numbers) {
    const FromJson object(json, "commands", numbers);
    const auto name = object.member("command").get<std::string>();
    std::optional<Command> command;
    forEachOf(forms, [&]<typename AnyForm>(const AnyForm& each) {
        if (each.name == name) {
            typename AnyForm::Kind made;
            forEachOf(each.members,
                      [&](const auto& member) { object.member(member.key).read(made.*member.pointer); });
            command = std::move(made);
        }
    });
    if (!command) {
        throw InputError({}, "commands", fmt::format("the command {} needs a newer Muster", cited(name)));
    }
    return {object.member("tick").get<Tick>(), std::move(*command)};
}

Hash hashFromJson(const Json& json) {
    const auto text = FromJson(json, "hashes", FileNumbers()).get<std::string>();
    std::uint64_t bits = 0;
    if (text.size() != 16 ||
        std::from_chars(text.data(), text.data() + 16, bits, 16).ptr != text.data() + 16) {
        throw InputError({}, "hashes", cited(text) + " is not a hash");
    }
    return Hash{bits};
}

} // namespace muster
