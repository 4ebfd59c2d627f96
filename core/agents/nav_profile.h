// An archetype as the world and the navigator see it.
#pragma once

#include "core/navigation/navigator.h"
#include "core/scenario/scenario.h"

namespace muster {

Body bodyOf(const Archetype& archetype, double scale);

inline Stance usualStanceOf(const Archetype& archetype) {
    return archetype.flies() ? Stance::Airborne : Stance::Walking;
}

/// Rounded up to an eighth, so that agents of nearly one size share their routes.
double routingScale(double scale);

/// Empty for one that flies, or does not move.
std::optional<LinkUser> linkUserOf(const Archetype& archetype);

NavProfile navProfileOf(const Scenario& scenario, const World& world, const Archetype& archetype,
                        double scale);

/// The surface that a scenario's point means for this body, relative to the map's centre.
Vec3x placePoint(const World& world, const Point& point, const Body& body);

/// A point that is meant for one storey is not moved further up or down than this.
inline constexpr Fixed storeyHeight = 4;

/// That place, or the nearest where the body fits. A float run asks the navmesh for ground near one that has
/// none.
Vec3x projectOntoGround(const World& world, Vec3x placed, Fixed heightReach, const Body& body, MathMode math);

/// Where an agent spawns: the nearest place where it fits. A structure stands where it is put.
Vec3x placeSpawn(const World& world, const Archetype& archetype, const Placement& placement, MathMode math);

} // namespace muster
