// A body in the air or close to a mesh is swept against the real triangles. Sections 7 and 8 get its walls
// among the others, and section 11 its ground and ceiling.
#pragma once

#include "core/movement/mover.h"
#include "core/world/body_sweep.h"

namespace muster {

/// Seconds ahead that a body is swept. A flyer needs time to climb or duck.
inline constexpr double flyerSweepSeconds = 0.5;
inline constexpr double walkerSweepSeconds = 0.15;

template <Number Real, typename Probe>
void sweepScene(Mover<Real>& mover, const Body& body, NearbyWalls& around, const MoveContext<Real>& context,
                Probe& probe) {
    if (around.count == 0 && !mover.airborne()) {
        return;
    }
    const Real ahead =
        max(mover.hover ? Real(flyerSweepSeconds) : Real(walkerSweepSeconds), context.physics.timeStep);
    const Vec3x motion = as<Fixed>(withHeight(mover.velocity, mover.motion->velocity.z) * ahead);
    if (!needsSweep(context.world, mover.start, body, around, abs(motion.x) + abs(motion.y)) ||
        motion == Vec3x{}) {
        return;
    }
    const BodySweep sweep = sweepBody(context.world, mover.start, body, motion, around);
    mover.sweptFloor = as<Real>(sweep.floor);
    mover.sweptCeiling = as<Real>(sweep.ceiling);
    probe.note([&](MoveRecord& record) {
        const Vec3d origin = context.world.origin();
        SweepRecord& seen = record.avoidance.sweep.emplace();
        seen = {shown(sweep.capsule.bottom) + origin,
                shown(motion),
                shown(sweep.capsule.radius),
                shown(sweep.capsule.height),
                {}};
        for (const SceneHit& hit : sweep.hits) {
            seen.hits.push_back({shown(hit.point) + origin, shown(hit.normal), hit.fraction.toDouble()});
        }
    });
}

} // namespace muster
