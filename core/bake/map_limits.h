// Limits on a map as a whole, which no one field's range can express. Each check throws InputError.
#pragma once

#include "core/scenario/map_spec.h"
#include "core/world/world_data.h"

#include <functional>

namespace muster {

/// Bounds the length of the walls, and the tiles that the shapes' boxes lie over.
void checkDrawnShapes(const MapSpec& map, Vec3d origin, const Lattice& lattice);

/// Bounds the samples of the terrain that the strokes go over.
void checkSculpting(const MapSpec& map, Vec3d origin, const Heightmap& terrain);

/// Bounds the tiles that the triangles' boxes lie over.
void checkTriangleSpread(const TriangleMesh& mesh, const Lattice& lattice);

/// Of all storeys together, which only voxels can tell.
void checkCellCount(std::size_t cells);

/// Bakes a sample of a large map's tiles, and refuses it only if they leave no doubt.
void checkLikelyCellCount(const Lattice& lattice, const std::function<std::size_t(TileId)>& cellsIn);

} // namespace muster
