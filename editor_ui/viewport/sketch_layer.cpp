#include "editor_ui/viewport/sketch_layer.h"

#include <QVector2D>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QParameter>

namespace muster::editor {

SketchLayer::SketchLayer(Qt3DCore::QEntity& parent, Pass tintPass, Pass linePass)
    : triangles_(parent,
                 {.vertexShader = "fill.vert",
                  .fragmentShader = "fill.frag",
                  .pass = tintPass,
                  .perVertex = {{"position", Attribute::Type::Vec3}, {"colour", Attribute::Type::Colour}},
                  .perInstance = {}}),
      strokes_(parent, {.vertexShader = "stroke.vert",
                        .fragmentShader = "stroke.frag",
                        .pass = linePass,
                        .perVertex = {{"corner", Attribute::Type::Vec2}},
                        .perInstance = {{"from", Attribute::Type::Vec3},
                                        {"to", Attribute::Type::Vec3},
                                        {"colour", Attribute::Type::Colour},
                                        {"width", Attribute::Type::Float}}}) {
    if (linePass == Pass::FrontLine) {
        // What is drawn in front of everything is never cut.
        for (const Drawable* drawable : {&triangles_, &strokes_}) {
            drawable->material().addParameter(new Qt3DRender::QParameter("cutHeight", farAway));
        }
    }
    strokes_.setVertices(std::vector<QVector2D>{{0, -1}, {1, -1}, {1, 1}, {0, -1}, {1, 1}, {0, 1}});
}

void SketchLayer::show(const Sketch& sketch) {
    triangles_.setVertices(sketch.triangles());
    strokes_.setInstances(sketch.strokes());
}

} // namespace muster::editor
