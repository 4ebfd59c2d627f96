// The files that a map can take its ground from.
#pragma once

#include "core/scenario/field_types.h"
#include "core/scenario/limits.h"

namespace muster {

inline constexpr Interval heightRange{-6000, 6000};

struct GridSource {
    FilePath file;
    double cellSize = 1;
    double height = 3;

    bool operator==(const GridSource&) const = default;

    static void describe(auto& field) {
        field(&GridSource::file, "file", "A MovingAI .map file.").required();
        field(&GridSource::cellSize, "cellSize", Unit::Metres, {0.05, 100}, "The side of one grid cell.");
        field(&GridSource::height, "height", Unit::Metres, {0.01, 1000}, "The height of its walls.");
    }
};

struct TerrainSource {
    FilePath file;
    std::optional<Vec2d> size;
    Interval heights{0, 50};

    bool operator==(const TerrainSource&) const = default;

    static void describe(auto& field) {
        field(&TerrainSource::file, "file", "A grey PNG, or a square little-endian .r16 or .raw file.")
            .required();
        field(&TerrainSource::size, "size", Unit::Metres, {1, limits::mapExtent},
              "Width and depth. Left out: a metre from one sample to the next.");
        field(&TerrainSource::heights, "heightRange", Unit::Metres, heightRange,
              "The heights of the file's darkest and brightest possible values.");
    }
};

enum class UpAxis : std::uint8_t { Y, Z };

struct MeshSource {
    FilePath file;
    UpAxis up = UpAxis::Y;
    double scale = 1;
    Vec3d position;
    double rotation = 0;

    bool operator==(const MeshSource&) const = default;

    static void describe(auto& field) {
        field(&MeshSource::file, "file", "An OBJ, glTF, GLB or FBX file.").required();
        field(&MeshSource::up, "up", {"y", "z"}, "The file's axis that points up.");
        field(&MeshSource::scale, "scale", Unit::None, {0.0001, 10000},
              "Metres for each of the file's units.");
        field(&MeshSource::position, "position", Unit::Metres, coordinateRange,
              "Where the file's origin goes.");
        field(&MeshSource::rotation, "rotation", Unit::Degrees, {-360, 360},
              "Turns it counter-clockwise about its origin, seen from above.");
    }
};

} // namespace muster
