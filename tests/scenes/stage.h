// Setting up a small scenario in a few lines.
#pragma once

#include "core/scenario/scenario.h"

namespace muster::scenes {

/// Open ground from -half to +half with one archetype, which plans by `mode` and reacts as by default.
Scenario stage(Vec2d half, NavigationMode mode = NavigationMode::Direct);

/// A copy of the first archetype, for the caller to change.
ArchetypeId addArchetype(Scenario& scenario);
inline Archetype& archetype(Scenario& scenario, ArchetypeId id = {}) {
    return scenario.archetypes[indexOf(id)];
}

/// It faces its goal.
Placement& place(Scenario& scenario, Vec2d position, std::optional<Vec2d> goal = {}, ArchetypeId kind = {});

void addWall(Scenario& scenario, Vec2d corner, Vec2d opposite);

/// A wall from south to north across the whole map, from `west` to `east`, with a gap around y = 0.
void addWallWithGap(Scenario& scenario, double west, double east, double gap);

std::vector<Vec2d> block(Vec2d centre, int columns, int rows, double spacing = 1.2);
std::vector<Vec2d> ring(int count, double radius);

/// Mirrored in the x axis if asked, and then turned about the origin. Its old bounds become walls.
Scenario turned(Scenario scenario, double degrees, bool mirrored);

/// Open ground whose agents react at once, so that times can be worked out.
inline Scenario promptStage(NavigationMode mode = NavigationMode::Direct) {
    Scenario scenario = stage({60, 60}, mode);
    archetype(scenario).navigation.reactionTime = {0, 0};
    return scenario;
}

/// A small map, and the archetypes that these members of a JSON object describe.
Scenario withArchetypes(const std::string& archetypes, const std::filesystem::path& file = {});

} // namespace muster::scenes
