// The height of the ground before anything is drawn on it.
#pragma once

#include "core/bake/base_map.h"

#include <span>

namespace muster {

/// Of the terrain or the plane or, on a map that has neither, of the meshes' lowest floor. `point` is in the
/// scenario's coordinates. Empty over a void.
std::optional<double> bareGroundAt(const BaseMap& baseMap, Vec2d point);

/// The lowest and the highest at these points. Empty if all are over a void.
std::optional<Interval> bareGroundUnder(const BaseMap& baseMap, std::span<const Vec2d> points);

} // namespace muster
