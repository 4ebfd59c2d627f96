// Overlays that lie on the ground.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

Legend drawFlow(const View& view, Sketch& sketch);
Legend drawNavMesh(const View& view, Sketch& sketch);
Legend drawClearance(const View& view, Sketch& sketch);
Legend drawSlope(const View& view, Sketch& sketch);
Legend drawCost(const View& view, Sketch& sketch);

} // namespace muster::editor
