#include "core/movement/move.h"

#include "core/movement/move_block.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace muster {

template <Number Real>
void moveAgents(const Snapshot<Real>& snapshot, SnapshotSlot begin, SnapshotSlot end,
                const MoveContext<Real>& context, Simd simd) {
    constexpr int slotsPerTask = 512;
    const CrowdKernels<Real, NullProbe> kernels = crowdKernels<Real>(simd);
    tbb::parallel_for(tbb::blocked_range(begin, end, slotsPerTask),
                      [&](tbb::blocked_range<SnapshotSlot> slots) {
                          NullProbe probe;
                          BlockMove<Real, NullProbe> block(snapshot, context, kernels, probe);
                          SnapshotSlot rowEnd = 0;
                          for (SnapshotSlot slot = slots.begin(); slot < slots.end(); ++slot) {
                              if (slot >= rowEnd || block.full()) {
                                  block.finish();
                                  rowEnd = snapshot.rows()[snapshot.rowAt(snapshot.marks()[slot].y)].end;
                              }
                              if (const Agent<Real> agent = snapshot.agent(slot); !agent.pinned) {
                                  block.add(agent, slot);
                              }
                          }
                          block.finish();
                      });
}

template void moveAgents(const Snapshot<float>&, SnapshotSlot, SnapshotSlot, const MoveContext<float>&, Simd);
template void moveAgents(const Snapshot<Fixed>&, SnapshotSlot, SnapshotSlot, const MoveContext<Fixed>&, Simd);

} // namespace muster
