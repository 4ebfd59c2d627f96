// The actions that put the Odds track on the timeline.
#pragma once

#include "editor_ui/window/shell.h"

namespace muster::editor {

/// Returns the switch that computes the odds, and that cancels or drops them.
QAction* addOddsActions(Shell& shell);

} // namespace muster::editor
