#include "tests/scenes/armies.h"

#include "tests/scenes/stage.h"
#include <span>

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

Scenario clash(int agents) {
    const int pairs = std::max(agents / 1000, 1);
    const auto side = static_cast<int>(std::ceil(std::sqrt(pairs)));
    Scenario scenario = stage({side * 45.0 + 20, side * 35.0 + 20}, NavigationMode::FlowField);
    const std::array kinds{ArchetypeId{}, addArchetype(scenario), addArchetype(scenario)};
    const auto arm = [&](ArchetypeId kind, double speed, Health health, const Attack& attack) {
        archetype(scenario, kind).move.speed = speed;
        archetype(scenario, kind).health = health;
        archetype(scenario, kind).attack = attack;
    };
    arm(kinds[0], 3, {.maximum = 300, .armor = 1}, {.damage = 11, .range = 1.8, .cooldown = 1.5});
    arm(kinds[1], 3.3, {.maximum = 400, .armor = 3}, {.damage = 18, .range = 0.8, .cooldown = 1.2});
    arm(kinds[2], 2.8, {.maximum = 200},
        {.damage = 12, .range = 32, .cooldown = 3, .projectile = ProjectileSpec{.speed = 30, .spread = 2}});

    for (int pair = 0; pair < pairs; ++pair) {
        const auto [row, column] = std::div(pair, side);
        const Vec2d middle{(column - (side - 1) / 2.0) * 90, (row - (side - 1) / 2.0) * 70};
        for (const int team : {0, 1}) {
            const double sign = team == 0 ? -1 : 1;
            const auto addRegiment = [&](std::span<const ArchetypeId> members, int count, double depth) {
                Spawner& spawner = scenario.spawners.emplace_back();
                spawner.team = static_cast<TeamId>(team);
                spawner.count = count;
                spawner.goal = Point{middle - Vec2d{sign * 30, 0}};
                for (const ArchetypeId kind : members) {
                    spawner.archetypes.emplace_back().archetype = kind;
                }
                Generator& generator = spawner.generators.emplace_back();
                generator.position = {middle + Vec2d{sign * depth, 0}};
                generator.yaw = 180 * team;
                generator.columns = 36;
                generator.spacing = 1.4;
            };
            addRegiment(std::span(kinds).first(2), 360, 12);
            addRegiment(std::span(kinds).last(1), 140, 26);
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
