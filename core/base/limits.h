// The largest input that Muster accepts. docs/limits.md states the same figures.
#pragma once

#include <cstddef>

namespace muster::limits {

inline constexpr std::size_t scenarioBytes = std::size_t{512} << 20U;
/// JSON values outside `agents`, or in one agent. These are held in memory together; agents are not.
inline constexpr std::size_t jsonValues = 8'000'000;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t agents = 2'000'000;
inline constexpr std::size_t archetypes = 4096;
/// The longest chain of archetypes that one may inherit from.
inline constexpr std::size_t ancestors = 16;
inline constexpr std::size_t spawners = 4096;
/// Archetypes in a spawner, and generators.
inline constexpr std::size_t spawnerShares = 64;
inline constexpr std::size_t logicLevels = 8;
/// The named numbers that each agent has.
inline constexpr std::size_t variables = 16;
/// Pairs of an archetype and a team with fields of their own.
inline constexpr std::size_t teamVariants = 16'384;
/// Of a command's note, and of a field's path or value.
inline constexpr std::size_t noteBytes = 64;
inline constexpr std::size_t fieldTextBytes = 16'384;
inline constexpr std::size_t viewers = 64;
inline constexpr std::size_t obstacles = 200'000;
inline constexpr std::size_t polygonCorners = 10'000;
inline constexpr std::size_t gates = 10'000;
/// On a map at once.
inline constexpr std::size_t links = 1024;
/// Of a name among the `users` of a link that a command adds.
inline constexpr std::size_t linkUserBytes = 256;
/// Of one archetype, and in one attack's `bonus`.
inline constexpr std::size_t tags = 32;
/// Besides the four that every map has.
inline constexpr std::size_t areaKinds = 28;
/// Any list that states no limit of its own.
inline constexpr std::size_t listLength = 10'000;
/// In one tick.
inline constexpr std::size_t commands = 8'000'000;
/// Taken, added or listed in one call.
inline constexpr std::size_t commandBytes = std::size_t{2} << 30U;
inline constexpr std::size_t commandFileBytes = std::size_t{512} << 20U;
/// Samples along either side of a heightmap.
inline constexpr int heightmapSide = 8193;
/// Metres along either axis.
inline constexpr double mapExtent = 16'000;

} // namespace muster::limits
