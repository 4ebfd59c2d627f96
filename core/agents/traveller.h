// An archetype as the world and the navigator see it.
#pragma once

#include "core/navigation/navigator.h"
#include "core/scenario/archetype.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale);

/// Rounded up to an eighth, so that agents of nearly one size share their routes.
double routingScale(double scale);

Traveller travellerOf(const Archetype& archetype, double scale, int tickRate);

/// The surface that a scenario's point means for this body, relative to the map's centre.
Vec3x placePoint(const World& world, const Point& point, const Body& body);

/// Where the body spawns: there, or at the nearest place where it fits.
Vec3x placeSpawn(const World& world, const Point& point, const Body& body);

} // namespace muster
