#include "core/sim/battle.h"
#include "core/navigation/graph_cache.h"

namespace muster {

std::shared_ptr<GraphCache> makeGraphCache() {
    return std::make_shared<GraphCache>();
}

std::shared_ptr<const Battle> withRunSettings(std::shared_ptr<const Battle> battle, MathMode math,
                                              std::uint64_t seed) {
    if (battle->scenario.sim.math == math && battle->scenario.sim.seed == seed) {
        return battle;
    }
    auto copy = std::make_shared<Battle>(*battle);
    copy->scenario.sim.math = math;
    copy->scenario.sim.seed = seed;
    return copy;
}

} // namespace muster
