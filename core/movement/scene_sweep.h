// In a float run, a body in the air or close to a mesh is swept against the real triangles. Sections 7 and 8
// get its walls among the others, and section 11 its ground and ceiling. A fixed run has the cells alone.
#pragma once

#include "core/movement/mover.h"
#include "core/world/body_sweep.h"

namespace muster {

template <typename Probe>
void sweepScene(Mover<Fixed>& /*mover*/, const Body& /*body*/, Surroundings& /*around*/,
                const MoveContext<Fixed>& /*context*/, Probe& /*probe*/) {}

template <typename Probe>
void sweepScene(Mover<float>& mover, const Body& body, Surroundings& around,
                const MoveContext<float>& context, Probe& probe) {
    // A flyer needs time to climb or duck.
    const float ahead = max(mover.wings ? 0.5F : 0.15F, context.physics.timeStep);
    const Vec3<float> motion = withHeight(mover.velocity, mover.motion->velocity.z) * ahead;
    if (!needsSweep(context.world, mover.start, body, around, as<Fixed>(abs(motion.x) + abs(motion.y))) ||
        motion == Vec3<float>{}) {
        return;
    }
    const BodySweep sweep = sweepBody(context.world, mover.start, body, motion, around);
    mover.sweptFloor = sweep.floor;
    mover.sweptCeiling = sweep.ceiling;
    probe.note([&](MoveRecord& record) {
        const Vec3d origin = context.world.origin();
        SweepRecord& seen = record.avoidance.sweep.emplace();
        seen = {shown(sweep.capsule.bottom) + origin,
                shown(motion),
                shown(sweep.capsule.radius),
                shown(sweep.capsule.height),
                {}};
        for (const SceneHit& hit : sweep.hits) {
            seen.hits.push_back({shown(hit.point) + origin, shown(hit.normal), shown(hit.fraction)});
        }
    });
}

} // namespace muster
