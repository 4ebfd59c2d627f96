// An agent that is about to come into a run.
#pragma once

#include "core/scenario/placement.h"

namespace muster {

struct Newcomer {
    /// Says all that is not here. Those of a wave share one.
    const Placement* placement = nullptr;
    /// In degrees.
    double yaw = 0;
    /// On the ground, and relative to the map's centre.
    Vec3x feet;
    AgentId id{};
    /// In the run's own list, where a team with fields of its own has a copy.
    ArchetypeId archetype{};
};

} // namespace muster
