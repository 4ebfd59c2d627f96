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

/// Gathers the agents of some slots into blocks, and moves those. Who shares a block changes only the speed.
template <Number Real>
class SlotMover {
public:
    SlotMover(const Snapshot<Real>& snapshot, const MoveContext<Real>& context, SlotSpan slots,
              std::vector<Block<Real>>& blocks)
        : snapshot_(snapshot), context_(context), slots_(slots), blocks_(blocks) {
        blocks_.reserve(blocksAtOnce);
    }

    void run() {
        while (slots_.begin < slots_.end) {
            const int row = rowAt(snapshot_.searchRecords()[slots_.begin].y);
            const SlotSpan rowSlots = snapshot_.grid().row(row).slots;
            const SnapshotSlot rowEnd = std::min(rowSlots.end, slots_.end);
            if (slots_.begin == rowSlots.begin) {
                // The row after next, which the next row's searches will be the first to read.
                prefetchGridRow(row + 2);
            }
            for (SnapshotSlot slot = slots_.begin; slot < rowEnd; ++slot) {
                if (snapshot_.makesFullMove(slot)) {
                    enqueue(queues_[snapshot_.isIdle(slot) ? 1 : 0], slot);
                }
            }
            // All the agents of a block are of one row. What is left of that is mixed, to leave few lanes
            // spare.
            Queue mixed;
            for (Queue& queue : queues_) {
                for (const SnapshotSlot slot : std::span(queue.slots).first(std::exchange(queue.count, 0))) {
                    enqueue(mixed, slot);
                }
            }
            if (mixed.count > 0) {
                makeBlock(mixed);
            }
            slots_.begin = rowEnd;
        }
        moveFilled();
    }

private:
    /// With more, the CPU overlaps no more of their work, and they leave its nearest caches.
    static constexpr std::size_t blocksAtOnce = 8;

    struct Queue {
        LaneArray<SnapshotSlot> slots{};
        int count = 0;
    };

    /// Its cell starts and y values, whole: in an uneven crowd, a block cannot guess what the next will read.
    HWY_INLINE void prefetchGridRow(int number) const {
        for (const SlotGrid::Row& row : snapshot_.grid().rows(number, number)) {
            prefetchRuns(row.cellCount + 1, row.starts);
            prefetchRuns(row.slots.end - row.slots.begin, snapshot_.searchYs() + row.slots.begin);
            snapshot_.prefetchStirring(row.slots);
        }
    }

    HWY_INLINE void enqueue(Queue& queue, SnapshotSlot slot) {
        queue.slots[queue.count++] = slot;
        if (queue.count == laneCount) {
            makeBlock(queue);
        }
    }

    HWY_NOINLINE void makeBlock(Queue& queue) {
        Block<Real>& block = filled_ < blocks_.size() ? blocks_[filled_] : blocks_.emplace_back();
        for (const SnapshotSlot slot : std::span(queue.slots).first(std::exchange(queue.count, 0))) {
            snapshot_.prefetch(slot);
            addToBlock(block, snapshot_.firstOfChunk(slot), snapshot_.rowInChunk(slot), slot);
        }
        if (++filled_ == blocksAtOnce) {
            moveFilled();
        }
    }

    HWY_NOINLINE void moveFilled() {
        const std::span blocks = std::span(blocks_).first(std::exchange(filled_, 0));
        NullProbe probe;
        forEachBlock<loadBlock<Real>>(blocks, context_);
        moveBlocks(blocks, snapshot_, context_, probe);
        forEachBlock<storeBlock<Real>>(blocks);
    }

    const Snapshot<Real>& snapshot_;
    const MoveContext<Real>& context_;
    SlotSpan slots_;
    /// A block costs what its busiest lane does, so the idle, who need least, have a queue of their own.
    std::array<Queue, 2> queues_;
    /// The first `filled_` wait for their move.
    std::vector<Block<Real>>& blocks_;
    std::size_t filled_ = 0;
};

template <Number Real>
void moveSlots(const Snapshot<Real>& snapshot, SlotSpan slots, const MoveContext<Real>& context,
               BlockPool<Real>& pool) {
    std::vector<Block<Real>> blocks = pool.take();
    SlotMover<Real>(snapshot, context, slots, blocks).run();
    pool.giveBack(std::move(blocks));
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
                const MoveContext<Real>& context, BlockPool<Real>& pool, Simd simd) {
    // Fewer, and more blocks are cut short at a task's end; more, and a small crowd keeps too few threads
    // busy.
    constexpr int slotsPerTask = 512;
    const auto move = moveFor<Real>(simd);
    parallelRanges(end - begin, slotsPerTask, [&](std::size_t first, std::size_t last) {
        move(snapshot, {begin + static_cast<SnapshotSlot>(first), begin + static_cast<SnapshotSlot>(last)},
             context, pool);
    });
}

template <Number Real>
void moveAndRecord(const Snapshot<Real>& snapshot, const Agent<Real>& agent, SnapshotSlot slot,
                   const MoveContext<Real>& context, RecordingProbe& probe) {
    Block<Real> block;
    addToBlock(block, agent, 0, slot);
    N_SCALAR::loadBlock(block, context);
    N_SCALAR::moveBlocks(std::span<Block<Real>>(&block, 1), snapshot, context, probe);
    N_SCALAR::storeBlock(block);
}

template void moveAgents(const Snapshot<float>&, SnapshotSlot, SnapshotSlot, const MoveContext<float>&,
                         BlockPool<float>&, Simd);
template void moveAgents(const Snapshot<Fixed>&, SnapshotSlot, SnapshotSlot, const MoveContext<Fixed>&,
                         BlockPool<Fixed>&, Simd);
template void moveAndRecord(const Snapshot<float>&, const Agent<float>&, SnapshotSlot,
                            const MoveContext<float>&, RecordingProbe&);
template void moveAndRecord(const Snapshot<Fixed>&, const Agent<Fixed>&, SnapshotSlot,
                            const MoveContext<Fixed>&, RecordingProbe&);

} // namespace muster
#endif
