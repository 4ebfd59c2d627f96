// The numbers that name things, as distinct types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace muster {

/// Counts from 0 through a scenario's agents, and is never used twice.
enum class AgentId : std::uint32_t {};
inline constexpr AgentId noAgent{0xFFFFFFFF};

/// A game's own number for an agent, which it chooses before the agent has an id.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class AgentTag : std::uint32_t { None = 0 };
inline constexpr std::uint32_t largestTag = 0x1FFFFFFF;

/// A command may name an agent in two more ways than by its id. From `firstTaggedName` on, the names are
/// those of tags. From `firstRecentName` on, they count back through the agents that the commands before it
/// place: see command_agents.h.
inline constexpr std::uint32_t firstTaggedName = 0x40000000;
inline constexpr std::uint32_t firstRecentName = firstTaggedName + largestTag + 1;

/// An archetype's place in the scenario's list.
enum class ArchetypeId : std::uint16_t {};

enum class TeamId : std::uint8_t {};
inline constexpr std::size_t teamIdCount = 256;

/// Tick 0 is the state after spawning; tick T is the state after T steps.
using Tick = std::int32_t;

template <typename Id>
    requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> indexOf(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

} // namespace muster
