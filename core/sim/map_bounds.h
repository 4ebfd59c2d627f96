// Where a baked map lies.
#pragma once

#include "core/scenario/field_types.h"
#include "core/world/world.h"

namespace muster {

/// In the scenario's coordinates.
inline Bounds mapBoundsOf(const World& world) {
    const Vec2d origin = world.origin().xy();
    return {origin + as<double>(world.bounds().low), origin + as<double>(world.bounds().high)};
}

} // namespace muster
