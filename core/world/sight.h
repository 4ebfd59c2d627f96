// Lines of sight for a disc that walks: along the ground, between the walls.
#pragma once

#include "core/world/footprint_layer.h"
#include "core/world/wall_index.h"

#include <optional>

namespace muster {

struct Sight {
    const WallIndex& wallIndex;
    const FootprintLayer& footprints;
    Body body; ///< With a radius of 0, only crossing a wall stops the line.
    /// Kept from corners beyond the radius, unless an end of the line is nearer than that to the same wall.
    Fixed margin;
    /// For a flyer's route, which goes over structures.
    bool passesStructures = false;

    /// The height at which a body that goes straight from `from` reaches `to`, if no wall stops it.
    std::optional<Fixed> walk(Vec3x from, Vec2x to) const {
        return isInOpen(wallIndex, footprints, body.radius + margin, from.xy(), to)
                   ? from.z
                   : walkAmongWalls(from, to);
    }
    /// Whether the ground is level and nothing stands within `reach` of the line. It may fail to tell so.
    static bool isInOpen(const WallIndex& walls, const FootprintLayer& footprints, Fixed reach, Vec2x from,
                         Vec2x to) {
        return walls.surfaces().isLevel() && footprints.empty() && reach < WallIndex::indexedReach &&
               walls.isOpen(Box2x::around(from, to));
    }
    std::optional<Fixed> walkAmongWalls(Vec3x from, Vec2x to) const;

    /// Whether it gets there, on that storey.
    bool reaches(Vec3x from, Vec3x to) const {
        const std::optional<Fixed> height = walk(from, to.xy());
        return height && (abs(*height - to.z) < body.height * 0.75 || !wallIndex.tileAt(to.xy()).storeys);
    }
};

/// How far a line from `point` runs before it leaves `box`.
Fixed distanceToLeave(const Box2x& box, Vec2x point, Vec2x direction);

} // namespace muster
