// The height of the ground before anything is drawn on it.
#pragma once

#include "core/bake/base_map.h"

#include <span>

namespace muster {

/// The lowest and the highest at these points, which are in the scenario's coordinates. Empty if all are over
/// a void.
std::optional<Interval> bareGroundUnder(const BaseMap& baseMap, std::span<const Vec2d> points);

} // namespace muster
