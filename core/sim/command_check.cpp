#include "core/sim/command_check.h"

#include "core/base/place.h"
#include "core/base/utf8.h"
#include "core/scenario/check_orders.h"
#include "core/scenario/field_change.h"
#include "core/sim/command_fields.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// Holds each field to its declared range, and each id to the scenario.
class CommandCheck {
public:
    explicit CommandCheck(const Scenario& scenario) : scenario_(scenario) {}

    void checkFields(const auto& owner, const Place& place) const {
        forEachField(owner, [&](const auto& member, const CommandField& field) {
            check(member, field, Place(place, field.name));
        });
    }

    void checkKind(const auto& command) const {
        checkFields(command, Place());
        if constexpr (requires { command.agents; }) {
            forEachField(command, [&](const auto& member, const CommandField& field) {
                checkCount(member, field, command.agents.size());
            });
        }
        checkWhole(command);
    }

private:
    static void checkCount(const auto& /*member*/, const Field& /*field*/, std::size_t /*agents*/) {}

    template <typename Item>
    static void checkCount(const ValueList<Item>& list, const Field& field, std::size_t agents) {
        if (const std::size_t count = list.items().size();
            count != 1 && count != agents && (count != 0 || field.isRequired)) {
            throw InputError(
                {}, std::string(field.name),
                fmt::format("has {} values, and needs 1, or one for each of the {} agents", count, agents));
        }
    }

    static void checkWhole(const auto& /*command*/) {}

    static void checkWhole(const SteerCommand& command) {
        if (command.velocities.empty() == command.goals.empty() && command.agents.size() > 0) {
            throw InputError({}, "velocities", R"(give these or "goals", and not both)");
        }
        if (!command.speeds.empty() && !command.velocities.empty()) {
            throw InputError({}, "speeds", R"(are only for "goals")");
        }
    }

    static void checkWhole(const AddLinkCommand& command) {
        const Place root;
        const Place link(root, "link");
        for (const std::string& name : command.link->users) {
            checkBytes(name.size(), limits::linkUserBytes, Place(link, "users"));
        }
    }

    void checkWhole(const FieldCommand& command) const {
        const Place root;
        checkBytes(command.path.size() + command.value.text.size(), limits::fieldTextBytes,
                   Place(root, "value"));
        checkFieldChange(scenario_.archetypes[indexOf(command.archetype)], command.path, command.value.text,
                         scenario_.map);
    }

    [[noreturn]] static void refuse(const Place& place, std::string cause) {
        throw InputError({}, place.text(), std::move(cause));
    }

    [[noreturn]] static void refuseNumber(double number, const Field& field, const Place& place) {
        refuse(place, std::isfinite(number) ? field.errorIn(number).value() : "is not a finite number");
    }

    static void checkExists(std::size_t index, std::size_t count, std::string_view noun, const Place& place) {
        if (index >= count) {
            refuse(place, fmt::format("there is no {} {}; the scenario has {}", noun, index, count));
        }
    }

    static void checkLength(std::size_t length, std::size_t most, const Place& place) {
        if (length > most) {
            refuse(place, fmt::format("is longer than the limit of {}", most));
        }
    }

    static void checkBytes(std::size_t bytes, std::size_t most, const Place& place) {
        if (bytes > most) {
            refuse(place, fmt::format("is longer than the limit of {} bytes", most));
        }
    }

    static void check(double number, const Field& field, const Place& place) {
        if (!(number >= field.range.low && number <= field.range.high)) {
            refuseNumber(number, field, place);
        }
    }

    static void check(WholeNumber auto number, const Field& field, const Place& place) {
        check(static_cast<double>(static_cast<IntegerOf<decltype(number)>>(number)), field, place);
    }

    static void check(bool /*flag*/, const Field& /*field*/, const Place& /*place*/) {}

    static void check(const std::string& text, const Field& /*field*/, const Place& place) {
        if (!isUtf8(text) || text.find('\0') != std::string::npos) {
            refuse(place, "must be UTF-8 text, with no null character");
        }
    }

    void check(ArchetypeId archetype, const Field& /*field*/, const Place& place) const {
        checkExists(indexOf(archetype), scenario_.archetypes.size(), "archetype", place);
    }

    static void check(const Note& note, const Field& field, const Place& place) {
        if (!note.empty()) {
            checkBytes(note.text().size(), limits::noteBytes, place);
            check(std::string(note.text()), field, place);
        }
    }
    static void check(const JsonText& json, const Field& field, const Place& place) {
        check(json.text, field, place);
    }

    void check(VariableId variable, const Field& /*field*/, const Place& place) const {
        checkExists(indexOf(variable), scenario_.variables.size(), "variable", place);
    }
    void check(GateId gate, const Field& /*field*/, const Place& place) const {
        checkExists(indexOf(gate), scenario_.map.gates.size(), "gate", place);
    }

    void check(SpawnerId spawner, const Field& /*field*/, const Place& place) const {
        checkExists(indexOf(spawner), scenario_.spawners.size(), "spawner", place);
    }

    static void check(Vec2d v, const Field& field, const Place& place) {
        check(v.x, field, place);
        check(v.y, field, place);
    }

    static void check(Vec3d v, const Field& field, const Place& place) {
        check(v.xy(), field, place);
        check(v.z, field, place);
    }

    static void check(const Point& point, const Field& field, const Place& place) {
        check(withHeight(point.xy, point.z.value_or(0)), field, place);
    }

    static void check(const Bounds& bounds, const Field& field, const Place& place) {
        check(bounds.min, field, place);
        check(bounds.max, field, place);
    }

    static void check(const AgentList& agents, const Field& /*field*/, const Place& place) {
        checkLength(agents.size(), limits::agents, place);
    }

    /// Unlike a scenario's, an order that is a command may list every agent.
    template <typename Item>
    void check(const std::vector<Item>& items, const Field& field, const Place& place) const {
        checkLength(items.size(), WholeNumber<Item> ? limits::agents : field.length.most, place);
        for (std::size_t index = 0; index < items.size(); ++index) {
            check(items[index], field, Place(place, index));
        }
    }

    template <typename Item>
    void check(const ValueList<Item>& list, const Field& field, const Place& place) const {
        check(list.items(), field, place);
    }

    template <typename Item>
    void check(const std::optional<Item>& item, const Field& field, const Place& place) const {
        if (item) {
            check(*item, field, place);
        }
    }

    template <typename Item>
    void check(const std::shared_ptr<const Item>& item, const Field& field, const Place& place) const {
        if (!item) {
            refuse(place, "is missing");
        }
        check(*item, field, place);
    }

    void check(const HasFields auto& group, const Field& /*field*/, const Place& place) const {
        checkFields(group, place);
    }

    void check(const Order& order, const Field& /*field*/, const Place& place) const {
        checkFields(order, place);
        if (order.when != Trigger{}) {
            refuse(Place(place, "when"), "is only for a scenario's orders; a command is given at its tick");
        }
        if (Problems problems = checkGivenOrder(order, scenario_); !problems.empty()) {
            throw InputError({std::move(problems.front())});
        }
    }

    const Scenario& scenario_;
};

} // namespace

void checkCommand(const Command& command, const Scenario& scenario) {
    std::visit([&](const auto& kind) { CommandCheck(scenario).checkKind(kind); }, command);
}

bool isValidCommand(const Command& command, const Scenario& scenario) {
    try {
        checkCommand(command, scenario);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace muster
