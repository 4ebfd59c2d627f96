// A scenario less the fields that only name or draw something, and that no run, hash or cache may depend on.
#pragma once

#include "core/scenario/scenario.h"

namespace muster {

/// Every cosmetic field is at its default.
Scenario withoutCosmetics(Scenario scenario);
MapSpec withoutCosmetics(MapSpec map);

/// Whether the two differ in cosmetic fields at most.
bool runAlike(const Scenario& one, const Scenario& other);

} // namespace muster
