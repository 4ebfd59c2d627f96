#include "tests/scenes/battle.h"

#include "core/bake/bake.h"

namespace muster::scenes {

std::shared_ptr<const Battle> battleOf(Scenario scenario) {
    auto world = std::make_shared<const World>(bakeWorld(scenario.map));
    return std::make_shared<const Battle>(Battle{.scenario = std::move(scenario), .world = std::move(world)});
}

} // namespace muster::scenes
