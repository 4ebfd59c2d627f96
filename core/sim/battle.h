// What a simulation is handed: a scenario and its finished world.
#pragma once

#include "core/scenario/scenario.h"

#include <memory>

namespace muster {

class GraphCache;
class World;

std::shared_ptr<GraphCache> makeGraphCache();

struct Battle {
    Scenario scenario;
    std::shared_ptr<const World> world;
    /// Shared by its runs and its copies. It changes no result.
    std::shared_ptr<GraphCache> graphs = makeGraphCache();
};

/// A pointer that does not own the battle, for a holder that is gone before the battle is.
inline std::shared_ptr<const Battle> borrow(const Battle& battle) {
    return {std::shared_ptr<void>(), &battle};
}

/// `battle` itself if it has these already, and otherwise a copy.
std::shared_ptr<const Battle> withRunSettings(std::shared_ptr<const Battle> battle, MathMode math,
                                              std::uint64_t seed);

} // namespace muster
