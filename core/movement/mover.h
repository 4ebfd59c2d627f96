// One agent on its way through the sections: its fragments, and what each section hands to the next.
#pragma once

#include "core/agents/agent.h"
#include "core/movement/probe.h"
#include "core/movement/section_clock.h"

namespace muster {

/// Seconds, at which a timer or a forecast stops so that it fits a Fixed. Nobody is patient for this long.
inline constexpr double longestWait = 10'000;

/// What every agent's move reads, and none writes.
template <Number Real>
struct MoveContext {
    const World& world;
    const Navigator& navigator;
    const Physics<Real>& physics;
    /// The tick that this move ends.
    Tick tick = 0;
    GateSet gates;
    /// Set only while a profiler asks.
    LapTimes* lapTimes = nullptr;
};

template <Number Real>
struct Mover : Agent<Real> {
    Mover() = default;
    explicit Mover(const Agent<Real>& agent) : Agent<Real>(agent) {}

    // From section 1.
    /// Where it starts the tick, and its size, as the world is asked.
    Vec3x start;
    Body shape;
    Vec2<Real> toGoal;
    Real straightDistance{};
    Real acceptanceRadius{};

    // From section 2.
    Halt halt = Halt::None;
    Vec2<Real> direction;
    Real distanceLeft{};
    /// To the next bend of its route. Only measured for one that may coast.
    Real legLeft = 1000;
    /// The route runs straight from here to its end.
    bool endInSight = false;
    /// For a vehicle: how far off the route's next bend is, and the sine of its turn, or 1 past a right
    /// angle.
    Real toBend{};
    Real bendSharpness{};
    /// The route still leads to an earlier goal.
    bool outdated = false;

    // From sections 4 and 5.
    Real speed{};
    Real topSpeed{};

    /// Section 6's, and then the movement model's.
    Vec2<Real> velocity;
    /// A vehicle's turn in radians for each metre driven forward.
    Real curvature{};
    /// No wall is nearer than this.
    Real wallGap{};
    bool nearWall = false;
    /// What a sweep found below and above the way ahead.
    Real sweptFloor = as<Real>(-skyHeight);
    Real sweptCeiling = as<Real>(skyHeight);

    bool hasGoal() const { return this->intent->hasGoal(); }
    bool airborne() const { return this->motion->support != Support::Grounded; }
    bool thrown() const { return this->launched != nullptr || this->motion->support == Support::Falling; }
    /// Whether traffic rules and a solver have a say.
    bool steers() const { return this->input == nullptr && !thrown(); }

    bool hasTarget() const { return this->intent->goalKind == GoalKind::Target; }

    /// Whether it lets nobody move it.
    bool standsGround() const {
        return yieldsNothing(this->intent->standingRank) &&
               (halt == Halt::ToldToStand ||
                (halt == Halt::None && this->motion->state == MoveState::Arrived));
    }

    /// Whether its intent leads it round those who keep it from its target.
    bool flanks() const { return this->maneuver && this->maneuver->detour != Vec2x{}; }

    /// The time that this move answers for: a tick, and those that it has coasted through.
    Real elapsed(Real timeStep) const {
        return this->updateRate ? timeStep * as<Real>(this->updateRate->coasted + 1) : timeStep;
    }

    /// Only one who looks where it goes keeps off ledges.
    Stance stance() const {
        if (airborne()) {
            return Stance::Airborne;
        }
        const bool blind =
            speed > 0 && !this->intent->straight && this->navigationMode() == NavigationMode::Direct;
        return steers() && !blind ? Stance::Walking : Stance::IgnoringLedges;
    }

    Body currentBody() const {
        Body result = shape;
        result.stance = stance();
        return result;
    }

    void raise(MoveEventKind event) const { this->motion->events |= bitOf(event); }
};

} // namespace muster
