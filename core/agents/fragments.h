// The fragments that say who an agent is, and where its body is and how that moves. Positions are relative to
// the map's centre. Each fragment lists its fields: see core/state/state_type.h.
#pragma once

#include "core/agents/states.h"
#include "core/math/ids.h"
#include "core/math/random.h"
#include "core/math/vec.h"
#include "core/scenario/placement.h"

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
