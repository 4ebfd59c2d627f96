#include "tests/fuzz/brief_run.h"

#include "core/bake/bake.h"
#include "core/world/nav_mesh.h"
#include "core/world/scene_queries.h"
#include "core/world/world_bytes.h"
#include "tests/fuzz/target.h"
#include "tests/scenes/battle.h"

namespace muster::fuzz {
namespace {

bool isSmall(const Battle& battle) {
    constexpr std::size_t mostAgents = 100;
    constexpr std::size_t mostTiles = 16;
    std::size_t agents = battle.scenario.agents.size();
    for (const Spawner& spawner : battle.scenario.spawners) {
        agents += spawner.count;
    }
    return agents <= mostAgents && battle.world->data().tiles.size() <= mostTiles;
}

bool loadsAgain(const World& world) {
    try {
        worldFromBytes(worldToBytes(world), "baked");
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

void lookAt(const Simulation& run) {
    run.results();
    for (const AgentPose& pose : scenes::posesOf(run)) {
        require(std::isfinite(length(pose.position)), "every agent has a place");
        run.pathOf(pose.id);
        run.cannotReachGoal(pose.id);
    }
}

void runBriefly(Battle battle, const CommandLog& commands) {
    constexpr Tick ticks = 11;
    if (!isSmall(battle)) {
        return;
    }
    // A run asks the navmesh and the scene only now and then.
    battle.world->navMesh().project({}, {16, 16, 16});
    battle.world->scene().ray({-9, -9, 9}, {9, 9, -9});
    const auto simulation = Simulation::create(std::make_shared<Battle>(std::move(battle)), {.threads = 1});
    while (simulation->tick() < ticks) {
        simulation->step(commands.at(simulation->tick() + 1));
    }
    lookAt(*simulation);
}

void bakeAndRunBriefly(Scenario scenario) {
    auto world = std::make_shared<const World>(bakeWorld(scenario.map));
    require(loadsAgain(*world), "a baked world loads again");
    runBriefly({std::move(scenario), std::move(world)});
    require(overflowCount() == 0, "a valid scenario never overflows fixed point");
}

} // namespace muster::fuzz
