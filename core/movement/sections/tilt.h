// Section 11, Tilt: takes the step in three dimensions, and leans the body to the ground and into its
// acceleration.
#pragma once

#include "core/movement/block.h"
#include "core/movement/models/height.h"

namespace muster {

template <Number Real>
Vec3<Real> upVector(Vec2<Real> tilt) {
    return withHeight(tilt, sqrt(1 - dot(tilt, tilt)));
}

/// Leaves in the block the slope that the lanes lean it to.
template <Number Real, typename Probe>
void settle(Mover<Real>& mover, Block<Real>& block, int lane, const MoveContext<Real>& context,
            Probe& probe) {
    const std::optional<Ground> ground = takeStep(mover, block.step[lane], context);
    if (mover.pose->position.z < context.physics.killHeight) {
        mover.raise(MoveEventKind::Lost);
    }
    block.slope.set(lane, ground && !mover.airborne() ? as<Real>(ground->normal.xy()) : Vec2<Real>{});

    probe.note([&](MoveRecord& record) {
        TiltRecord& seen = record.tilt;
        seen.support = mover.motion->support;
        if (ground) {
            seen.groundHeight = shown(ground->height);
            seen.groundNormal = shown(ground->normal);
        }
        seen.hoverHeight = mover.hover ? shown(mover.hover->hoverHeight) : 0;
        forEachEvent(mover.motion->events, [&](MoveEventKind kind) { seen.events.push_back(kind); });
    });
}

template <Number Real, typename Probe>
void keepPose(Mover<Real>& mover, const Block<Real>& block, int lane, Probe& probe) {
    mover.pose->heading = block.heading[lane];
    mover.pose->tilt = block.tilt[lane];
    mover.motion->velocity = withHeight(mover.velocity, mover.motion->velocity.z);
    probe.note([&](MoveRecord& record) {
        TiltRecord& seen = record.tilt;
        seen.up = upVector(shown(mover.pose->tilt));
        seen.centreHeight = max(record.height / 2 - record.radius, 0) * seen.up.z + record.radius;
    });
}

} // namespace muster
