// The move: runs the eleven sections for every agent. An agent reads only its own state and the snapshot, and
// writes only itself, so neither threads nor the order of blocks can change a result.
#pragma once

#include "core/agents/snapshot.h"
#include "core/math/simd.h"
#include "core/movement/block_pool.h"
#include "core/movement/move_context.h"
#include "core/movement/move_record.h"

namespace muster {

/// Moves the agents from slot `begin` up to `end`, on the threads of the caller's arena.
template <Number Real>
void moveAgents(const Snapshot<Real>& snapshot, SnapshotSlot begin, SnapshotSlot end,
                const MoveContext<Real>& context, BlockPool<Real>& pool, Simd simd);

struct RecordingProbe;

/// The full move of `agent`, which stands in for the one in `slot`.
template <Number Real>
void moveAndRecord(const Snapshot<Real>& snapshot, const Agent<Real>& agent, SnapshotSlot slot,
                   const MoveContext<Real>& context, RecordingProbe& probe);

/// Runs the same sections on a copy of one agent.
template <Number Real>
MoveRecord probeMove(const Snapshot<Real>& snapshot, const Agent<Real>& original,
                     const MoveContext<Real>& context);

} // namespace muster
