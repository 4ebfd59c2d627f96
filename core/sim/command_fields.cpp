#include "core/sim/command_fields.h"

#include "core/state/state_type.h"

namespace muster {
namespace {

/// An aggregate that takes one more initialiser than it has fields has a member that is not described.
template <typename Kind>
constexpr bool describesEveryMember() {
    constexpr std::size_t fields = [] {
        std::size_t count = 0;
        command_detail::declareFields<Kind>([&](auto... /*declared*/) {
            ++count;
            return command_detail::IgnoredOptions{};
        });
        return count;
    }();
    return !state_detail::takesValues<Kind>(std::make_index_sequence<fields + 1>());
}

template <typename... Kinds>
std::array<Command, sizeof...(Kinds)> oneOfEach(std::type_identity<std::variant<Kinds...>> /*variant*/) {
    static_assert((describesEveryMember<Kinds>() && ...), "a command's `describe` leaves out a member");
    return {Kinds{}...};
}

} // namespace

std::span<const Command> commandKinds() {
    static const std::array kinds = oneOfEach(std::type_identity<Command>());
    return kinds;
}

std::string_view nameOf(const Command& command) {
    return std::visit([](const auto& kind) { return kind.name; }, command);
}

std::string_view noteOf(const Command& command) {
    return std::visit(
        [](const auto& kind) {
            if constexpr (requires { kind.note; }) {
                return kind.note.text();
            } else {
                return std::string_view();
            }
        },
        command);
}

void setNote(Command& command, const Note& note) {
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.note; }) {
                kind.note = note;
            }
        },
        command);
}

} // namespace muster
