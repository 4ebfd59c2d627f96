// The move: the eleven sections, in order, for a few blocks of agents. docs/movement.md describes each.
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

template <auto Step>
HWY_INLINE void forEachBlock(auto blocks, auto&... arguments) {
    for (auto& block : blocks) {
        Step(block, arguments...);
    }
}

/// Within a block, most steps wait for the one before. So each section takes all the blocks in turn, and the
/// CPU works on several at once.
template <Number Real, typename Probe>
void moveBlocks(std::span<Block<Real>> blocks, const Snapshot<Real>& snapshot,
                const MoveContext<Real>& context, Probe& probe) {
    forEachBlock<measureDistance<Real, Probe>>(blocks, context, probe);
    forEachBlock<chooseDirection<Real, Probe>>(blocks, context, probe);
    forEachBlock<updateMoveState<Real, Probe>>(blocks, context, probe);
    forEachBlock<chooseSpeed<Real, Probe>>(blocks, context, probe);
    forEachBlock<chooseVelocity<Real, Probe>>(blocks, context, probe);
    forEachBlock<applyLaunch<Real, Probe>>(blocks, context, probe);
    forEachBlock<avoid<Real, Probe>>(blocks, snapshot, context, probe);
    collide(blocks, context, probe);
    forEachBlock<measurePressure<Real, Probe>>(blocks, context, probe);
    forEachBlock<turn<Real, Probe>>(blocks, context, probe);
    forEachBlock<stepAndTilt<Real, Probe>>(blocks, context, probe);
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
