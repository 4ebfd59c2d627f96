// The files that a map can take its ground from.
#pragma once

#include "core/base/limits.h"
#include "core/scenario/editor_info.h"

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

/// The edge of the map that a heightmap's first row lies along.
enum class FirstRow : std::uint8_t { North, South };

constexpr std::string_view enumName(FirstRow row) {
    switch (row) {
    case FirstRow::North:
        return "north";
    case FirstRow::South:
        return "south";
    }
    return {};
}

enum class ByteOrder : std::uint8_t { Little, Big };

constexpr std::string_view enumName(ByteOrder order) {
    switch (order) {
    case ByteOrder::Little:
        return "little";
    case ByteOrder::Big:
        return "big";
    }
    return {};
}

struct TerrainSource {
    FilePath file;
    std::optional<Vec2d> size;
    Interval heights{0, 50};
    Vec2d position{};
    FirstRow firstRow = FirstRow::North;
    std::optional<int> columns = std::nullopt;
    std::optional<int> rows = std::nullopt;
    std::optional<ByteOrder> byteOrder = std::nullopt;

    bool operator==(const TerrainSource&) const = default;

    static void describe(auto& field) {
        field(&TerrainSource::file, "file", "A grey PNG, an .r16 file, or a .raw file of 8 or 16 bits.")
            .required();
        field(&TerrainSource::size, "size", Unit::Metres, {1, limits::mapExtent},
              "Width and depth. Left out: a metre from one sample to the next.");
        field(&TerrainSource::heights, "heightRange", Unit::Metres, heightRange,
              "The heights of the file's darkest and brightest possible values.");
        field(&TerrainSource::position, "position", Unit::Metres, coordinateRange,
              "Where its south-west corner goes.");
        field(&TerrainSource::firstRow, "firstRow",
              "The edge that the file's first row lies along. Unity's raw files start in the south.");
        field(&TerrainSource::columns, "columns", Unit::None, {2, limits::heightmapSide},
              "The samples from west to east in a raw file. Left out, with `rows`: the file is square.")
            .whenAbsent("from the file");
        field(&TerrainSource::rows, "rows", Unit::None, {2, limits::heightmapSide},
              "The samples from north to south in a raw file. Left out, with `columns`: the file is square.")
            .whenAbsent("from the file");
        field(&TerrainSource::byteOrder, "byteOrder",
              "Of a 16-bit raw file. Left out: little-endian, and a file that looks otherwise is refused.")
            .whenAbsent("not set");
    }
};

enum class UpAxis : std::uint8_t { Y, Z };

constexpr std::string_view enumName(UpAxis axis) {
    switch (axis) {
    case UpAxis::Y:
        return "y";
    case UpAxis::Z:
        return "z";
    }
    return {};
}

struct MeshSource {
    FilePath file;
    std::optional<UpAxis> up = std::nullopt;
    std::optional<double> scale = std::nullopt;
    Vec3d position{};
    double rotation = 0;
    EditorInfo editor{};

    bool operator==(const MeshSource&) const = default;

    static void describe(auto& field) {
        field(&MeshSource::file, "file", "An OBJ, glTF, GLB or FBX file.").required();
        field(&MeshSource::up, "up",
              "The file's axis that points up. Left out: the one that an FBX names, and y in other files.")
            .whenAbsent("from the file");
        field(&MeshSource::scale, "scale", Unit::None, {0.0001, 10000},
              "Metres for each of the file's units. Left out: the unit that an FBX names, and 1 in other "
              "files.")
            .whenAbsent("from the file");
        field(&MeshSource::position, "position", Unit::Metres, coordinateRange,
              "Where the file's origin goes.");
        field(&MeshSource::rotation, "rotation", Unit::Degrees, {-360, 360},
              "Turns it counter-clockwise about its origin, seen from above.");
        describeEditorInfo<MeshSource>(field);
    }
};

} // namespace muster
