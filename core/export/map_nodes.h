// What stands on the baked ground, as nodes for a glTF.
#pragma once

#include "core/export/gltf_file.h"
#include "core/sim/battle.h"

namespace muster {

/// Those that the map has of `obstacles` (with a grid's walls), `boxes`, `ramps`, `bridges` and `ramparts`.
/// Then `gate_0`, `gate_1` and so on, each with its origin in the middle of its underside, so that a game can
/// move it.
std::vector<GltfNode> drawnShapeNodes(const Battle& battle);

/// `meshes`: the triangles of all the imported meshes that touch the map, where they were baked. On such a
/// map they include the ramparts, which have no node of their own.
std::vector<GltfNode> importedMeshNodes(const Battle& battle);

} // namespace muster
