// A few agents that stand together and move together, as columns with one lane for each.
//
// It is the only working state of a move: `loadBlock` copies the agents in, the eleven sections read and
// write columns, and `storeBlock` copies the results out.
#pragma once

#include "core/agents/agent.h"
#include "core/agents/slot_grid.h"
#include "core/math/lane_array.h"
#include "core/movement/move_record.h"
#include "core/movement/tuning.h"
#include "core/platform/compiler.h"
#include "core/scenario/crowd_fields.h"

#include <cstring>
#include <span>

namespace muster {

enum class MoveFlag : std::uint8_t {
    // From the agent's fragments.
    Player,
    Flyer,
    Launched,
    MayCoast,
    ToldToStand,
    Stunned,
    /// It keeps its facing while it moves.
    Strafes,
    /// It avoids nobody, and only collides.
    Rams,
    /// It has the fragment for a route.
    CanRoute,
    /// It follows a path or a field, and not a straight line.
    Routed,
    /// It has no route, and nobody has checked its straight line, so it may walk off a ledge.
    Blind,
    /// It has been given a goal since its last move.
    NewGoal,
    /// Its reaction time to that goal has not passed.
    Reacting,

    // From section 2.
    /// A flyer that has no route, and heads straight for its goal.
    OffRoute,
    /// The route runs straight from here to its end.
    EndInSight,
    /// The route is waiting for a new plan.
    OldRoute,
    /// It has stopped short of a door that is too narrow for it.
    LeavesRoom,
    /// Its route ends short of its goal.
    CutOff,
    /// A vehicle that has left its route to swing round a corner.
    Swings,

    /// From section 4: a creature goes backward.
    BacksUp,

    // From section 7.
    GoesRound,
    /// It walks out of a pile, through the others.
    Scatters,
    /// Its step could reach a wall.
    NearWall,
    GivingWay,
    HasNeighbors,
    /// Deeply enough for section 8 to push.
    Overlapped,
};

/// Which movement model has the agent in this tick.
enum class Locomotion : std::uint8_t { Feet, Wheels, Flight, Thrown };

template <Number Real>
struct WallColumns {
    /// Toward the agent.
    VecArray<Real> normal;
    LaneArray<Real> gap;
};

/// The part of an encounter that sections 8 and 9 read.
template <Number Real>
struct ContactColumns {
    VecArray<Real> toward;
    LaneArray<Real> gap;
    LaneArray<Real> summedRadii;
    /// How far the neighbour will move away in this tick.
    LaneArray<Real> retreat;
    LaneArray<Real> yield;
    /// How much of the gap the agent may use.
    LaneArray<Real> gapShare;
};

/// A block's agents have few different settings, so blending those is quicker than reading each agent's.
template <Number Real>
struct BlockSettings {
    int distinctCount = 0;
    static constexpr int mostKept = 3;

    std::array<const MoveSettings<Real>*, maxLanes + mostKept> distinct{};
    /// One if all have the same crowd settings, as most armies do. Otherwise `distinctCount`.
    int crowdCount = 0;
    /// How many were distinct when that was last worked out.
    int comparedCount = 0;
    /// Each lane's place in `distinct`.
    LaneArray<std::int32_t> indices{};

    void set(int lane, const MoveSettings<Real>& settings) {
        // Two or three archetypes often stand mixed, in an order that no CPU could predict.
        const auto isAt = [&](int place) { return static_cast<int>(distinct[place] == &settings); };
        int index = isAt(1) + 2 * isAt(2);
        while (index < distinctCount && distinct[index] != &settings) {
            ++index;
        }
        distinct[index] = &settings;
        distinctCount = std::max(distinctCount, index + 1);
        indices[lane] = index;
    }
    /// Once all lanes are set.
    void compareCrowds() {
        if (std::exchange(comparedCount, distinctCount) == distinctCount) {
            return;
        }
        const auto isAlike = [this](const MoveSettings<Real>* other) {
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): to miss that two are alike does no harm.
            return std::memcmp(&other->crowd, &distinct[0]->crowd, sizeof other->crowd) == 0;
        };
        crowdCount = std::all_of(&distinct[1], distinct.data() + distinctCount, isAlike) ? 1 : distinctCount;
    }
    /// A few are kept for the next block, which most likely has the same.
    void forgetIfMany() {
        if (distinctCount > mostKept) {
            distinct[1] = distinct[2] = nullptr;
            distinctCount = comparedCount = 0;
        }
    }
};

/// Where each lane's agent is stored.
template <Number Real>
struct BlockSources {
    template <typename Value>
    using Pointers = std::array<Value*, maxLanes>;

    Pointers<const Agent<Real>> firstOfChunk{};
    std::array<std::uint32_t, maxLanes> rowInChunk{};
    Pointers<Pose<Real>> pose{};
    Pointers<Motion<Real>> motion{};
    Pointers<CrowdState<Real>> crowd{};
    Pointers<const Intent<Real>> intent{};
    Pointers<GoalState> goalState{};
    Pointers<const Maneuver> maneuver{};
    bool anyManeuver = false;
    /// Those with a fragment that `loadRareParts` reads.
    LaneSet withRareParts;

    /// What the lanes without an agent are stored to.
    Pose<Real> sparePose;
    Motion<Real> spareMotion;
    CrowdState<Real> spareCrowd;
};

template <Number Real>
struct Block {
    int count = 0;
    BlockSources<Real> sources;
    /// Lanes past `count` repeat the last agent's.
    LaneArray<SnapshotSlot> slots{};
    BlockSettings<Real> settings;
    FlagArray<MoveFlag> flags;
    ChoiceArray<Locomotion> locomotion;
    /// The seconds that this move answers for: a tick, and any that the agent has coasted through.
    LaneArray<Real> elapsed{};

    // What it is asked to do: see Intent, Maneuver and GoalState.
    ChoiceArray<GoalKind> goalKind;
    ChoiceArray<Rank> standingRank;
    VecArray<Real> goal;
    VecArray<Real> facing;
    VecArray<Real> detour;
    LaneArray<Real> speedFactor{};
    LaneArray<Real> acceptanceRadius{};
    LaneArray<Real> crowdRadius{};
    LaneArray<Real> standoff{};
    LaneArray<Real> throttle{};
    LaneArray<std::int32_t> ignoredId{};

    // What is done to it. The input and the knockback hold only where their flags are set.
    LaneArray<Real> slow{};
    VecArray<Real> input;
    VecArray<Real> knockback;
    LaneArray<Real> upwardKnockback{};
    LaneArray<Real> launchCountdown{};

    // Its Pose and Motion.
    /// Where it starts the tick, in the world's terms.
    VecArray<Fixed> feet;
    VecArray<Real> position;
    LaneArray<Real> elevation{};
    VecArray<Real> heading;
    VecArray<Real> tilt;
    VecArray<Real> velocity;
    LaneArray<Real> verticalSpeed{};
    VecArray<Real> grade;
    ChoiceArray<MoveState> state;
    ChoiceArray<Rank> rank;
    ChoiceArray<Support> support;
    FlagArray<MoveEventKind> events;

    // Its CrowdState.
    VecArray<Real> wantedDirection;
    LaneArray<Real> wantedSpeed{};
    LaneArray<Real> distanceLeft{};
    LaneArray<Real> room{};
    LaneArray<Real> jam{};
    LaneArray<Real> signal{};
    LaneArray<Real> pressure{};
    LaneArray<Real> lateralOffset{};
    LaneArray<Real> pushedFor{};
    LaneArray<Real> blockedFor{};
    LaneArray<Real> restDistance{};
    LaneArray<Real> roundBudget{};
    LaneArray<Real> roundFrom{};

    // From sections 1 to 5.
    LaneArray<Real> straightDistance{};
    ChoiceArray<Halt> halt;
    VecArray<Real> direction;
    LaneArray<Real> speed{};
    LaneArray<Real> topSpeed{};

    /// The distance to the route's next bend, for an agent that may coast.
    LaneArray<Real> legLeft{};
    /// For a vehicle: the same distance, and the sine of the bend's turn, or 1 past a right angle.
    LaneArray<Real> toBend{};
    LaneArray<Real> bendSharpness{};

    // From section 7.
    /// No wall is nearer than this.
    LaneArray<Real> wallGap{};
    /// What a sweep found below and above the way ahead.
    LaneArray<Real> sweptFloor{};
    LaneArray<Real> sweptCeiling{};
    int wallCount = 0;
    int contactCount = 0;
    std::array<WallColumns<Real>, maxWallPlanes> wallColumns{};
    std::array<ContactColumns<Real>, maxNeighbors> contactColumns{};
    /// What the traffic rules asked for, and what the solver made of it.
    VecArray<Real> wantedVelocity;
    VecArray<Real> solvedVelocity;

    // From section 8.
    /// The velocity that an aircraft accelerates toward.
    VecArray<Real> flightVelocity;
    /// A vehicle's or an aircraft's turn, in radians for each metre forward.
    LaneArray<Real> curvature{};
    VecArray<Real> newVelocity;
    VecArray<Real> step;
    /// For how many more ticks it could repeat its step among its neighbours. Only where some may coast.
    LaneArray<Real> clearTicks{};

    /// From section 11: the level part of the normal of the ground that it stands on.
    VecArray<Real> slope;

    /// Both nearest first.
    std::span<const WallColumns<Real>> walls() const { return std::span(wallColumns).first(wallCount); }
    std::span<const ContactColumns<Real>> contacts() const {
        return std::span(contactColumns).first(contactCount);
    }

    /// For the fragments that only a scalar edge uses: the route, the wheels and the update rate.
    MUSTER_ALWAYS_INLINE Agent<Real> agent(int lane) const {
        return *sources.firstOfChunk[lane] + sources.rowInChunk[lane];
    }
    const MoveSettings<Real>& settingsOf(int lane) const { return *sources.firstOfChunk[lane]->settings; }
    /// Until section 11 has moved it.
    Vec3x feetOf(int lane) const { return withHeight(feet[lane], as<Fixed>(elevation[lane])); }

    /// An agent keeps off ledges only if it looks where it goes.
    Body bodyOf(int lane) const {
        const bool careless = flags.has(lane, MoveFlag::Player) || locomotion[lane] == Locomotion::Thrown ||
                              (flags.has(lane, MoveFlag::Blind) && speed[lane] > 0);
        Body body = agent(lane).body();
        body.stance = careless ? Stance::IgnoringLedges : Stance::Walking;
        body.stance = support[lane] == Support::Grounded ? body.stance : Stance::Airborne;
        return body;
    }
};

} // namespace muster
