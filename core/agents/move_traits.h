// The traits that let an agent stand somewhere and move.
#pragma once

#include "core/agents/trait.h"

namespace muster {

template <Number Real>
std::vector<Trait> moveTraits();

} // namespace muster
