// What the debugger draws in the viewport: heat, ghosts, a trail, who waits for whom, and what the pointer is
// over.
#pragma once

#include "editor_ui/debugger/debugger.h"

namespace muster::editor {

/// The view must have a frame.
void drawDebugMarks(const Debugger& debugger, Sketch& sketch, std::vector<Legend>& legends);

} // namespace muster::editor
