// The same moment of a run, with other luck from there on.
#pragma once

#include "core/sim/simulation.h"

namespace muster {

/// A run of `battle` that goes on from `state` with another seed. Nothing in the state changes but each
/// agent's random stream, so what was drawn already, such as a delay that is running, stands.
std::unique_ptr<Simulation> resumeWithSeed(const std::shared_ptr<const Battle>& battle,
                                           const SavedState& state, std::uint64_t seed,
                                           const RunOptions& options = {});

} // namespace muster
