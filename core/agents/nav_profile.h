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
inline constexpr double routingScaleSteps = 8;

/// Empty for one that flies, or does not move.
std::optional<LinkUser> linkUserOf(const Archetype& archetype);

NavProfile navProfileOf(const Scenario& scenario, const World& world, const Archetype& archetype,
                        double scale);

/// By ArchetypeId, each at its own size.
std::vector<NavProfile> navProfilesOf(const Scenario& scenario, const World& world);

} // namespace muster
