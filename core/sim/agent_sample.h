// One agent as an analysis sees it. These are far smaller than a pose, and are read on all threads. Places
// are relative to the map's centre.
#pragma once

#include "core/agents/states.h"
#include "core/behavior/behavior.h"
#include "core/math/ids.h"
#include "core/math/vec.h"

#include <functional>
#include <span>

namespace muster {

/// Little enough to be read in every tick.
struct AgentPlace {
    AgentId id{};
    /// Its own for as long as it lives, and below `Simulation::agentIndexCount`.
    std::uint32_t index = 0;
    Vec3<float> position;
    bool isFalling = false;
};

/// Called on any of the run's threads, with a few at a time.
using PlaceVisitor = std::function<void(std::span<const AgentPlace>)>;

struct AgentSample {
    AgentId id{};
    /// As in `AgentPlace`.
    std::uint32_t index = 0;
    Vec3<float> position;
    Vec3x goal;
    float radius = 0;
    float height = 0;
    /// Along its route.
    float distanceLeft = 0;
    float wantedSpeed = 0;

    /// The factor by which the ground changes its speed.
    float groundSpeed = 1;
    Behavior behavior{};
    MoveState state{};
    bool hasGoal = false;
    bool isFalling = false;
    /// It is stunned, or driven from outside.
    bool isPassive = false;
    /// It waits, or makes under a quarter of the speed that it wants.
    bool isHeldUp = false;
    /// It is on a link, or stands in the queue for one.
    bool isAtLink = false;
    /// It strikes, or cools down from that.
    bool fights = false;
    bool isStructure = false;
    /// Its route, or its formation's, may end short of its goal.
    bool mayBeCutOff = false;
};

} // namespace muster
