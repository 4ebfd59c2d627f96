// One step of one body in three dimensions. A full move and a coasting agent both take theirs here.
#pragma once

#include "core/agents/agent.h"
#include "core/movement/move_context.h"
#include "core/platform/compiler.h"
#include "core/world/body_sweep.h"

namespace muster {

/// Its members hold the state before `take`, and then the state after it.
template <Number Real>
struct BodyStep {
    const Agent<Real>& agent;
    const MoveContext<Real>& context;
    Body body;
    Vec3<Real> position;
    Vec3<Real> velocity;
    Vec2<Real> grade;
    Support support{};
    /// What a sweep found below and above the way ahead.
    Real sweptFloor = as<Real>(-skyHeight);
    Real sweptCeiling = as<Real>(skyHeight);
    bool landed = false;

    /// Returns the ground beneath where the step ends.
    std::optional<Ground> take(Vec2<Real> step) {
        return support == Support::Grounded ? walk(step) : fly(step);
    }

private:
    static Vec2<Real> gradeOf(const Ground& ground) {
        // The least upward part of a normal. It keeps a cliff's grade within Fixed.
        constexpr auto steepest = Real(0.1);
        const Vec3<Real> normal = as<Real>(ground.normal);
        return normal.xy() == Vec2<Real>{} ? Vec2<Real>{} : -normal.xy() / max(normal.z, steepest);
    }

    /// A long step is taken in strides, so that a ramp is not mistaken for a ledge or for the floor below.
    std::optional<Ground> walk(Vec2<Real> step) {
        // Metres. A longer stride could climb more than a step's height of a walkable slope.
        constexpr auto longestStride = Real(0.25);
        const Vec2<Real> start = position.xy();
        if (const Real span = max(abs(step.x), abs(step.y)); span >= longestStride) {
            const int strides = as<Fixed>(span / longestStride).floor() + 1;
            for (int stride = 1; stride < strides && support == Support::Grounded; ++stride) {
                strideTo(start + step * (as<Real>(stride) / as<Real>(strides)));
            }
        }
        return strideTo(start + step);
    }

    /// It may end in a fall.
    std::optional<Ground> strideTo(Vec2<Real> place) {
        // Metres, a little over the longest diagonal stride. The steepest slope drops by its grade times
        // this.
        constexpr Fixed strideReach = 0.4;
        position = withHeight(place, position.z + max(dot(grade, place - position.xy()), 0));
        const std::optional<Ground> ground = context.world.ground(as<Fixed>(position), body);
        const auto drop = as<Real>(body.step + body.slope * strideReach);
        if (support == Support::Grounded && ground && as<Real>(ground->height) >= position.z - drop) {
            position.z = as<Real>(ground->height);
            grade = gradeOf(*ground);
        } else {
            support = Support::Falling;
            body.stance = Stance::Airborne;
            grade = {};
        }
        velocity.z = dot(grade, velocity.xy());
        return ground;
    }

    MUSTER_NOINLINE std::optional<Ground> fly(Vec2<Real> step) {
        position += withHeight(step, 0);
        grade = {};
        const Vec3x feet = as<Fixed>(position);
        std::optional<Ground> ground = context.world.ground(feet, body);
        // The cells know nothing of an obstacle or a gate overhead.
        if (ground && (agent.hover || velocity.z > 0)) {
            const auto reach =
                as<Fixed>(max(velocity.z, agent.settings->climbSpeed) * context.physics.timeStep);
            ground->ceiling = min(ground->ceiling, ceilingOver(context.world, feet, body, reach));
        }
        agent.hover ? hover(ground) : fall(ground);
        return ground;
    }

    /// Changes the height by `rise`, between the ground and the ceiling. Returns whether it touched the
    /// ground.
    bool climb(Real rise, const std::optional<Ground>& ground) {
        const auto ceiling = as<Real>(ground ? ground->ceiling : skyHeight);
        const Real highest = max(min(ceiling, sweptCeiling) - agent.collider->height, position.z);
        const bool touches = ground && position.z + rise <= as<Real>(ground->height);
        if (touches || position.z + rise > highest) {
            velocity.z = 0;
        }
        position.z = touches ? as<Real>(ground->height) : min(position.z + rise, highest);
        return touches;
    }

    void fall(const std::optional<Ground>& ground) {
        const Physics<Real>& physics = context.physics;
        const Real before = velocity.z;
        velocity.z = max(before - physics.gravity * physics.timeStep, -speedLimit);
        // The mean of the two speeds makes the arc the same at any tick rate.
        landed = climb((before + velocity.z) * Real(0.5) * physics.timeStep, ground);
        if (landed) {
            support = Support::Grounded;
            grade = gradeOf(*ground);
        }
    }

    /// Over a void it holds its height.
    void hover(const std::optional<Ground>& ground) {
        // The share of its error in height that it wants to remove in a second. Higher, it overshoots; lower,
        // it clips hills.
        constexpr Real correctionRate = 3;
        // Metres that it keeps below a ceiling.
        constexpr auto headroom = Real(0.2);
        // Metres of error that it leaves alone, so that it can settle; and the most that counts, for Fixed.
        constexpr auto closeEnough = Real(0.005);
        constexpr Real largestError = 100;

        const MoveSettings<Real>& settings = *agent.settings;
        const Real usual =
            ground ? max(as<Real>(ground->height), sweptFloor) + agent.hover->hoverHeight : position.z;
        const Real below = min(usual, sweptCeiling - agent.collider->height - headroom) - position.z;
        const Real wanted =
            abs(below) < closeEnough ? 0 : clamp(below, -largestError, largestError) * correctionRate;
        velocity.z = approach(velocity.z, clamp(wanted, -settings.climbSpeed, settings.climbSpeed),
                              settings.acceleration * context.physics.timeStep);
        climb(velocity.z * context.physics.timeStep, ground);
    }
};

} // namespace muster
