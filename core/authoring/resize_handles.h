// The points by which an object is made larger or smaller, and which are no point of its own: the corners of
// the map's bounds, and the edges of a spawner's patterns.
#pragma once

#include "core/authoring/objects.h"
#include "core/authoring/shapes.h"

namespace muster {

struct ResizeHandle {
    Vec2d at;
    /// It lies on the same storey as this.
    Point anchor;
};

/// `extent` stands in for the bounds of a map that takes them from its files.
std::vector<ResizeHandle> resizeHandlesOf(const Scenario& scenario, ObjectId object, const Bounds& extent);
void moveResizeHandle(Scenario& scenario, ObjectId object, const Bounds& extent, std::size_t handle,
                      Vec2d to);

/// How many of a wave one of a spawner's generators makes, and how far apart they stand.
struct PatternSize {
    std::size_t count = 1;
    double spacing = 1;
};
PatternSize patternSizeOf(const Scenario& scenario, const Spawner& spawner, const Generator& generator);

} // namespace muster
