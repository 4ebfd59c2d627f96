// Whether one point in the air can be seen from another. It reads only baked walls and cells, in integers.
#pragma once

#include "core/world/world.h"

namespace muster {

/// `body` picks the set of traced walls, so that the one that its moves have built is used again.
bool hasLineOfSight(const World& world, Vec3x from, Vec3x to, const Body& body, GateSet open);

} // namespace muster
