// Section 11, Tilt: takes the step in three dimensions, and leans the body to the ground and into its
// acceleration.
#pragma once

#include "core/math/trig.h"
#include "core/movement/models/height.h"

namespace muster {

template <Number Real>
Vec3<Real> upVector(Vec2<Real> tilt) {
    return withHeight(tilt, sqrt(1 - dot(tilt, tilt)));
}

/// From -1 to 1.
template <Number Real>
Real shareOf(Real value, Real most) {
    return clamp(value, -most, most) / most;
}

/// `change` is the tick's change of velocity.
template <Number Real>
Vec2<Real> wantedTilt(const Mover<Real>& mover, Vec2<Real> change, const std::optional<Ground>& ground,
                      Real tickRate) {
    const MoveSettings<Real>& settings = *mover.settings;
    const Vec2<Real> acceleration = seenFrom(mover.pose->heading, change) * tickRate;
    const Vec2<Real> lean{shareOf(acceleration.x, settings.acceleration) * settings.lean,
                          shareOf(acceleration.y, settings.bankingAcceleration) * settings.bank};
    const Vec2<Real> slope =
        ground && !mover.airborne() ? as<Real>(ground->normal.xy()) * settings.groundTilt : Vec2<Real>{};
    const Vec2<Real> tilt = slope + rotated(lean, mover.pose->heading);
    return dot(tilt, tilt) > Real(0.9) ? limitLength(tilt, Real(0.94)) : tilt;
}

template <Number Real, typename Probe>
void settleAndTilt(Mover<Real>& mover, Vec2<Real> step, const MoveContext<Real>& context, Probe& probe) {
    Pose<Real>& pose = *mover.pose;
    Motion<Real>& motion = *mover.motion;
    const std::optional<Ground> ground = takeStep(mover, step, context);
    if (pose.position.z < context.physics.killHeight) {
        mover.raise(MoveEventKind::Lost);
    }

    const Vec2<Real> wanted =
        wantedTilt(mover, mover.velocity - motion.velocity.xy(), ground, context.physics.tickRate);
    const Vec2<Real> left = wanted - pose.tilt;
    pose.tilt =
        max(abs(left.x), abs(left.y)) < Real(0.001) ? wanted : pose.tilt + left * mover.settings->tiltShare;
    motion.velocity = withHeight(mover.velocity, motion.velocity.z);

    probe.note([&](MoveRecord& record) {
        TiltRecord& seen = record.tilt;
        seen.up = upVector(shown(pose.tilt));
        seen.centreHeight = max(record.height / 2 - record.radius, 0) * seen.up.z + record.radius;
        seen.support = motion.support;
        if (ground) {
            seen.groundHeight = shown(ground->height);
            seen.groundNormal = shown(ground->normal);
        }
        seen.hoverHeight = mover.wings ? shown(mover.wings->hoverHeight) : 0;
        forEachEvent(motion.events, [&](MoveEventKind kind) { seen.events.push_back(kind); });
    });
}

} // namespace muster
