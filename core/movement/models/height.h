// The step's third dimension: along the ground, falling, or hovering.
#pragma once

#include "core/movement/mover.h"
#include "core/world/body_sweep.h"

namespace muster {

template <Number Real>
Vec2<Real> gradeOf(const Ground& ground) {
    const Vec3<Real> normal = as<Real>(ground.normal);
    return normal.xy() == Vec2<Real>{} ? Vec2<Real>{} : -normal.xy() / max(normal.z, Real(0.1));
}

/// One stride along the ground, which may end in a fall. Returns the ground beneath `place`.
template <Number Real>
std::optional<Ground> tread(const Mover<Real>& mover, Vec2<Real> place, const World& world) {
    Vec3<Real>& position = mover.pose->position;
    Motion<Real>& motion = *mover.motion;
    position = withHeight(place, position.z + max(dot(motion.grade, place - position.xy()), 0));
    std::optional<Ground> ground = world.ground(mover.feet(), mover.currentBody());
    const Real drop = as<Real>(mover.settings->stepHeight + mover.settings->steepestGrade * Fixed(0.4));
    if (!mover.airborne() && ground && as<Real>(ground->height) >= position.z - drop) {
        position.z = as<Real>(ground->height);
        motion.grade = gradeOf<Real>(*ground);
    } else {
        motion.support = Support::Falling;
        motion.grade = {};
    }
    motion.velocity.z = dot(motion.grade, mover.velocity);
    return ground;
}

/// A long step is taken in strides, so that a ramp is not mistaken for a ledge or the floor below.
template <Number Real>
std::optional<Ground> walk(const Mover<Real>& mover, Vec2<Real> step, const World& world) {
    constexpr Real longestStride = 0.25;
    const Vec2<Real> start = mover.pose->position.xy();
    if (const Real span = max(abs(step.x), abs(step.y)); span >= longestStride) {
        const int strides = as<Fixed>(span / longestStride).floor() + 1;
        for (int stride = 1; stride < strides && !mover.airborne(); ++stride) {
            tread(mover, start + step * (as<Real>(stride) / as<Real>(strides)), world);
        }
    }
    return tread(mover, start + step, world);
}

/// Changes the height by `rise`, between the ground and the ceiling. Returns whether it touched the ground.
template <Number Real>
bool climb(const Mover<Real>& mover, Real rise, const std::optional<Ground>& ground) {
    Real& height = mover.pose->position.z;
    const Real ceiling = as<Real>(ground ? ground->ceiling : skyHeight);
    const Real highest = max(min(ceiling, mover.sweptCeiling) - mover.collider->height, height);
    const bool landed = ground && height + rise <= as<Real>(ground->height);
    if (landed || height + rise > highest) {
        mover.motion->velocity.z = 0;
    }
    height = landed ? as<Real>(ground->height) : min(height + rise, highest);
    return landed;
}

template <Number Real>
void fall(const Mover<Real>& mover, const std::optional<Ground>& ground, const Physics<Real>& physics) {
    Motion<Real>& motion = *mover.motion;
    const Real before = motion.velocity.z;
    motion.velocity.z = max(before - physics.gravity * physics.timeStep, -speedLimit);
    // The mean of the two speeds makes the arc the same at any tick rate.
    if (climb(mover, (before + motion.velocity.z) * Real(0.5) * physics.timeStep, ground)) {
        motion.support = Support::Grounded;
        motion.grade = gradeOf<Real>(*ground);
        mover.raise(MoveEventKind::Landed);
    }
}

/// Over a void it holds its height.
template <Number Real>
void hover(const Mover<Real>& mover, const std::optional<Ground>& ground, const Physics<Real>& physics) {
    constexpr Real perSecond = 3;
    const MoveSettings<Real>& settings = *mover.settings;
    const Real height = mover.pose->position.z;
    const Real usual =
        ground ? max(as<Real>(ground->height), mover.sweptFloor) + mover.hover->hoverHeight : height;
    const Real below = min(usual, mover.sweptCeiling - mover.collider->height - Real(0.2)) - height;
    const Real wanted = abs(below) < Real(0.005) ? 0
                                                 : clamp(clamp(below, -100, 100) * perSecond,
                                                         -settings.climbSpeed, settings.climbSpeed);
    Real& rate = mover.motion->velocity.z;
    rate = approach(rate, wanted, settings.acceleration * physics.timeStep);
    climb(mover, rate * physics.timeStep, ground);
}

/// Takes the step, and returns the ground beneath where it ends.
template <Number Real>
std::optional<Ground> takeStep(const Mover<Real>& mover, Vec2<Real> step, const MoveContext<Real>& context) {
    if (!mover.airborne()) {
        return walk(mover, step, context.world);
    }
    mover.pose->position += withHeight(step, 0);
    mover.motion->grade = {};
    const Body body = mover.currentBody();
    std::optional<Ground> ground = context.world.ground(mover.feet(), body);
    // The cells know nothing of an obstacle or a gate overhead.
    if (ground && (mover.hover || mover.motion->velocity.z > 0)) {
        const Real fastest = max(mover.motion->velocity.z, mover.settings->climbSpeed);
        const auto reach = as<Fixed>(fastest * context.physics.timeStep);
        ground->ceiling =
            min(ground->ceiling, ceilingOver(context.world, mover.feet(), body, reach, context.gates));
    }
    if (mover.hover) {
        hover(mover, ground, context.physics);
    } else {
        fall(mover, ground, context.physics);
    }
    return ground;
}

} // namespace muster
