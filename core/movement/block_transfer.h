// Copies agents from their fragments into a block, and back: the parts that go one agent at a time. What all
// agents have goes in lanes, in block_transfer-inl.h.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"
#include "core/platform/compiler.h"

namespace muster {

/// Adds the agent `row` rows down the chunk from `first`, which must outlast the block. The block must have
/// room, and all its agents must be from one row of the snapshot.
template <Number Real>
MUSTER_ALWAYS_INLINE inline void addToBlock(Block<Real>& block, const Agent<Real>& first, std::size_t row,
                                            SnapshotSlot slot) {
    static constexpr Maneuver noManeuver;
    const int lane = block.count++;
    BlockSources<Real>& sources = block.sources;
    sources.firstOfChunk[lane] = &first;
    sources.rowInChunk[lane] = static_cast<std::uint32_t>(row);
    sources.pose[lane] = first.pose + row;
    sources.motion[lane] = first.motion + row;
    sources.crowd[lane] = first.crowd + row;
    sources.intent[lane] = first.intent + row;
    sources.goalState[lane] = first.goalState + row;
    sources.maneuver[lane] = first.maneuver ? first.maneuver + row : &noManeuver;
    sources.anyManeuver |= first.maneuver != nullptr;
    const bool hasRareParts =
        first.input || first.hover || first.launched || first.updateRate || first.wheels || first.modifiers;
    sources.withRareParts.add(lane, hasRareParts);
    block.flags.bits[lane] = FlagArray<MoveFlag>::bit(MoveFlag::CanRoute, first.nav != nullptr);
    block.slots[lane] = slot;
    block.settings.set(lane, *first.settings);
}

/// For the fragments that few agents have. It follows the load in lanes, and overrides that.
template <Number Real>
void loadRareParts(Block<Real>& block, const MoveContext<Real>& context);

/// Leaves the block empty.
template <Number Real>
void finishBlock(Block<Real>& block, LaneSet settled);

} // namespace muster
