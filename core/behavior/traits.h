// What an archetype's combat and behaviour fields add to its template.
#pragma once

#include "core/agents/trait.h"

namespace muster {

template <Number Real>
std::vector<Trait> behaviorTraits();

} // namespace muster
