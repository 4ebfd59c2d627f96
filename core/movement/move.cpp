#include "core/movement/move.h"

#include "core/movement/move_block.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace muster {

namespace {

/// Flattened, since a call for each section would cost as much as most sections do.
template <Number Real>
[[gnu::flatten]] void moveSlots(const Snapshot<Real>& snapshot, tbb::blocked_range<SnapshotSlot> slots,
                                const MoveContext<Real>& context, CrowdKernels<Real, NullProbe> kernels) {
    NullProbe probe;
    BlockMove<Real, NullProbe> block(snapshot, context, kernels, probe);
    for (SnapshotSlot slot = slots.begin(); slot < slots.end();) {
        const SnapshotSlot rowEnd =
            std::min(snapshot.rows()[snapshot.rowAt(snapshot.marks()[slot].y)].end, slots.end());
        for (; slot < rowEnd && !block.full(); ++slot) {
            if (!snapshot.pinned(slot)) {
                block.add(snapshot.agent(slot), slot);
            }
        }
        block.move();
    }
}

} // namespace

template <Number Real>
void moveAgents(const Snapshot<Real>& snapshot, SnapshotSlot begin, SnapshotSlot end,
                const MoveContext<Real>& context, Simd simd) {
    constexpr int slotsPerTask = 512;
    const CrowdKernels<Real, NullProbe> kernels = crowdKernels<Real>(simd);
    tbb::parallel_for(
        tbb::blocked_range(begin, end, slotsPerTask),
        [&](tbb::blocked_range<SnapshotSlot> slots) { moveSlots(snapshot, slots, context, kernels); });
}

template void moveAgents(const Snapshot<float>&, SnapshotSlot, SnapshotSlot, const MoveContext<float>&, Simd);
template void moveAgents(const Snapshot<Fixed>&, SnapshotSlot, SnapshotSlot, const MoveContext<Fixed>&, Simd);

} // namespace muster
