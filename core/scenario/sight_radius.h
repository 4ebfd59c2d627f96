// How far an archetype sees, which follows from its attacks unless it is set.
#pragma once

#include "core/scenario/archetype.h"

namespace muster {

inline double sightRadiusOf(const Archetype& archetype) {
    // Metres: how far past its longest range it sees, and the least that anyone sees.
    constexpr double pastRange = 2;
    constexpr double least = 10;

    const auto longestRange = [](const std::optional<Attack>& attack) {
        const bool gainsFromHeight = attack && attack->projectile && attack->heightBonus > 0;
        const double factor = gainsFromHeight ? 1 + Attack::largestHeightGain : 1;
        return attack ? attack->range * factor : 0;
    };
    return archetype.perception.radius.value_or(
        max(max(longestRange(archetype.attack), longestRange(archetype.secondAttack)) + pastRange, least));
}

} // namespace muster
