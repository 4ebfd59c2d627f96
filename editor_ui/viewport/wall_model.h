// The map's walls and gates as triangles.
#pragma once

#include "core/world/world.h"
#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

/// Cut off at `cutHeight` with their lids on. An open gate leaves a sill.
LitMesh wallsOf(const World& world, GateSet open, float cutHeight);

} // namespace muster::editor
