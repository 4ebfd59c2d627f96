// Overlays of the selected agent's move. All their geometry comes from the probe.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// The ring that marks the selected agent, which is always on.
void drawSelection(const View& view, Sketch& sketch);

Legend drawTraffic(const View& view, Sketch& sketch);
Legend drawOrca(const View& view, Sketch& sketch);
Legend drawPbd(const View& view, Sketch& sketch);
Legend drawPath(const View& view, Sketch& sketch);
Legend drawSweep(const View& view, Sketch& sketch);

} // namespace muster::editor
