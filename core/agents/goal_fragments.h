// The fragments that say where an agent is going, and whether it has come to rest.
#pragma once

#include "core/agents/states.h"
#include "core/base/padding.h"
#include "core/math/ids.h"
#include "core/math/vec.h"

#include <atomic>
#include <optional>
#include <string_view>

namespace muster {

/// What a move is asked to do. It is all that movement knows of behaviours, formations and commands. Only
/// the functions of intent.h replace it.
template <Number Real>
struct Intent {
    static constexpr std::string_view ecsName = "intent";

    Vec3x goal{};
    /// Multiplies its archetype's speed.
    Real speedFactor = 1;
    /// It is at its goal when it is this near.
    Real acceptanceRadius{};
    GoalKind goalKind = GoalKind::None;
    /// The rank that it takes while it stands, because it is told to or at its goal.
    Rank standingRank = Rank::Resting;
    /// It is to stand where it is, even if it has a goal.
    bool stands = false;
    /// The way to the goal is known to be clear, so it needs no route.
    bool straight = false;
    /// It follows a flow field, whatever its archetype's navigation mode.
    bool byField = false;
    /// While it stands it faces its goal, whatever its maneuver says.
    bool facesGoal = false;
    Padding<2> padding{};

    bool hasGoal() const { return goalKind != GoalKind::None; }
    /// Empty unless it is a place.
    std::optional<Vec3x> optionalGoal() const {
        return hasGoal() && goalKind != GoalKind::Heading ? std::optional(goal) : std::nullopt;
    }
    bool operator==(const Intent&) const = default;

    static constexpr void describeState(auto& field) {
        field(&Intent::goal, "goal");
        field(&Intent::speedFactor, "speedFactor");
        field(&Intent::acceptanceRadius, "acceptanceRadius");
        field(&Intent::goalKind, "goalKind");
        field(&Intent::standingRank, "standingRank");
        field(&Intent::stands, "stands");
        field(&Intent::straight, "straight");
        field(&Intent::byField, "byField");
        field(&Intent::facesGoal, "facesGoal");
        field(&Intent::padding);
    }
};

/// The rest of an intent, which changes from tick to tick. A plain crowd does without this fragment.
struct Maneuver {
    static constexpr std::string_view ecsName = "maneuver";

    /// The way to face while it stands, of any length. Zero for any way.
    Vec2x facing;
    /// The way round those who keep it from a target. Zero while it goes straight.
    Vec2x detour;
    /// What comes off the distance to a target's centre to leave the gap between surfaces.
    Fixed standoff;
    /// The share of its speed that it uses, to keep in step with others. It can still dodge at full speed.
    Fixed throttle = 1;
    /// The agent that it does not avoid, since it means to reach it.
    AgentId ignored = noAgent;
    /// Its route may lead through what it can break. It keeps such a route while it goes straight to do that.
    bool breaches = false;
    /// Though its kind of goal may move, this one stays where it is, so a field to it can be shared.
    bool goalStays = false;
    /// It keeps its `facing` while it moves, too.
    bool strafes = false;
    /// It avoids nobody, and only collides.
    bool rams = false;

    static constexpr void describeState(auto& field) {
        field(&Maneuver::facing, "facing");
        field(&Maneuver::detour, "detour");
        field(&Maneuver::standoff, "standoff");
        field(&Maneuver::throttle, "throttle");
        field(&Maneuver::ignored, "ignored");
        field(&Maneuver::breaches, "breaches");
        field(&Maneuver::goalStays, "goalStays");
        field(&Maneuver::strafes, "strafes");
        field(&Maneuver::rams, "rams");
    }
};

/// Agents with the same key count as one crowd. `measureCrowds` numbers the crowds at fixed goals from 1. A
/// goal that moves comes with a key below `Pending`.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class GoalKey : std::int32_t { None = 0, Pending = -1 };

/// How far it has got with its intent.
struct GoalState {
    static constexpr std::string_view ecsName = "goalState";

    GoalKey key = GoalKey::None;
    /// The radius that the others with this key would fill.
    Fixed crowdRadius;
    /// An agent with no route to plan reacts to a new goal at this tick.
    Tick startTick = 0;
    /// It has been given a goal since it last moved.
    bool fresh = false;
    /// Its last move changed nothing. A move sets this, and `wake` clears it.
    bool settled = false;
    /// Its route was found to suit its goal, and needs no check until `wake` or a move clears this.
    bool routeUpToDate = false;
    Padding<1> padding{};

    static constexpr void describeState(auto& field) {
        field(&GoalState::key, "key");
        field(&GoalState::crowdRadius, "crowdRadius");
        field(&GoalState::startTick, "startTick");
        field(&GoalState::fresh, "fresh");
        field(&GoalState::settled, "settled");
        // Saves hold it under this name.
        field(&GoalState::routeUpToDate, "routeServes");
        field(&GoalState::padding);
    }
};

/// A chunk fragment, by which a processor can pass over all the agents of a chunk.
struct ChunkRest {
    static constexpr std::string_view ecsName = "chunkRest";

    /// All have settled and need no route, and none has moved or been woken since that was checked.
    bool atRest = false;

    /// None has had an event since they were last collected.
    bool eventsCollected = false;

    /// Any thread may call these, since a chunk's agents move in different blocks.
    void end() { clear(atRest); }
    void noteEvent() { clear(eventsCollected); }

    static constexpr void describeState(auto& field) {
        field(&ChunkRest::atRest, "atRest");
        // Saves hold it under this name.
        field(&ChunkRest::eventsCollected, "uneventful");
    }

private:
    static void clear(bool& shared) {
        if (const std::atomic_ref flag(shared); flag.load(std::memory_order_relaxed)) {
            flag.store(false, std::memory_order_relaxed);
        }
    }
};

} // namespace muster
