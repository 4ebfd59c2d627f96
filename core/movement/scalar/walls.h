// The scalar edge of sections 7 and 8: asks the world for the walls near each agent, and lets it check each
// step.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"
#include "core/world/body_sweep.h"

namespace muster {

/// One query serves sections 7, 8 and 9. It looks as far as `wallGap` from each body, and narrows that to the
/// nearest wall.
template <Number Real>
void gatherWalls(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record);

/// The world checks the whole of each step, since planes alone would let a long step round a corner.
template <Number Real>
void confineSteps(Block<Real>& block, LaneSet lanes, const MoveContext<Real>& context, MoveRecord* record);

/// The part of one step that the world allows.
template <Number Real>
Vec2<Real> confinedStep(Vec3x feet, const Body& body, Vec2<Real> step, bool nearWall,
                        const MoveContext<Real>& context) {
    const Vec2x asked = as<Fixed>(step);
    Vec2x allowed = body.stance == Stance::Airborne ? confineInAir(context.world, feet, asked, body) : asked;
    if (nearWall) {
        allowed = context.world.confine(feet, allowed, body);
    }
    return allowed == asked ? step : as<Real>(allowed);
}

} // namespace muster
