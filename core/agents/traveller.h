// An archetype as the world and the navigator see it.
#pragma once

#include "core/navigation/navigator.h"
#include "core/scenario/scenario.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale);

/// Rounded up to an eighth, so that agents of nearly one size share their routes.
double routingScale(double scale);

Traveller travellerOf(const Scenario& scenario, const World& world, const Archetype& archetype, double scale);

/// The surface that a scenario's point means for this body, relative to the map's centre.
Vec3x placePoint(const World& world, const Point& point, const Body& body);

/// Where the body spawns: there, or at the nearest place where it fits. A float run asks the navmesh for
/// ground near a point that has none.
Vec3x placeSpawn(const World& world, const Point& point, const Body& body, MathMode math);

} // namespace muster
