// The map's scenery with the colours and textures of the files that it came from.
#pragma once

#include "core/model/level_paint.h"
#include "editor_ui/viewport/geometry.h"

#include <QImage>

namespace muster::editor {

struct LevelMesh {
    struct Vertex {
        LitVertex lit;
        /// Across, down, and which of `layers`.
        QVector3D uv;
    };

    /// Three for each triangle.
    std::vector<Vertex> vertices;
    std::vector<QImage> layers;
};

/// `scenery` is that of a `MapModel`, and keeps its look where `paint` has none.
LevelMesh levelMeshOf(const LitMesh& scenery, const LevelPaint& paint);

} // namespace muster::editor
