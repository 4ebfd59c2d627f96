#include "core/sim/reseed.h"

#include "core/sim/keyframe.h"
#include "core/sim/substeps.h"

namespace muster {

std::unique_ptr<Simulation> resumeWithSeed(const std::shared_ptr<const Battle>& battle,
                                           const SavedState& state, std::uint64_t seed,
                                           const RunOptions& options) {
    const SimSettings& sim = battle->scenario.sim;
    const std::shared_ptr<const SavedState> start = substepsPerTick(sim.tickRate) > 1
                                                        ? reseedSubsteppedState(state, seed)
                                                        : dynamic_cast<const Keyframe&>(state).reseeded(seed);
    // The battle's seed decides the rest: right of way, the order of planning, and where waves stand.
    return Simulation::create(withRunSettings(battle, sim.math, seed), options, start.get());
}

} // namespace muster
