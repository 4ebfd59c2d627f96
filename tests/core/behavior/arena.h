// Open ground with a fighter's archetype and a dummy's.
#pragma once

#include "tests/core/movement/both_maths.h"
#include "tests/scenes/chronicle.h"

namespace muster::scenes {

using Ticks = std::vector<Tick>;

/// A swing's blow lands 0.2 + 0.35 * 0.4 s, or 10 ticks, after it begins. Radii are 0.4 m.
inline constexpr ArchetypeId fighter{0};
/// Never strikes back, and has 100 hit points.
inline constexpr ArchetypeId dummy{1};

inline Scenario arena() {
    Scenario scenario = promptStage(NavigationMode::FlowField);
    addArchetype(scenario);
    archetype(scenario, fighter).attack = Attack{.damage = 20, .range = 1, .cooldown = 1};
    return scenario;
}

inline Attack& weapon(Scenario& scenario, ArchetypeId kind = fighter) {
    return archetype(scenario, kind).attack.value();
}

inline Placement& placeEnemy(Scenario& scenario, Vec2d position, std::optional<Vec2d> goal = {},
                             ArchetypeId kind = dummy) {
    Placement& enemy = place(scenario, position, goal, kind);
    enemy.team = TeamId{1};
    return enemy;
}

/// Agent 0, a fighter at the origin who faces east, and agent 1, an enemy dummy.
inline Scenario fighterAndDummy(Vec2d dummyPlace) {
    Scenario scenario = arena();
    place(scenario, {0, 0});
    placeEnemy(scenario, dummyPlace);
    return scenario;
}

template <typename Item>
ValueList<Item> only(Item value) {
    return ValueList(std::vector{value});
}

inline double woundsAfter(const Scenario& scenario, double seconds = 1, int agent = 1) {
    Chronicle trial(scenario, currentMath());
    trial.fight(seconds);
    return trial.wounds(agent);
}

/// The arena, on less ground.
inline Scenario arenaOf(Vec2d half) {
    Scenario scenario = arena();
    scenario.map.bounds = Bounds{-half, half};
    return scenario;
}

inline void placeSquad(Scenario& scenario, const std::vector<Vec2d>& places, ArchetypeId kind,
                       const std::string& squad) {
    for (const Vec2d each : places) {
        place(scenario, each, {}, kind).squad = squad;
    }
}

inline void placeCrowd(Scenario& scenario, const std::vector<Vec2d>& places, Vec2d goal) {
    for (const Vec2d each : places) {
        place(scenario, each, goal, dummy);
    }
}

} // namespace muster::scenes
