#include "tests/scenes/armies.h"

#include "tests/scenes/stage.h"

namespace muster::scenes {

Scenario pitchedBattle(int west, int east) {
    constexpr int files = 20;
    Scenario scenario = stage({60, 60}, NavigationMode::FlowField);
    archetype(scenario).health = Health{.maximum = 100};
    archetype(scenario).attack = Attack{.damage = 20, .range = 1, .cooldown = 1};
    for (const auto& [side, count] : {std::pair(-1.0, west), std::pair(1.0, east)}) {
        for (int index = 0; index < count; ++index) {
            const auto [rank, file] = std::div(index, files);
            const Vec2d start{side * (15 + rank * 1.2), (file - (files - 1) / 2.0) * 1.2};
            place(scenario, start, Vec2d{side * -40, 0}).team = static_cast<TeamId>(side > 0 ? 1 : 0);
        }
    }
    return scenario;
}

Scenario slaughter(int waveSize, int waves) {
    Scenario scenario = stage({100, 100});
    archetype(scenario).health = Health{.dyingTime = 0.1};
    const ArchetypeId tower = addArchetype(scenario);
    archetype(scenario, tower).move.enabled = false;
    archetype(scenario, tower).perception.interval = 0;
    archetype(scenario, tower).attack =
        Attack{.damage = 1000, .range = 10, .cooldown = 0.2, .area = Blast{.radius = 100, .falloff = 0}};
    place(scenario, {0, 0}, {}, tower);

    Spawner& spawner = scenario.spawners.emplace_back();
    spawner.team = TeamId{1};
    spawner.count = waveSize;
    spawner.waves = waves;
    spawner.interval = static_cast<double>(ticksPerWave) / scenario.sim.tickRate;
    spawner.goal = Point{{90, 0}};
    spawner.archetypes.emplace_back();
    spawner.generators.emplace_back();
    return scenario;
}

} // namespace muster::scenes
