#include "core/movement/move.h"

#include "core/jobs/jobs.h"
#include "core/movement/move_block.h"

namespace muster {

namespace {

/// Flattened, since a call for each section would cost as much as most sections do.
template <Number Real>
[[gnu::flatten]] void moveSlots(const Snapshot<Real>& snapshot, SnapshotSlot begin, SnapshotSlot end,
                                const MoveContext<Real>& context, CrowdKernels<Real, NullProbe> kernels) {
    NullProbe probe;
    BlockMove<Real, NullProbe> block(snapshot, context, kernels, probe);
    for (SnapshotSlot slot = begin; slot < end;) {
        const SnapshotSlot rowEnd =
            std::min(snapshot.grid().row(rowAt(snapshot.searchRecords()[slot].y)).slots.end, end);
        for (; slot < rowEnd && !block.full(); ++slot) {
            if (snapshot.makesFullMove(slot)) {
                block.add(snapshot.agent(slot), slot);
            }
        }
        // Those who coast are passed over, so the next block may begin several rows on.
        int wanted = block.size() > 0 ? maxLanes : 0;
        for (SnapshotSlot next = slot; next < end && wanted > 0; ++next) {
            wanted -= snapshot.prefetch(next) ? 1 : 0;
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
    parallelRanges(end - begin, slotsPerTask, [&](std::size_t first, std::size_t last) {
        moveSlots(snapshot, begin + static_cast<SnapshotSlot>(first), begin + static_cast<SnapshotSlot>(last),
                  context, kernels);
    });
}

template void moveAgents(const Snapshot<float>&, SnapshotSlot, SnapshotSlot, const MoveContext<float>&, Simd);
template void moveAgents(const Snapshot<Fixed>&, SnapshotSlot, SnapshotSlot, const MoveContext<Fixed>&, Simd);

} // namespace muster
