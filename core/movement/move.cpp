#include "core/movement/move.h"

#include "core/jobs/jobs.h"
#include "core/movement/probe.h"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/movement/move.cpp"
#include <hwy/foreach_target.h>

#include "core/movement/block_transfer-inl.h"
#include "core/movement/move_block-inl.h"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Fills the block from one row of the snapshot, and returns the slot at which it stopped.
template <Number Real>
SnapshotSlot fillBlock(Block<Real>& block, const Snapshot<Real>& snapshot, SlotSpan slots) {
    SnapshotSlot slot = slots.begin;
    const SnapshotSlot rowEnd =
        std::min(snapshot.grid().row(rowAt(snapshot.searchRecords()[slot].y)).slots.end, slots.end);
    for (; slot < rowEnd && block.count < laneCount; ++slot) {
        if (snapshot.makesFullMove(slot)) {
            addToBlock(block, snapshot.firstOfChunk(slot), snapshot.rowInChunk(slot), slot);
        }
    }
    return slot;
}

template <Number Real>
void moveSlots(const Snapshot<Real>& snapshot, SlotSpan slots, const MoveContext<Real>& context) {
    NullProbe probe;
    Block<Real> block;
    while (slots.begin < slots.end) {
        slots.begin = fillBlock(block, snapshot, slots);
        if (block.count == 0) {
            continue;
        }
        // Agents that coast are passed over, so the next block may begin several rows on.
        int wanted = laneCount;
        for (SnapshotSlot next = slots.begin; next < slots.end && wanted > 0; ++next) {
            wanted -= snapshot.prefetch(next) ? 1 : 0;
        }
        loadBlock(block, context);
        moveBlock(block, snapshot, context, probe);
        storeBlock(block);
    }
}

// Highway dispatches to functions, not templates.
inline auto floatMove() {
    return &moveSlots<float>;
}

inline auto fixedMove() {
    return &moveSlots<Fixed>;
}

} // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {
namespace {

HWY_EXPORT(floatMove);
HWY_EXPORT(fixedMove);

template <Number Real>
auto moveFor(Simd simd) {
    // NOLINTBEGIN(bugprone-branch-clone): alike only where one instruction set is compiled.
    if constexpr (std::same_as<Real, Fixed>) {
        return simd == Simd::Scalar ? N_SCALAR::fixedMove() : HWY_DYNAMIC_DISPATCH(fixedMove)();
    } else {
        return simd == Simd::Scalar ? N_SCALAR::floatMove() : HWY_DYNAMIC_DISPATCH(floatMove)();
    }
    // NOLINTEND(bugprone-branch-clone)
}

} // namespace

template <Number Real>
void moveAgents(const Snapshot<Real>& snapshot, SnapshotSlot begin, SnapshotSlot end,
                const MoveContext<Real>& context, Simd simd) {
    // Fewer, and more blocks are cut short at a task's end; more, and a small crowd keeps too few threads
    // busy.
    constexpr int slotsPerTask = 512;
    const auto move = moveFor<Real>(simd);
    parallelRanges(end - begin, slotsPerTask, [&](std::size_t first, std::size_t last) {
        move(snapshot, {begin + static_cast<SnapshotSlot>(first), begin + static_cast<SnapshotSlot>(last)},
             context);
    });
}

template <Number Real>
void moveAndRecord(const Snapshot<Real>& snapshot, const Agent<Real>& agent, SnapshotSlot slot,
                   const MoveContext<Real>& context, RecordingProbe& probe) {
    Block<Real> block;
    addToBlock(block, agent, 0, slot);
    N_SCALAR::loadBlock(block, context);
    N_SCALAR::moveBlock(block, snapshot, context, probe);
    N_SCALAR::storeBlock(block);
}

template void moveAgents(const Snapshot<float>&, SnapshotSlot, SnapshotSlot, const MoveContext<float>&, Simd);
template void moveAgents(const Snapshot<Fixed>&, SnapshotSlot, SnapshotSlot, const MoveContext<Fixed>&, Simd);
template void moveAndRecord(const Snapshot<float>&, const Agent<float>&, SnapshotSlot,
                            const MoveContext<float>&, RecordingProbe&);
template void moveAndRecord(const Snapshot<Fixed>&, const Agent<Fixed>&, SnapshotSlot,
                            const MoveContext<Fixed>&, RecordingProbe&);

} // namespace muster
#endif
