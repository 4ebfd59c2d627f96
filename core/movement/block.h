// Up to 16 agents that stand together and move together, as columns. The scalar sections and the lane
// sections hand their results to each other through it.
#pragma once

#include "core/agents/snapshot.h"
#include "core/math/lane_array.h"

#include <algorithm>

namespace muster {

/// The gap of a wall or neighbour that is not there.
inline constexpr double farAway = 1000;

/// An overlap, in metres, that is left alone so that a crowd can be still.
inline constexpr double overlapTolerance = 0.005;

/// What section 7 finds out about an agent's way, as bits.
enum class CrowdFinding : std::uint8_t {
    /// Makes little headway, against one who rests at its goal.
    PushingAtGoal = 1,
    /// What lies just ahead: a wall; one who rests; one who waits or yields nothing.
    WallAhead = 2,
    RestingAhead = 4,
    QueueAhead = 8,
    GivingWay = 16,
    /// One who rests at its goal is only a few bodies away.
    NearGoalCrowd = 32,
    Crowded = 64,
    /// Deeply enough for section 8 to push.
    Overlapped = 128,
};

/// Which of section 10's models has the agent in this tick.
enum class Locomotion : std::uint8_t { Feet, Wheels, Hover, Thrown };

template <Number Real>
struct WallArrays {
    /// Toward the agent.
    VecArray<Real> normal;
    LaneArray<Real> gap;
};

/// The part of an encounter that sections 8 and 9 read.
template <Number Real>
struct ContactArrays {
    VecArray<Real> toward;
    LaneArray<Real> gap;
    LaneArray<Real> summedRadii;
    /// How far the neighbour will move away in this tick.
    LaneArray<Real> retreat;
    LaneArray<Real> yield;
    /// How much of the gap it may use.
    LaneArray<Real> gapShare;
};

/// The settings of a block's agents. They are of few kinds, so to blend a value of each kind is quicker than
/// to gather one from each agent.
template <Number Real>
struct MixedSettings {
    int kindCount = 0;
    std::array<const MoveSettings<Real>*, maxLanes> kinds{};
    LaneArray<std::int32_t> kindOf{};

    void set(int lane, const MoveSettings<Real>& settings) {
        int kind = 0;
        while (kind < kindCount && kinds[kind] != &settings) {
            ++kind;
        }
        kinds[kind] = &settings;
        kindCount = std::max(kindCount, kind + 1);
        kindOf[lane] = kind;
    }
};

template <Number Real>
struct Block {
    int count = 0;
    /// Lanes past `count` repeat the last agent.
    LaneArray<SnapshotSlot> slots{};
    MixedSettings<Real> settings;

    // From sections 1 to 6.
    VecArray<Real> direction;
    VecArray<Real> velocity;
    LaneArray<Real> speed{};
    LaneArray<Real> topSpeed{};
    /// The furthest that being pushed may move it in a tick.
    LaneArray<Real> longestStep{};
    LaneArray<Real> distanceLeft{};
    /// Zero for a player and for one in the air, whom rules and solvers leave alone.
    LaneArray<std::int32_t> steers{};
    /// The id of the agent that each one's intent ignores.
    LaneArray<std::int32_t> target{};
    int wallCount = 0;
    std::array<WallArrays<Real>, maxWallPlanes> walls{};

    // Carried from tick to tick, and updated by section 7.
    LaneArray<Real> jam{};
    LaneArray<Real> lateralOffset{};

    // From section 7.
    VecArray<Real> wanted;
    VecArray<Real> wantedDirection;
    VecArray<Real> solved;
    LaneArray<Real> signal{};
    LaneArray<Real> room{};
    LaneArray<std::int32_t> findings{};
    /// Indexed by the first lane of each register.
    std::array<int, maxLanes> contactCounts{};
    std::array<ContactArrays<Real>, maxNeighbors> contacts{};

    // For section 10.
    LaneArray<std::int32_t> locomotion{};
    /// The time that this move answers for.
    LaneArray<Real> elapsed{};
    /// The way to face while it stands. Zero for any.
    VecArray<Real> facing;

    // Proposed by the movement model, and corrected by section 8.
    VecArray<Real> newVelocity;
    VecArray<Real> step;
    /// Carried from tick to tick, and updated by section 9.
    LaneArray<Real> pressure{};
    /// For how many more ticks it could repeat its step among its neighbours. Only where some may coast.
    bool mayCoast = false;
    LaneArray<Real> clearTicks{};

    /// The level part of the normal of the ground that it stands on after the step.
    VecArray<Real> slope;
    // Carried from tick to tick, and updated by sections 10 and 11.
    VecArray<Real> heading;
    VecArray<Real> tilt;

    Locomotion locomotionOf(int lane) const { return static_cast<Locomotion>(locomotion[lane]); }
    bool found(int lane, CrowdFinding finding) const { return (findings[lane] & indexOf(finding)) != 0; }
};

} // namespace muster
