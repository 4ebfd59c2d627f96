// How far an archetype sees, which follows from its attacks unless it is set.
#pragma once

#include "core/scenario/archetype.h"

namespace muster {

inline double sightRadiusOf(const Archetype& archetype) {
    // From as high as makes any difference.
    const auto furthest = [](const std::optional<Attack>& attack) {
        return attack ? attack->range * (attack->projectile && attack->heightBonus > 0 ? 1.5 : 1) : 0;
    };
    return archetype.perception.radius.value_or(
        max(max(furthest(archetype.attack), furthest(archetype.secondAttack)) + 2, 10));
}

} // namespace muster
