// Puts a sketch in the scene.
#pragma once

#include "editor_ui/viewport/drawable.h"
#include "editor_ui/viewport/sketch.h"

namespace muster::editor {

class SketchLayer {
public:
    SketchLayer(Qt3DCore::QEntity& parent, Pass tintPass, Pass linePass);

    void show(const Sketch& sketch);

private:
    Drawable triangles_;
    Drawable strokes_;
};

} // namespace muster::editor
