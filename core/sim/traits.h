// The traits that agents have besides those of movement.
#pragma once

#include "core/agents/trait.h"

namespace muster {

template <Number Real>
std::vector<Trait> battleTraits();

} // namespace muster
