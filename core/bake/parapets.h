// Crenellated parapets, which are left out wherever they would stand on a floor.
#pragma once

#include "core/bake/blocks.h"
#include "core/scenario/rampart_layout.h"

#include <functional>
#include <span>

namespace muster {

/// The top of a stretch of walkway, a tower or a gatehouse.
struct CastleFloor {
    /// Convex and counter-clockwise.
    Polygon outline;
    std::function<double(Vec2d)> heightAt;

    bool covers(Vec2d point) const;
};

struct ParapetLine {
    PathLeg leg;
    /// From the leg to the parapet's middle.
    double left = 0;
    /// Of its merlons, above the floor.
    double height = 0;
    /// The floor's height at a distance along the leg.
    std::function<double(double)> floorAt;
};

void addParapet(std::vector<SolidBlock>& blocks, const ParapetLine& line,
                std::span<const CastleFloor> floors);

} // namespace muster
