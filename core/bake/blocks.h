// Boxes, ramps, bridges and masonry, all as one shape: a rectangle, whose ends may slant, with a plane below
// and a plane above.
#pragma once

#include "core/scenario/map_spec.h"
#include "core/world/world_data.h"

namespace muster {

/// Metres. A bridge's parapets stand outside its width.
inline constexpr double parapetWidth = 0.3;

/// Relative to the map's centre.
struct SolidBlock {
    Vec2d from; ///< The middles of its two ends.
    Vec2d to;
    double halfWidth = 0;
    Interval atFrom; ///< Underside and top.
    Interval atTo;
    /// How far ahead each end lies, for each metre to the left. Only a level block may have much of this.
    double fromSkew = 0;
    double toSkew = 0;

    /// With these skews, or square if they would make its ends cross.
    SolidBlock mitred(double atStart, double atEnd) const;

    /// Counter-clockwise, starting with the two corners at `from`.
    std::array<Vec2d, 4> corners() const;

    /// Its underside and top at a point, if that is inside or within `tolerance` of its edge.
    std::optional<Interval> spanAt(Vec2d point, double tolerance = 0) const;

    bool isInHeightRange() const;

    void addTo(TriangleMesh& mesh) const;
};

/// Those that touch the map. Throws InputError for one that is too high or too long.
std::vector<SolidBlock> blocksOf(const MapSpec& map, Vec3d origin, const Box2x& bounds);

Box2x boxOf(const SolidBlock& block);

} // namespace muster
