// Copies agents from their fragments into a block, and back.
#pragma once

#include "core/movement/block.h"
#include "core/movement/move_context.h"

namespace muster {

/// Adds the agent `row` rows down the chunk from `first`. The block must have room, and all its agents must
/// be from one row of the snapshot.
template <Number Real>
void addToBlock(Block<Real>& block, const Agent<Real>& first, std::size_t row, SnapshotSlot slot,
                const MoveContext<Real>& context);

/// Leaves the block empty.
template <Number Real>
void storeBlock(Block<Real>& block);

} // namespace muster
