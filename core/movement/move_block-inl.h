// The move: the eleven sections, in order, for one block of agents. docs/movement.md describes each.
#if defined(MUSTER_MOVE_BLOCK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_MOVE_BLOCK_INL_H
#undef MUSTER_MOVE_BLOCK_INL_H
#else
#define MUSTER_MOVE_BLOCK_INL_H
#endif

#include "core/movement/sections/avoidance-inl.h"
#include "core/movement/sections/collision-inl.h"
#include "core/movement/sections/direction-inl.h"
#include "core/movement/sections/distance-inl.h"
#include "core/movement/sections/launch-inl.h"
#include "core/movement/sections/move_state-inl.h"
#include "core/movement/sections/pressure-inl.h"
#include "core/movement/sections/speed-inl.h"
#include "core/movement/sections/tilt-inl.h"
#include "core/movement/sections/velocity-inl.h"
#include "core/movement/sections/yaw-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

template <Number Real, typename Probe>
void moveBlock(Block<Real>& block, const Snapshot<Real>& snapshot, const MoveContext<Real>& context,
               Probe& probe) {
    MUSTER_ASSERT(block.count > 0 && block.count <= laneCount);
    measureDistance(block, context, probe);
    chooseDirection(block, context, probe);
    updateMoveState(block, context, probe);
    chooseSpeed(block, context, probe);
    chooseVelocity(block, context, probe);
    applyLaunch(block, context, probe);
    avoid(block, snapshot, context, probe);
    collide(block, context, probe);
    measurePressure(block, context, probe);
    turn(block, context, probe);
    stepAndTilt(block, context, probe);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
