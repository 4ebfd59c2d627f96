// Questions about a baked world, in the scenario's coordinates.
#pragma once

#include "core/scenario/scenario.h"
#include "core/sim/map_bounds.h"
#include "core/world/world.h"

namespace muster::editor {

/// A point that has no height is put on the lowest ground there.
inline Vec3d placeOnGround(const World& world, const Point& point) {
    if (point.z) {
        return withHeight(point.xy, *point.z);
    }
    const Fixed ground = world.place(world.toLocal(point.xy), std::nullopt, Body{}).z;
    return withHeight(point.xy, world.origin().z + as<double>(ground));
}

} // namespace muster::editor
