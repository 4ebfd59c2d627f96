#include "editor_ui/viewport/level_mesh.h"

#include "core/base/assert.h"
#include "editor_ui/document/model_store.h"

namespace muster::editor {

LevelMesh levelMeshOf(const LitMesh& scenery, const LevelPaint& paint) {
    MUSTER_ASSERT(scenery.vertices.size() == 3 * paint.triangles.size());
    LevelMesh mesh{{}, decodeLayers(paint.textures)};
    mesh.vertices.reserve(scenery.vertices.size());
    for (const LevelPaint::Triangle& triangle : paint.triangles) {
        for (const LevelPaint::Corner& corner : triangle.corners) {
            LevelMesh::Vertex vertex{scenery.vertices[mesh.vertices.size()], {}};
            if (triangle.source == LevelPaint::Source::Painted) {
                const auto [red, green, blue] = corner.colour;
                vertex.lit.colour = toRgba(QColor::fromRgbF(red, green, blue));
                vertex.uv = {corner.uv.x, corner.uv.y, static_cast<float>(triangle.layer)};
            } else if (triangle.source == LevelPaint::Source::Bare && facesUp(vertex.lit.normal)) {
                // Much of a level lies in its own shade, where paving would be too dark.
                const Rgba paving = vertex.lit.colour;
                vertex.lit.colour = toRgba(QColor(paving.red, paving.green, paving.blue).lighter(140));
            }
            // Courses of stone would be a guess, on what may be a hillside or a hull.
            if (triangle.source != LevelPaint::Source::Unknown) {
                vertex.lit.colour.alpha = static_cast<std::uint8_t>(Surface::Plain);
            }
            mesh.vertices.push_back(vertex);
        }
    }
    return mesh;
}

} // namespace muster::editor
