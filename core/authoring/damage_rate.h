// How fast one archetype wears another down on paper: face to face and in range, with its main attack, with
// every shot landing, and with no charge, cover or healing. Matchups play the rest.
#pragma once

#include "core/scenario/archetype.h"

namespace muster {

/// Both are means, if its aim can fail.
struct DamageRate {
    /// After the bonus for the target's tags, and its armour.
    double perSecond = 0;
    /// From the start of the first wind-up to the last blow. Empty if it does no harm.
    std::optional<double> secondsToKill;
};

/// Empty if `attacker` has no attack.
std::optional<DamageRate> damageRateOf(const Archetype& attacker, const Archetype& target);

} // namespace muster
