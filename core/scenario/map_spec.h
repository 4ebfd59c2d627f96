// The map as it is authored. Baking turns it into the world that a tick reads.
#pragma once

#include "core/scenario/field_types.h"
#include "core/scenario/limits.h"

namespace muster {

struct Obstacle {
    Polygon polygon;
    double height = 3;

    bool operator==(const Obstacle&) const = default;

    static void describe(auto& field) {
        field(&Obstacle::polygon, "polygon", Unit::Metres, coordinateRange,
              "Its outline, which may be concave and wound either way.")
            .count(3, limits::polygonCorners)
            .required();
        field(&Obstacle::height, "height", Unit::Metres, {0.01, 1000}, "Height above the ground.");
    }
};

struct GridSource {
    FilePath file;
    double cellSize = 1;

    bool operator==(const GridSource&) const = default;

    static void describe(auto& field) {
        field(&GridSource::file, "file", "A MovingAI .map file.").required();
        field(&GridSource::cellSize, "cellSize", Unit::Metres, {0.05, 100}, "The side of one grid cell.");
    }
};

struct MapSpec {
    std::optional<Bounds> bounds;
    double cellSize = 0.5;
    std::optional<GridSource> grid;
    std::vector<Obstacle> obstacles;

    /// Whether a file gives the map an extent, so that `bounds` may be left out.
    bool hasGroundSource() const { return grid.has_value(); }

    bool operator==(const MapSpec&) const = default;

    static void describe(auto& field) {
        field(&MapSpec::bounds, "bounds", Unit::Metres, coordinateRange,
              "The map's edge, which is a wall. Without it, the extent of the ground's file.");
        field(&MapSpec::cellSize, "cellSize", Unit::Metres, {0.05, 8},
              "The side of a baked cell. Smaller cells find narrower gaps and cost more.");
        field(&MapSpec::grid, "grid", "Ground and walls from a grid of characters.");
        field(&MapSpec::obstacles, "obstacles", "Solid prisms, such as walls and houses.")
            .count(0, limits::obstacles);
    }
};

} // namespace muster
