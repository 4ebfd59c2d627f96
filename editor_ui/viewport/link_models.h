// Draws the links that stand at the frame's tick.
#pragma once

#include "editor_ui/viewport/crowd.h"

namespace muster::editor {

/// A ladder has rails and rungs, a jump is a dotted arc, and a teleporter has a pad at each end.
void addLinks(const View& view, Crowd& crowd);

} // namespace muster::editor
