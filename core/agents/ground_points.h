// Puts a scenario's points and spawns on the ground.
#pragma once

#include "core/scenario/scenario.h"
#include "core/world/world.h"

namespace muster {

/// The surface that a scenario's point means for this body, relative to the map's centre.
Vec3x placePoint(const World& world, const Point& point, const Body& body);

/// The nearest place where the body fits. One that fits nowhere is only kept on the map.
Vec3x nearestPlaceOnMap(const World& world, Vec3x feet, const Body& body);

/// A point that is meant for one storey is not moved further up or down than this.
inline constexpr Fixed storeyHeight = 4;

/// That place, or the nearest where the body fits. A float run asks the navmesh for ground near one that has
/// none.
Vec3x projectOntoGround(const World& world, Vec3x placed, Fixed heightReach, const Body& body, MathMode math);

/// Where an agent spawns: the nearest place where it fits. A structure stands where it is put.
Vec3x placeSpawn(const World& world, const Archetype& archetype, const Placement& placement, MathMode math);

} // namespace muster
