// What a simulation is handed: a scenario and its finished world.
#pragma once

#include "core/scenario/scenario.h"

#include <memory>

namespace muster {

class World;

struct Battle {
    Scenario scenario;
    std::shared_ptr<const World> world;
};

} // namespace muster
