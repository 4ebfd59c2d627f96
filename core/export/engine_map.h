// The baked map as an engine's files: a heightmap, a mask for each kind of area, and glTFs of what stands on
// it.
#pragma once

#include "core/export/engine_space.h"
#include "core/export/exports.h"
#include "core/export/ground_grid.h"

namespace muster {

/// Where an engine's terrain object goes, and how it is sized, in that engine's units and axes.
struct TerrainTransform {
    Vec3d position;
    Vec3d scale;
};

/// How an engine takes a map.
struct MapFormat {
    GridRules grid;
    std::string_view heightmapName;
    std::string (*heightmapBytes)(const GroundGrid& grid) = nullptr;
    /// `corner` is the grid's south-west one, at height 0 in the scenario's coordinates.
    TerrainTransform (*transform)(const GroundGrid& grid, Vec3d corner) = nullptr;
    /// The turn, in degrees, that undoes what the engine's importers do to a model.
    double modelTurn = 0;
    /// Asks the engine's importer to give a node collision.
    std::string_view collisionSuffix{};
};

/// The part of a guide that is the same for every engine.
inline constexpr std::string_view modelSteps = R"(## Shapes and meshes

Each of these files is written only if the map has something for it. Both belong at the origin, unturned and unscaled.

`muster_shapes.glb` has the nodes `obstacles` (with a grid's walls), `boxes`, `ramps`, `bridges` and `ramparts`, and `gate_0`,
`gate_1` and so on in the order of the gates' list. Every gate is there, shut: hide or move those that are open.

`muster_meshes.glb` has the triangles of the imported meshes as they were baked, with no materials or normals. It serves as
collision. To draw a mesh, import its own file so that it is upright and of true size, and give it the position, and the
rotation as its yaw, from the meshes' list. It then lies on those triangles. The list's scale is the metres in each of the
file's own units, and its up is the file's own axis that points up. They have no value where an FBX's own apply.
)";

struct AreaMask {
    std::string kind;
    std::string file;
};

struct EngineGround {
    GroundGrid grid;
    std::string file;
    TerrainTransform transform;
    /// Empty if nothing is painted.
    std::vector<AreaMask> masks;
};

struct EngineMap {
    EngineMap(const Battle& battle, const MapFormat& format);

    /// None for a map whose only ground is meshes.
    std::optional<EngineGround> ground;
    std::vector<ExportFile> files;
    Problems warnings;
};

} // namespace muster
