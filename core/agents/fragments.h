// The fragments that agents are made of: all of a run's state that belongs to one agent. Positions are
// relative to the map's centre. Each lists its fields: see core/state/state_type.h.
#pragma once

#include "core/agents/states.h"
#include "core/base/padding.h"
#include "core/math/ids.h"
#include "core/math/random.h"
#include "core/navigation/navigator.h"
#include "core/scenario/placement.h"

#include <string_view>

namespace muster {

struct Identity {
    static constexpr std::string_view ecsName = "identity";

    AgentId id{};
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

/// The archetype's collider at this agent's scale.
template <Number Real>
struct AgentBody {
    static constexpr std::string_view ecsName = "body";

    Real radius{};
    Real height{};
    /// In units of 100 kg, which keeps the heaviest agent within Fixed.
    Real mass{};

    static constexpr void describeState(auto& field) {
        field(&AgentBody::radius, "radius");
        field(&AgentBody::height, "height");
        field(&AgentBody::mass, "mass");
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
    /// These three run from 0 to 1: how long it has been held up, how strongly it signals oncoming traffic,
    /// and how hard it is pressed.
    Real jam{};
    Real signal{};
    Real pressure{};
    /// How far it has drifted to the right of its path.
    Real lateralOffset{};
    /// Seconds spent pushing against those at its goal, and against what will not move.
    Real pushedFor{};
    Real blockedFor{};
    /// The distance left when it came to rest.
    Real restDistance{};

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
    }
};

/// Agents with the same key crowd round the same spot. Keys count from 1, and are dealt anew when a goal
/// changes.
// NOLINTNEXTLINE(performance-enum-size): it holds any number, not only those named.
enum class GoalKey : std::int32_t { None = 0, Undealt = -1 };

struct Goal {
    static constexpr std::string_view ecsName = "goal";

    Vec3x point;
    Vec3x post;
    GoalKey key = GoalKey::None;
    /// The radius that the others with this key would fill.
    Fixed crowdRadius;
    /// An agent with no route to plan reacts to a new order at this tick.
    Tick startTick = 0;
    Behavior behavior = Behavior::Idle;
    /// Ordered since it last moved.
    bool fresh = false;
    /// Its behaviour has found the way there clear, so it needs no route.
    bool straight = false;
    /// Its last move changed nothing. Whatever could make the next one differ must clear this.
    bool settled = false;

    static constexpr void describeState(auto& field) {
        field(&Goal::point, "point");
        field(&Goal::post, "post");
        field(&Goal::key, "key");
        field(&Goal::crowdRadius, "crowdRadius");
        field(&Goal::startTick, "startTick");
        field(&Goal::behavior, "behavior");
        field(&Goal::fresh, "fresh");
        field(&Goal::straight, "straight");
        field(&Goal::settled, "settled");
    }
};

/// What a behaviour tells the move besides its goal. Only on agents that have a mind.
struct Focus {
    static constexpr std::string_view ecsName = "focus";

    /// The way to face while it stands. Zero for any.
    Vec2x facing;
    /// The way round those who keep it from its target. Zero while it goes straight.
    Vec2x detour;
    /// What comes off the distance to the goal to leave the gap between surfaces.
    Fixed standoff;
    /// Multiplies its speed, to keep it in step with a formation.
    Fixed pace = 1;
    AgentId target = noAgent;

    static constexpr void describeState(auto& field) {
        field(&Focus::facing, "facing");
        field(&Focus::detour, "detour");
        field(&Focus::standoff, "standoff");
        field(&Focus::pace, "pace");
        field(&Focus::target, "target");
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
    NavProfileId ordered{};
    /// Always follows a field.
    NavProfileId idle{};
    Padding<4> padding{};

    NavProfileId navProfile(Behavior behavior) const { return behavior == Behavior::Idle ? idle : ordered; }

    static constexpr void describeState(auto& field) {
        field(&NavState::route, "route");
        field(&NavState::held, "held");
        field(&NavState::heldUntil, "heldUntil");
        field(&NavState::sampled, "sampled");
        field(&NavState::ordered, "ordered");
        field(&NavState::idle, "idle");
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
    Gear gear = Gear::Forward;
    bool makingRoom = false;
    bool shuntsLeft = false;
    Padding<1> padding{};

    static constexpr void describeState(auto& field) {
        field(&Wheels::steeringAngle, "steeringAngle");
        field(&Wheels::stuckFor, "stuckFor");
        field(&Wheels::shuntTime, "shuntTime");
        field(&Wheels::gear, "gear");
        field(&Wheels::makingRoom, "makingRoom");
        field(&Wheels::shuntsLeft, "shuntsLeft");
        field(&Wheels::padding);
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

/// Present while any slow lasts.
template <Number Real>
struct Slowed {
    static constexpr std::string_view ecsName = "slowed";

    /// The product of 1 - strength over them.
    Real factor = 1;

    static constexpr void describeState(auto& field) { field(&Slowed::factor, "factor"); }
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
