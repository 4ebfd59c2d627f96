// What an archetype's combat and behaviour fields add to its template.
#pragma once

#include "core/agents/trait.h"

namespace muster {

/// None adds anything in a scenario with no attacks, squads or behaviours.
template <Number Real>
std::vector<Trait> behaviorTraits();

} // namespace muster
