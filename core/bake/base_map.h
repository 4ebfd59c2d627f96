// The part of a map that comes from files, read and placed. Edits to drawn shapes leave it as it is.
#pragma once

#include "core/bake/grid_file.h"
#include "core/bake/map_files.h"
#include "core/bake/mesh_file.h"
#include "core/world/world_data.h"

namespace muster {

struct BaseMap {
    Vec3d origin;
    Lattice lattice;
    std::optional<GridFile> grid;
    Scenery scenery;
    std::vector<std::vector<std::uint32_t>> trianglesByTile;
    Problems warnings;
};

/// The fields of `map` that its base map depends on.
MapSpec baseMapSpec(const MapSpec& map);

/// Throws InputError.
BaseMap loadBaseMap(const MapSpec& map, const MapFiles& files);

/// Round a triangle, with a little to spare.
Box2x boxOf(const TriangleMesh& mesh, std::size_t triangle);

} // namespace muster
