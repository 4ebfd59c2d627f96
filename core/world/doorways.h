// Telling a doorway from open ground, a corner or a street, by how the free width changes along a way.
#pragma once

#include "core/world/world.h"

namespace muster {

/// Whether the way through `points` narrows to under half of the width that it has both before and after.
/// No width counts as more than `widest`.
bool passesDoorway(const World& world, std::span<const Vec3x> points, const Body& body, Fixed widest);

} // namespace muster
