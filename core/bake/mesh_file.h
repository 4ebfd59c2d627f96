// A level's triangles, from its file to their place on the map.
#pragma once

#include "core/bake/map_files.h"
#include "core/bake/mesh_scene.h"

namespace muster {

/// In scenario coordinates, counter-clockwise seen from outside, with no triangle of no area.
struct PlacedMesh {
    std::vector<Vec3d> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// Those that it was placed by.
    MeshUnits units{};
};

/// By the extension of `file`, whose `bytes` these are. Throws InputError, perhaps with no file.
MeshScene readMesh(const std::filesystem::path& file, std::string_view bytes);

/// Stands it upright, and then scales, turns and moves it. Throws InputError, with no file.
PlacedMesh positioned(const MeshScene& scene, const MeshSource& source);

/// Those that `source` states, and otherwise its file's own. It may read the file, and throw InputError.
MeshUnits unitsOf(const MeshSource& source);

/// From the file's coordinates to the scenario's.
Affine placementOf(const MeshSource& source, const MeshUnits& units);

/// Says so if the mesh looks far too large or small, or lies on its side. Unless it is the map's only ground
/// (`alone`), it may well be a tall tower or a small crate.
Problems meshHints(const MeshSource& source, const PlacedMesh& mesh, bool alone);

} // namespace muster
