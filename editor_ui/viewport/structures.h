// Draws the structures in view: one instance of a box each, whatever its distance.
#pragma once

#include "editor_ui/viewport/crowd.h"

namespace muster::editor {

/// Those that stand, those that are collapsing, and rubble. They darken as they are damaged.
void addStructures(const View& view, Crowd& crowd);

} // namespace muster::editor
