// The map as triangles to draw and pick. Like everything in the viewport, it is relative to the map's centre,
// since single precision is too coarse for a map that lies far from the origin.
#pragma once

#include "core/scenario/map_spec.h"
#include "core/world/world.h"
#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

class TerrainMesh;

struct MapModel {
    /// The ground plane.
    LitMesh floor;
    /// Null if there is none.
    std::shared_ptr<const TerrainMesh> terrain;
    /// The triangles of the world's scenery, in order, each with three vertices of its own.
    LitMesh scenery;
    /// The cut earth under the edge of the ground. It is not picked.
    LitMesh plinth;
    Extent extent;
};

/// `map` is what the world was baked from.
MapModel modelOf(const World& world, const MapSpec& map);

} // namespace muster::editor
