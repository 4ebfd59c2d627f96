// Where two runs first part: the tick, the agent and the field.
#pragma once

#include "core/timeline/recording.h"

#include <functional>

namespace muster {

struct Difference {
    Tick tick = 0;
    /// Empty when no agent differs: the field is then "gates", a path such as "run.modifiers.count", "state"
    /// for the order of the agents, or "hash" for a recorded hash that this version does not reproduce.
    std::optional<AgentId> agent;
    /// One of `agentFields()`, "alive", or a path such as "crowd.jam" for what no pose shows.
    std::string field;
    /// The two values, for people. Empty where there are none to show.
    std::string first{};
    std::string second{};
    /// The earliest command so far that only one run was given, as JSON. Empty if there is none.
    std::string command{};
};

/// "tick 0, agent 17, position.x: 1.25 m against 1.26 m"
std::string toString(const Difference& difference);

struct DiffSide {
    /// At tick 0, or at a save's. It is stepped, and the runs are compared from the later of the two.
    Simulation& simulation;
    /// Null for a scenario.
    const ReplayLog* replay = nullptr;
};

/// The last tick to compare: `asked` ticks on, or as far as both recordings go, or 30 simulated seconds.
Tick ticksToCompare(DiffSide first, DiffSide second, std::optional<Tick> asked = {});

/// Empty if they agree up to and at tick `last`, or if `progress` cancels by returning false.
std::optional<Difference> firstDifference(DiffSide first, DiffSide second, Tick last,
                                          const std::function<bool(Tick reached)>& progress = {});

} // namespace muster
