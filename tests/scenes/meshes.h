// Meshes from memory, for tests of the importers.
#pragma once

#include "core/bake/mesh_file.h"

namespace muster::scenes {

inline PlacedMesh importMesh(const MeshSource& source, std::string_view bytes) {
    return positioned(readMesh(source.file.path, bytes), source);
}

} // namespace muster::scenes
