// The fragments of an agent that follows a route: by foot, on wheels, or over a link.
#pragma once

#include "core/agents/states.h"
#include "core/navigation/navigator.h"
#include "core/navigation/swing.h"

namespace muster {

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

} // namespace muster
