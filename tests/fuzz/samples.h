// The project's own scenarios, cut down so that a fuzzer gets through many of them in a second.
#pragma once

#include "core/scenario/scenario.h"
#include "core/sim/command.h"

namespace muster::fuzz {

/// From the repository's root.
std::filesystem::path sourcePath(std::string_view path);

/// Those that are shipped, with short lists.
std::vector<Scenario> shortSamples();

/// The tests' fixtures and duels of the siege's archetypes, in both kinds of maths. Each bakes to a few
/// tiles, and its orders come at once. The last takes every kind of command.
std::vector<Scenario> smallBattles();

/// One of each kind that the battle can take.
std::vector<Command> commandsFor(const Scenario& battle);

} // namespace muster::fuzz
