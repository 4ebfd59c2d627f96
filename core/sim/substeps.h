// A slow tick is computed as several short steps. A crowd cannot follow closely in steps that are longer than
// the gaps in it, so long ones would stretch a charge, slow a gate and change who wins.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// The fewest steps a second that a battle is computed in.
inline constexpr int leastStepRate = 30;

constexpr int substepsPerTick(int tickRate) {
    return (leastStepRate + tickRate - 1) / tickRate;
}

/// Runs the battle at a multiple of its tick rate, and shows only the whole ticks.
std::unique_ptr<Simulation> createSubstepped(std::shared_ptr<const Battle> battle, const RunOptions& options,
                                             const SavedState* start);

/// `SavedState::read` for such a battle.
std::shared_ptr<const SavedState> readSubsteppedState(ColumnReader& reader, const Battle& battle);

/// `Keyframe::reseeded` for a state of such a battle.
std::shared_ptr<const SavedState> reseedSubsteppedState(const SavedState& state, std::uint64_t seed);

} // namespace muster
