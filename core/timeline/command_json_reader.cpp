#include "core/base/input_error.h"
#include "core/base/json_writer.h"
#include "core/base/place.h"
#include "core/scenario/scenario.h"
#include "core/sim/command_fields.h"
#include "core/timeline/command_json.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace muster {
namespace {

/// A JSON value, and where it is.
struct JsonAt {
    const Json& json;
    const Place& place;

    [[noreturn]] void refuse(std::string cause) const {
        throw InputError({}, place.text(), std::move(cause));
    }

    template <typename Type>
    const Type& expect(std::string_view wanted) const {
        const Type* value = json.as<Type>();
        if (value == nullptr) {
            refuse(fmt::format("expected {}, found {}", wanted, describeJson(json)));
        }
        return *value;
    }

    /// Takes any that the type holds, since the command's check has the last word. A refusal gives the
    /// field's own `range` where that is narrower.
    template <std::integral Integer>
    Integer whole(std::optional<Interval> range = std::nullopt,
                  Integer least = std::numeric_limits<Integer>::min()) const {
        Integer most = std::numeric_limits<Integer>::max();
        const double number = expect<double>("a whole number");
        const Interval held{static_cast<double>(least), static_cast<double>(most)};
        // The largest 64-bit integer rounds up to a double that does not fit.
        if (number != std::floor(number) || number < held.low || number >= held.high + 1) {
            least = range && range->low > held.low ? static_cast<Integer>(range->low) : least;
            most = range && range->high < held.high ? static_cast<Integer>(range->high) : most;
            refuse(fmt::format("expected a whole number from {} to {}, found {}", least, most, number));
        }
        return static_cast<Integer>(number);
    }

    /// The index of the name that this text stands for. An exact match comes before one in another case.
    std::size_t oneOf(std::span<const std::string_view> names, std::string_view noun) const {
        const auto& typed = expect<std::string>("a name in quotes");
        const bool isExact = std::ranges::count(names, typed) > 0;
        const auto matches = [&](std::string_view name) {
            return !name.empty() && (isExact ? name == typed : folded(name) == folded(typed));
        };
        const auto found = std::ranges::find_if(names, matches);
        if (found == names.end()) {
            std::vector<std::string_view> known(names.begin(), names.end());
            std::erase(known, "");
            refuse(fmt::format("no {} is named {}{}", noun, cited(typed), suggestionFor(typed, known)));
        }
        if (std::any_of(found + 1, names.end(), matches)) {
            refuse(fmt::format("more than one {} is named {}; give its number", noun, cited(typed)));
        }
        return found - names.begin();
    }
};

/// The members of an object, by the field that each one gives.
class JsonMembers {
public:
    /// Refuses a member that is none of `names`, and one that is given twice.
    JsonMembers(const JsonAt& object, std::vector<std::string_view> names)
        : names_(std::move(names)), values_(names_.size()) {
        for (const auto& [key, json] : object.expect<Json::Object>("an object")) {
            const Place place(object.place, key);
            const auto exact = std::ranges::find(names_, key);
            const std::optional<std::size_t> index =
                exact != names_.end() ? exact - names_.begin() : findIgnoringCase(key, names_);
            if (!index) {
                JsonAt{json, place}.refuse("unknown field" + suggestionFor(key, names_));
            }
            if (std::exchange(values_[*index], &json) != nullptr) {
                JsonAt{json, place}.refuse("is given twice");
            }
        }
    }

    /// Null if it is left out.
    const Json* findEvenNull(std::string_view name) const {
        return values_.at(std::ranges::find(names_, name) - names_.begin());
    }

    /// Null if it is left out, or is JSON's null.
    const Json* find(std::string_view name) const {
        const Json* json = findEvenNull(name);
        return json != nullptr && !json->isNull() ? json : nullptr;
    }

private:
    std::vector<std::string_view> names_;
    std::vector<const Json*> values_;
};

class CommandJsonReader {
public:
    explicit CommandJsonReader(const Scenario& scenario) : scenario_(scenario) {}

    /// `names` are the keys that the object may have besides the fields of `owner`.
    JsonMembers readFields(auto& owner, const JsonAt& object,
                           std::vector<std::string_view> names = {}) const {
        forEachField(owner, [&]<typename Member>(const Member& /*member*/, const Field& field) {
            if (std::same_as<Member, AgentList>) {
                names.push_back(oneAgent);
            }
            names.push_back(field.name);
        });
        JsonMembers members(object, std::move(names));
        forEachField(owner, [&](auto& member, const Field& field) {
            readMember(member, field, members, object.place);
        });
        return members;
    }

private:
    static constexpr std::string_view oneAgent = "agent";

    void readMember(auto& member, const Field& field, const JsonMembers& members, const Place& owner) const {
        const Place place(owner, field.name);
        if (const Json* json = members.find(field.name)) {
            read(member, field, {*json, place});
        } else if (field.isRequired) {
            throw InputError({}, place.text(), "is missing");
        }
    }

    static void readMember(JsonText& value, const Field& field, const JsonMembers& members,
                           const Place& owner) {
        const Json* json = members.findEvenNull(field.name);
        if (json == nullptr) {
            throw InputError({}, Place(owner, field.name).text(), "is missing");
        }
        value.text = jsonText(*json);
    }

    void readMember(AgentList& agents, const Field& field, const JsonMembers& members,
                    const Place& owner) const {
        const Place place(owner, oneAgent);
        const Json* one = members.find(oneAgent);
        const Json* many = members.find(field.name);
        if ((one == nullptr) == (many == nullptr)) {
            throw InputError({}, place.text(),
                             one == nullptr ? R"(is missing; give an "agent", or a list of "agents")"
                                            : R"(cannot be given together with "agents")");
        }
        agents = one != nullptr
                     ? get<AgentId>(field, {*one, place})
                     : AgentList(get<std::vector<AgentId>>(field, {*many, Place(owner, field.name)}));
    }

    template <typename Type>
    Type get(const Field& field, const JsonAt& at) const {
        Type value{};
        read(value, field, at);
        return value;
    }

    template <WholeNumber Type>
    static void read(Type& value, const Field& field, const JsonAt& at) {
        value = field.choices.empty() ? static_cast<Type>(at.whole<IntegerOf<Type>>(field.range))
                                      : static_cast<Type>(at.oneOf(field.choices, field.name));
    }

    static void read(bool& flag, const Field& /*field*/, const JsonAt& at) {
        flag = at.expect<bool>("true or false");
    }

    static void read(double& number, const Field& /*field*/, const JsonAt& at) {
        number = at.expect<double>("a number");
    }

    static void read(Hash& hash, const Field& /*field*/, const JsonAt& at) {
        hash = hashFromJson(at.json, at.place.text());
    }

    /// An order holds its gate by name, but takes it in the same ways as a gate command does.
    void read(std::string& text, const Field& field, const JsonAt& at) const {
        if (field.name != "gate") {
            text = at.expect<std::string>("text");
        } else if (const std::size_t gate = indexOf(get<GateId>(field, at));
                   gate < scenario_.map.gates.size()) {
            text = scenario_.map.gates[gate].name;
        } else {
            at.refuse(
                fmt::format("there is no gate {}; the scenario has {}", gate, scenario_.map.gates.size()));
        }
    }

    void read(ArchetypeId& id, const Field& /*field*/, const JsonAt& at) const {
        id = idIn(scenario_.archetypes, &Archetype::name, scenario_.numbers.archetypes, "archetype", at);
    }

    static void read(Note& note, const Field& /*field*/, const JsonAt& at) {
        note = Note(at.expect<std::string>("text"));
    }

    /// One value for all need not be in a list.
    template <typename Item>
    void read(ValueList<Item>& list, const Field& field, const JsonAt& at) const {
        constexpr bool itemIsList = !std::is_scalar_v<Item>;
        const auto* items = at.json.as<Json::Array>();
        const bool isOne =
            items == nullptr || (itemIsList && !items->empty() && items->front().as<double>() != nullptr);
        list = ValueList(isOne ? std::vector{get<Item>(field, at)} : get<std::vector<Item>>(field, at));
    }

    void read(VariableId& id, const Field& /*field*/, const JsonAt& at) const {
        id = idIn(scenario_.variables, &VariableSpec::name, Numbering<VariableId>(), "variable", at);
    }

    void read(GateId& id, const Field& /*field*/, const JsonAt& at) const {
        id = idIn(scenario_.map.gates, &GateSpec::name, scenario_.numbers.gates, "gate", at);
    }

    /// A spawner has no name of its own, so it goes by that of its squad.
    void read(SpawnerId& id, const Field& /*field*/, const JsonAt& at) const {
        id = idIn(scenario_.spawners, &Spawner::squad, Numbering<SpawnerId>(), "spawner's squad", at);
    }

    template <typename Id>
    static Id idIn(const auto& items, auto name, const Numbering<Id>& numbering, std::string_view noun,
                   const JsonAt& at) {
        if (at.json.as<std::string>() == nullptr) {
            at.expect<double>("a name or a number");
            return numbering.idOf(at.whole<IntegerOf<Id>>());
        }
        std::vector<std::string_view> names(items.size());
        std::ranges::transform(items, names.begin(), name);
        return static_cast<Id>(at.oneOf(names, noun));
    }

    Numbers numbersIn(const Field& field, const JsonAt& at, Field::Length length) const {
        auto numbers = get<Numbers>(field, at);
        if (const auto objection = Field().count(length.least, length.most).errorInLength(numbers.size())) {
            at.refuse(*objection);
        }
        return numbers;
    }

    void read(Vec2d& v, const Field& field, const JsonAt& at) const {
        const Numbers n = numbersIn(field, at, {2, 2});
        v = {n[0], n[1]};
    }

    void read(Vec3d& v, const Field& field, const JsonAt& at) const {
        const Numbers n = numbersIn(field, at, {3, 3});
        v = {n[0], n[1], n[2]};
    }

    void read(Point& point, const Field& field, const JsonAt& at) const {
        const Numbers n = numbersIn(field, at, {2, 3});
        point = {{n[0], n[1]}, n.size() == 3 ? std::optional(n[2]) : std::nullopt};
    }

    void read(Bounds& bounds, const Field& field, const JsonAt& at) const {
        const Numbers n = numbersIn(field, at, {4, 4});
        bounds = {{n[0], n[1]}, {n[2], n[3]}};
    }

    template <typename Item>
    void read(std::vector<Item>& items, const Field& field, const JsonAt& at) const {
        for (const Json& item : at.expect<Json::Array>("a list")) {
            items.push_back(get<Item>(field, {item, Place(at.place, items.size())}));
        }
    }

    template <typename Item>
    void read(std::optional<Item>& item, const Field& field, const JsonAt& at) const {
        item = get<Item>(field, at);
    }

    template <typename Item>
    void read(std::shared_ptr<const Item>& item, const Field& field, const JsonAt& at) const {
        item = std::make_shared<const Item>(get<Item>(field, at));
    }

    void read(HasFields auto& group, const Field& /*field*/, const JsonAt& at) const {
        readFields(group, at);
    }

    const Scenario& scenario_;
};

/// A default command of the kind that the object names.
Command commandNamedIn(const JsonAt& object) {
    static const std::vector<std::string_view> names = [] {
        std::vector<std::string_view> list;
        std::ranges::transform(commandKinds(), std::back_inserter(list),
                               [](const Command& kind) { return nameOf(kind); });
        return list;
    }();
    const Place place(object.place, "command");
    for (const auto& [key, json] : object.expect<Json::Object>("an object")) {
        if (key == "command" || folded(key) == "command") {
            return commandKinds()[JsonAt{json, place}.oneOf(names, "command")];
        }
    }
    throw InputError({}, place.text(), "is missing");
}

} // namespace

TimedCommand commandFromJson(const Json& json, const Scenario& scenario) {
    const Place root;
    const JsonAt object{json, root};
    Command command = commandNamedIn(object);
    const JsonMembers members = std::visit(
        [&](auto& kind) { return CommandJsonReader(scenario).readFields(kind, object, {"tick", "command"}); },
        command);
    const Json* tick = members.find("tick");
    if (tick == nullptr) {
        throw InputError({}, "tick", "is missing");
    }
    return {JsonAt{*tick, Place(root, "tick")}.whole<Tick>(std::nullopt, 0), std::move(command)};
}

Hash hashFromJson(const Json& json, std::string_view place) {
    constexpr std::size_t digits = 16;
    const auto* text = json.as<std::string>();
    std::uint64_t bits = 0;
    if (text == nullptr || text->size() != digits ||
        std::from_chars(text->data(), text->data() + digits, bits, 16).ptr != text->data() + digits) {
        throw InputError(
            {}, std::string(place),
            fmt::format("expected a hash of {} hex digits, found {}", digits, describeJson(json)));
    }
    return Hash{bits};
}

} // namespace muster
