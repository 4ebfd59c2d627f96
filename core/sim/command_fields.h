// Walks the fields of a command, and of the scenario's structs that commands hold, by their `describe`.
//
// Unlike a `Schema`, it hands over each member in its own type, since thousands of commands pass in a tick.
#pragma once

#include "core/platform/compiler.h"
#include "core/scenario/schema.h"
#include "core/sim/command.h"

namespace muster {

/// What `describe` says of a field. It has no kind and no accessors, since the member's type tells those.
struct CommandField : Field {
    /// A point of which only the nearest step of the grid counts.
    bool isOnGrid = false;

    CommandField& onGrid() {
        isOnGrid = true;
        return *this;
    }
};

namespace command_detail {

/// Takes the calls that follow a field's declaration, where they are not wanted.
struct IgnoredOptions {
    constexpr IgnoredOptions required() const { return *this; }
    constexpr IgnoredOptions onGrid() const { return *this; }
    constexpr IgnoredOptions count(std::size_t /*least*/, std::size_t /*most*/) const { return *this; }
    constexpr IgnoredOptions whenAbsent(std::string_view /*label*/) const { return *this; }
};

/// The `field` that `describe` is given. It turns every form of declaration into one call.
template <typename OnField>
struct Declarations {
    OnField onField;

    constexpr decltype(auto) operator()(auto member, std::string_view name, std::string_view /*help*/ = {}) {
        constexpr double any = std::numeric_limits<double>::max();
        return onField(member, name, Unit::None, Interval{-any, any});
    }
    constexpr decltype(auto) operator()(auto member, std::string_view name, Unit unit, Interval range,
                                        std::string_view /*help*/ = {}) {
        return onField(member, name, unit, range);
    }
};

template <typename Struct, typename OnField>
constexpr void declareFields(OnField onField) {
    Declarations<OnField> declarations{onField};
    Struct::describe(declarations);
}

} // namespace command_detail

/// A command, or a struct inside one.
template <typename Struct>
concept HasFields = requires(command_detail::IgnoredOptions& field) { Struct::describe(field); };

/// An id, a choice or an integer.
template <typename Type>
concept WholeNumber = (std::is_enum_v<Type> || std::is_integral_v<Type>) && !std::same_as<Type, bool>;

/// The integer type of a `WholeNumber`.
template <WholeNumber Type>
using IntegerOf =
    std::conditional_t<std::is_enum_v<Type>, std::underlying_type<Type>, std::type_identity<Type>>::type;

template <typename Struct>
MUSTER_NOINLINE std::vector<CommandField> listCommandFields() {
    std::vector<CommandField> list;
    command_detail::declareFields<Struct>([&]<typename Member>(Member Struct::* /*member*/,
                                                               std::string_view name, Unit unit,
                                                               Interval range) -> CommandField& {
        CommandField& field = list.emplace_back();
        field.name = name;
        field.unit = unit;
        field.range = range;
        if constexpr (NamedEnum<Member>) {
            field.choices.assign(enumNames<Member>.begin(), enumNames<Member>.end());
            field.range = {0, static_cast<double>(enumCount<Member> - 1)};
        }
        return field;
    });
    return list;
}

template <typename Struct>
const std::vector<CommandField>& commandFields() {
    static const std::vector<CommandField> fields = listCommandFields<Struct>();
    return fields;
}

/// Calls `visit(member, field)` for each field of `owner`, in order.
template <typename Struct>
void forEachField(Struct& owner, const auto& visit) {
    using Plain = std::remove_const_t<Struct>;
    const CommandField* field = commandFields<Plain>().data();
    command_detail::declareFields<Plain>([&](auto member, auto... /*declared*/) {
        visit(owner.*member, *field++);
        return command_detail::IgnoredOptions{};
    });
}

/// A default command of each kind, in the order of `Command`.
std::span<const Command> commandKinds();

std::string_view nameOf(const Command& command);
/// Empty if it has none.
std::string_view noteOf(const Command& command);
/// Does nothing for a kind that has no note.
void setNote(Command& command, const Note& note);

/// Whether a game may give one for each of its agents in every tick. Only such kinds are worth the long
/// compile of code that is wholly inlined.
template <typename Kind>
inline constexpr bool comesPerAgent =
    std::same_as<Kind, MoveCommand> || std::same_as<Kind, InputCommand> || std::same_as<Kind, DriveCommand>;

} // namespace muster
