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

} // namespace muster::scenes
