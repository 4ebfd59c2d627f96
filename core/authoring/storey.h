// Lays outlines on one storey. Put on the lowest ground point by point, an outline would drop off a bridge
// or climb a tower wherever one of its corners overhangs.
#pragma once

#include "core/authoring/shapes.h"

namespace muster {

class World;

/// `at`, with the height of the storey that `anchor` is on.
Point onStoreyOf(const World& world, const Point& anchor, Vec2d at);

/// It follows the slopes of its anchor's storey, and keeps level across walls and drops. One with no anchor
/// stays as it is.
Outline laidOnItsStorey(const World& world, Outline outline);

} // namespace muster
