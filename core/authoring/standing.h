// Where an agent that the author places can stand.
#pragma once

#include "core/scenario/scenario.h"

namespace muster {

class World;

/// Whether it is on the map and, unless it flies or is a structure, clear of walls and shut gates.
bool canStandAt(const World& world, const Archetype& archetype, const Placement& agent);

} // namespace muster
