// The fragments that agents are made of: all of a run's state that belongs to one agent. Positions are
// relative to the map's centre. Each lists its fields: see core/state/state_type.h.
#pragma once

#include "core/agents/states.h"
#include "core/base/limits.h"
#include "core/base/padding.h"
#include "core/math/ids.h"
#include "core/math/random.h"
#include "core/navigation/navigator.h"
#include "core/navigation/swing.h"
#include "core/scenario/hit_points.h"
#include "core/scenario/placement.h"

#include <atomic>
#include <string_view>

namespace muster {

struct Identity {
    static constexpr std::string_view ecsName = "identity";

    AgentId id{};
    /// In the run's own list, where a team with fields of its own has a copy: see core/sim/tuning.h.
    ArchetypeId archetype{};
    TeamId team{};
    Control control{};
    RandomStream random;

    static constexpr void describeState(auto& field) {
        field(&Identity::id, "id");
        field(&Identity::archetype, "archetype");
        field(&Identity::team, "team");
        field(&Identity::control, "control");
        field(&Identity::random, "random");
    }
};

/// A shared fragment that gives each archetype tables of its own. The order of agents then does not depend on
/// which archetypes happen to have equal settings, and a save can tell which settings a table needs.
struct OfArchetype {
    static constexpr std::string_view ecsName = "archetype";

    ArchetypeId id{};

    bool operator==(const OfArchetype&) const = default;
};

/// The archetype's collider at this agent's scale.
template <Number Real>
struct AgentBody {
    static constexpr std::string_view ecsName = "body";

    Real radius{};
    Real height{};
    /// In units of 100 kg, which keeps the heaviest agent within Fixed.
    Real mass{};
    /// A multiple of its archetype's size.
    Fixed scale = 1;

    static constexpr void describeState(auto& field) {
        field(&AgentBody::radius, "radius");
        field(&AgentBody::height, "height");
        field(&AgentBody::mass, "mass");
        field(&AgentBody::scale, "scale");
    }
};

template <Number Real>
struct Pose {
    static constexpr std::string_view ecsName = "pose";

    Vec3<Real> position;
    /// A unit vector, so that turning needs no trigonometry.
    Vec2<Real> heading{1, 0};
    /// The level part of its unit up vector.
    Vec2<Real> tilt;

    static constexpr void describeState(auto& field) {
        field(&Pose::position, "position");
        field(&Pose::heading, "heading");
        field(&Pose::tilt, "tilt");
    }
};

template <Number Real>
struct Motion {
    static constexpr std::string_view ecsName = "motion";

    Vec3<Real> velocity;
    /// The ground's rise for each metre along x and along y.
    Vec2<Real> grade;
    MoveState state = MoveState::Arrived;
    Rank rank = Rank::Resting;
    Support support = Support::Grounded;
    /// A bit for each MoveEventKind, until the end of the tick collects them.
    std::uint8_t events = 0;

    static constexpr void describeState(auto& field) {
        field(&Motion::velocity, "velocity");
        field(&Motion::grade, "grade");
        field(&Motion::state, "state");
        field(&Motion::rank, "rank");
        field(&Motion::support, "support");
        field(&Motion::events, "events");
    }
};

/// What it remembers of the crowd, and what it shows to its neighbours in the next snapshot.
template <Number Real>
struct CrowdState {
    static constexpr std::string_view ecsName = "crowd";

    Vec2<Real> wantedDirection;
    Real wantedSpeed{};
    Real distanceLeft{};
    /// The free width of the lane that it is in.
    Real room{};
    /// From 0 to 1: how long it has been held up.
    Real jam{};
    /// What it passes on to its neighbours. Up to 1 it warns of oncoming traffic, and down to -1 it calls for
    /// room.
    Real signal{};
    /// From 0 to 1: how hard it is pressed.
    Real pressure{};
    /// How far it has drifted to the right of its path.
    Real lateralOffset{};
    /// Seconds spent pushing against those at its goal, and against what will not move.
    Real pushedFor{};
    Real blockedFor{};
    /// The distance left when it came to rest.
    Real restDistance{};
    /// For going round those who stand firm: the metres that it will still walk for that, which are negative
    /// if it goes right, and the distance that was left when they stopped it.
    Real roundBudget{};
    Real roundFrom{};

    static constexpr void describeState(auto& field) {
        field(&CrowdState::wantedDirection, "wantedDirection");
        field(&CrowdState::wantedSpeed, "wantedSpeed");
        field(&CrowdState::distanceLeft, "distanceLeft");
        field(&CrowdState::room, "room");
        field(&CrowdState::jam, "jam");
        field(&CrowdState::signal, "signal");
        field(&CrowdState::pressure, "pressure");
        field(&CrowdState::lateralOffset, "lateralOffset");
        field(&CrowdState::pushedFor, "pushedFor");
        field(&CrowdState::blockedFor, "blockedFor");
        field(&CrowdState::restDistance, "restDistance");
        field(&CrowdState::roundBudget, "roundBudget");
        field(&CrowdState::roundFrom, "roundFrom");
    }
};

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
    Padding<3> padding{};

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
        field(&Intent::padding);
    }
};

/// The rest of an intent, which changes from tick to tick. A plain crowd does without this fragment.
struct Maneuver {
    static constexpr std::string_view ecsName = "maneuver";

    /// The way to face while it stands. Zero for any.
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

/// Only on agents that plan routes.
struct NavState {
    static constexpr std::string_view ecsName = "nav";

    Route route{};
    /// The direction that it keeps until its reaction delay ends.
    Vec2x held{};
    Tick heldUntil = 0;
    CellId sampled = CellId::None;
    NavProfileId profile{};
    Padding<2> padding{};

    void forgetRoute() { *this = {.profile = profile}; }

    static constexpr void describeState(auto& field) {
        field(&NavState::route, "route");
        field(&NavState::held, "held");
        field(&NavState::heldUntil, "heldUntil");
        field(&NavState::sampled, "sampled");
        field(&NavState::profile, "profile");
        field(&NavState::padding);
    }
};

template <Number Real>
struct Wheels {
    static constexpr std::string_view ecsName = "wheels";

    Real steeringAngle{};
    /// Seconds for which it has driven without getting anywhere, and seconds left of backing off from that.
    Real stuckFor{};
    Real shuntTime{};
    Swing swing;
    Gear gear = Gear::Forward;
    bool makingRoom = false;
    bool shuntsLeft = false;
    /// It had neighbours in its last move.
    bool inTraffic = false;

    static constexpr void describeState(auto& field) {
        field(&Wheels::steeringAngle, "steeringAngle");
        field(&Wheels::stuckFor, "stuckFor");
        field(&Wheels::shuntTime, "shuntTime");
        field(&Wheels::swing, "swing");
        field(&Wheels::gear, "gear");
        field(&Wheels::makingRoom, "makingRoom");
        field(&Wheels::shuntsLeft, "shuntsLeft");
        field(&Wheels::inTraffic, "inTraffic");
    }
};

template <Number Real>
struct Hover {
    static constexpr std::string_view ecsName = "hover";

    Real hoverHeight{};

    static constexpr void describeState(auto& field) { field(&Hover::hoverHeight, "hoverHeight"); }
};

/// Present from a knockback until the agent has recovered.
template <Number Real>
struct Launched {
    static constexpr std::string_view ecsName = "launched";

    /// This tick's summed knockback.
    Vec3<Real> knockback;
    Real countdown{};

    static constexpr void describeState(auto& field) {
        field(&Launched::knockback, "knockback");
        field(&Launched::countdown, "countdown");
    }
};

/// Present while it is on a link. That takes the place of its move.
struct Crossing {
    static constexpr std::string_view ecsName = "crossing";

    /// In the direction that it goes.
    LinkCourse course;
    /// How far it is off that: at first as it steps on, and at last as it makes for its `landing`.
    Vec3x offset;
    /// A free place, from the end of the course.
    Vec3x landing;
    /// The ticks that the course takes, those that it has done, and the most that the one ahead leaves it.
    Tick ticks = 1;
    Tick done = 0;
    Tick allowed = 0;
    /// Ticks spent waiting for a free place.
    Tick waited = 0;
    /// None once the link has been taken away.
    LinkWay way = LinkWay::None;
    bool hasLanding = false;
    Padding<1> padding{};

    Fixed share() const { return Fixed::saturated(std::int64_t{done} * Fixed::one / ticks); }

    static constexpr void describeState(auto& field) {
        field(&Crossing::course, "course");
        field(&Crossing::offset, "offset");
        field(&Crossing::landing, "landing");
        field(&Crossing::ticks, "ticks");
        field(&Crossing::done, "done");
        field(&Crossing::allowed, "allowed");
        field(&Crossing::waited, "waited");
        field(&Crossing::way, "way");
        field(&Crossing::hasLanding, "hasLanding");
        field(&Crossing::padding);
    }
};

/// Present while any slow, stun or other timed modifier lasts. It is what they all come to.
struct Modifiers {
    static constexpr std::string_view ecsName = "modifiers";
    /// The most that a factor can be, however many stack.
    static constexpr Fixed largestFactor = 100;

    /// Added to its archetype's.
    MilliPoints armor = 0;
    /// Factors. Only `slow` is lessened by its immunity.
    Fixed slow = 1;
    Fixed speed = 1;
    Fixed damage = 1;
    bool stunned = false;
    Padding<3> padding{};

    /// Factors multiply, and armour adds up.
    void stack(const Modifiers& other) {
        const auto product = [](Fixed a, Fixed b) { return min(a * b, largestFactor); };
        constexpr MilliPoints mostArmor = 1'000'000'000'000;
        *this = {std::clamp(armor + other.armor, -mostArmor, mostArmor), slow * other.slow,
                 product(speed, other.speed), product(damage, other.damage), stunned || other.stunned};
    }

    static constexpr void describeState(auto& field) {
        field(&Modifiers::armor, "armor");
        field(&Modifiers::slow, "slow");
        field(&Modifiers::speed, "speed");
        field(&Modifiers::damage, "damage");
        field(&Modifiers::stunned, "stunned");
        field(&Modifiers::padding);
    }
};

/// A note's number, counted from 1 through a run.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class NoteId : std::uint32_t { None = 0 };

/// What a game has written on an agent. No rule reads it.
struct Label {
    static constexpr std::string_view ecsName = "label";

    AgentTag tag = AgentTag::None;
    /// That of the last command with a note that touched it.
    NoteId note = NoteId::None;

    static constexpr void describeState(auto& field) {
        field(&Label::tag, "tag");
        field(&Label::note, "note");
    }
};

/// On every agent of a scenario that declares variables.
struct Variables {
    static constexpr std::string_view ecsName = "variables";

    /// By VariableId. A run never computes with them, so they are the same on every machine.
    std::array<double, limits::variables> values{};

    static constexpr void describeState(auto& field) { field(&Variables::values, "values"); }
};

template <Number Real>
struct PlayerInput {
    static constexpr std::string_view ecsName = "playerInput";

    Vec2<Real> pending;

    static constexpr void describeState(auto& field) { field(&PlayerInput::pending, "pending"); }
};

/// Disabled, or driven from outside: it skips the move, and others go round it.
struct Pinned {
    static constexpr std::string_view ecsName = "pinned";
};

} // namespace muster
