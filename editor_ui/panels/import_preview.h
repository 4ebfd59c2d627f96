// A picture of a map's file as it would be imported, to judge its scale and its up axis by.
#pragma once

#include "core/bake/mesh_scene.h"
#include "editor_ui/document/map_source.h"

#include <QImage>

namespace muster::editor {

struct ImportRequest {
    MapSource source;
    bool isOnlyGround = false;
    /// Of a heightmap, in metres. Where only one is given, the other keeps its samples square.
    std::optional<double> width;
    std::optional<double> depth;
};

struct ImportPreview {
    /// As it was asked for, with a heightmap's size and a raw one's likeliest layout filled in.
    MapSource source;
    /// From above and from the south, with a soldier for scale.
    QImage picture;
    /// Metres.
    Vec3d size;
    /// Those that a mesh is shown in.
    MeshUnits units;
    Problems hints;
};

inline constexpr QSize previewSize{560, 270};

/// Reads the file. Throws InputError.
ImportPreview previewImport(const ImportRequest& request);

} // namespace muster::editor
