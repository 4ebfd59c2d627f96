// The map as triangles to draw and pick. Like everything in the viewport, it is relative to the map's centre,
// since single precision is too coarse for a map that lies far from the origin.
#pragma once

#include "core/world/world.h"
#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

struct MapModel {
    /// The ground plane, with the shadows of what stands on it.
    LitMesh floor;
    /// Terrain and meshes.
    LitMesh structure;
    Extent extent;
};

MapModel modelOf(const World& world);

} // namespace muster::editor
