// Shows the ground as a sculpting stroke will leave it, while the stroke is still being drawn.
#pragma once

#include "editor_ui/tools/tool_context.h"

namespace muster::editor {

/// It works on a coarse copy of the ground under the stroke, so its cost does not grow with the map.
void drawSculptPreview(const ToolContext& context, const SculptStroke& stroke, Sketch& sketch,
                       Legend& readout);

} // namespace muster::editor
