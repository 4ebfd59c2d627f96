// A mark for one agent that is cheap enough to draw for thousands.
#pragma once

#include "editor_ui/viewport/view.h"

namespace muster::editor {

/// A ring, a box for a structure or, from far off, a dot. A ring is filled with that opacity.
void markAgent(const View& view, Sketch& sketch, const AgentPose& agent, const Pen& pen,
               float fillOpacity = 0);

} // namespace muster::editor
