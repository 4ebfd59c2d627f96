// The numbers that name things, as distinct types.
#pragma once

#include <cstdint>
#include <type_traits>

namespace muster {

/// Counts from 0 through a scenario's agents, and is never used twice.
enum class AgentId : std::uint32_t {};
inline constexpr AgentId noAgent{0xFFFFFFFF};

/// An archetype's place in the scenario's list.
enum class ArchetypeId : std::uint16_t {};

enum class TeamId : std::uint8_t {};

/// Tick 0 is the state after spawning; tick T is the state after T steps.
using Tick = std::int32_t;

template <typename Id>
    requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> indexOf(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

} // namespace muster
