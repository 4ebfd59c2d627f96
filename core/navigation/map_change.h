// Where footprints and links have come and gone within a tick, for telling which routes need another plan.
#pragma once

#include "core/navigation/route.h"

namespace muster {

/// A few boxes that cover all that were added, so that a test against them costs the same after any change.
class CoveringBoxes {
public:
    void add(const Box2x& box);
    bool empty() const { return boxes_.empty(); }

    /// Whether one comes within `reach` of the line, measured along either axis.
    bool areNear(Vec2x from, Vec2x to, Fixed reach) const;
    /// No way from one point to the other through one of them is shorter.
    Fixed shortestWayThrough(Vec2x from, Vec2x to) const;

private:
    std::vector<Box2x> boxes_;
};

struct MapChange {
    CoveringBoxes built;
    CoveringBoxes cleared;
    /// A new link can shorten any route, even a straight one.
    bool linked = false;

    bool empty() const { return built.empty() && cleared.empty() && !linked; }

    /// Whether the line through `points` is barred now, or a shorter one may have opened. It may end short of
    /// `goal`.
    bool outdates(Vec3x feet, std::span<const Vec3x> points, Vec3x goal, Fixed radius) const;
    bool outdates(const Route& route, std::span<const PathCorner> path, Vec3x feet, Fixed radius) const;
};

} // namespace muster
