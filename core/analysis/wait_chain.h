// Who waits for whom, from one agent to whatever is at the root of its jam.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

enum class JamRoot : std::uint8_t {
    /// The last agent of the chain stands, and has no wish to move.
    Standing,
    /// The chain's last agents wait for each other.
    Cycle,
    /// The last agent is held by a wall.
    Wall,
    /// The last agent wants to move and does not, with nothing in its way.
    Stalled,
    /// The last agent moves: this is a queue, or with a chain of one, no jam at all.
    Moving,
};

struct WaitLink {
    AgentId agent{};
    Vec3d position;
};

struct WaitChain {
    /// Each waits for the next. The first is the agent asked about.
    std::vector<WaitLink> links;
    JamRoot root = JamRoot::Moving;
    /// For a cycle: the last link waits for the one at this place.
    std::size_t cycleStart = 0;
    std::optional<WallRecord> wall;
    std::string summary;
};

/// Call right after `beginTick`. Each wait is read from the probe. Empty if the agent does not exist.
std::optional<WaitChain> followWaits(const Simulation& simulation, AgentId agent);

} // namespace muster
